package org.inasim.model.step;

import java.util.List;
import java.util.function.LongSupplier;
import org.inasim.model.time.Nanos;
import org.inasim.model.workload.TrainingModel;
import org.jspecify.annotations.Nullable;

/**
 * Gradient compression, after AdaStreamer's choice of a ratio under a delay limit: a job takes the
 * least ratio with which its step is predicted to stay within a budget.
 *
 * @param ratios the ladder, in ascending order
 * @param rate the bytes of gradients a second that a GPU compresses, which may be infinite
 * @param countsOnAggregation whether the prediction takes every all-reduce to aggregate, or none
 */
public record Compression(
    List<Double> ratios, Budget budget, double rate, boolean countsOnAggregation) {
  public static final Compression NONE =
      new Compression(List.of(1.0), new Budget.Fixed(Nanos.NEVER), Double.POSITIVE_INFINITY, false);

  /** The longest that a step should take. */
  public sealed interface Budget {
    /** Takes the job's step if its gradients had no size. */
    long nanos(LongSupplier withoutGradients);

    record Fixed(long stepNanos) implements Budget {
      @Override
      public long nanos(LongSupplier withoutGradients) {
        return stepNanos;
      }
    }

    record Relative(double multiple) implements Budget {
      @Override
      public long nanos(LongSupplier withoutGradients) {
        return Math.round(multiple * (double) withoutGradients.getAsLong());
      }
    }
  }

  /** The ratio that a job took on its hosts, unless it sends no gradients, and its budget there. */
  public record Choice(@Nullable Double ratio, long budgetNanos) {
    static final Choice NONE = new Choice(1.0, Nanos.NEVER);
  }

  public Compression {
    ratios = ratios.stream().sorted().distinct().toList();
    if (ratios.isEmpty() || !(ratios.get(0) >= 1 && rate > 0)) {
      throw new IllegalArgumentException("compression needs ratios from 1 up, and a positive rate");
    }
  }

  public boolean isOn() {
    return ratios.get(ratios.size() - 1) > 1;
  }

  /** The model whose gradients are compressed by a ratio. With an infinite one, none are sent. */
  TrainingModel apply(TrainingModel model, double ratio) {
    return ratio == 1
        ? model
        : CompressedModel.of(model, ratio, Double.isInfinite(ratio) ? ratio : rate);
  }
}
