package org.inasim.model.trials;

import java.util.Comparator;
import org.inasim.model.network.StepTiming;
import org.jspecify.annotations.Nullable;

/** A job as trials see it. A {@link TrialCache} makes one for all jobs with equal timings. */
final class TrialJob {
  private static final Comparator<StepTiming> BY_MODEL =
      Comparator.comparing(StepTiming::model).thenComparing(StepTiming.BY_DURATIONS);

  final StepTiming timing;
  final @Nullable StepBounds bounds;

  final boolean holdsNothingUp;

  /** If it has bounds and no tail, the job that stands for all with those bounds. */
  final @Nullable TrialJob standIn;

  /** Orders the jobs that stand for others. */
  final long number;

  /** The most that any of its all-reduces saves for each nanosecond that it holds the slot. */
  final double savingPerSlotTime;

  TrialJob(StepTiming timing, long number, @Nullable TrialJob withSameTimes, boolean getsBounds) {
    this.timing = timing;
    this.number = number;
    this.bounds =
        withSameTimes != null
            ? withSameTimes.bounds
            : getsBounds ? StepBounds.of(timing).orElse(null) : null;
    this.standIn =
        bounds == null || bounds.hasTail() ? null : withSameTimes == null ? this : withSameTimes;
    this.holdsNothingUp = timing.holdsNothingUp();
    double most = 0;
    for (int index = 0; index < timing.allReduces(); index++) {
      long aggregated = timing.duration(index, true);
      long saving = timing.duration(index, false) - aggregated;
      most = saving > 0 ? Math.max(most, saving / (double) aggregated) : most;
    }
    this.savingPerSlotTime = most;
  }

  /** The order of a trial's jobs, which breaks its ties. */
  @SuppressWarnings("ReferenceEquality")
  static int compare(TrialJob one, TrialJob other) {
    int byHosts = one.timing.hosts() - other.timing.hosts();
    return byHosts != 0 || one == other ? byHosts : BY_MODEL.compare(one.timing, other.timing);
  }
}
