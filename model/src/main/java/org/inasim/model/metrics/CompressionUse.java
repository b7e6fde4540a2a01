package org.inasim.model.metrics;

import java.util.List;
import org.inasim.model.step.Compression;

/**
 * How far some jobs compressed their gradients, and whether that kept them within their budgets.
 */
final class CompressionUse {
  private final boolean isOn;
  private double steps;
  private double sumOfRatios;
  private long overBudget;

  CompressionUse(Compression compression) {
    this.isOn = compression.isOn();
  }

  /** Adds a job. Only its completed steps count, and no pauses. */
  void add(List<Stay> stays) {
    double excess = 0;
    for (Stay stay : stays) {
      long done = stay.done().steps();
      Double ratio = stay.compression().ratio();
      if (ratio != null) {
        steps += (double) done;
        sumOfRatios += (double) done * ratio;
      }
      excess +=
          (double) (stay.end() - stay.start())
              - (double) done * (double) stay.compression().budgetNanos();
    }
    overBudget += excess > 0 ? 1 : 0;
  }

  void putInto(ResultValues values) {
    values.put(ResultKey.COMPRESSION_RATIO, steps == 0 ? null : sumOfRatios / steps);
    values.put(ResultKey.OVER_BUDGET_JOBS, isOn ? overBudget : null);
  }
}
