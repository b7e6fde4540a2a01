package org.inasim.model.trials;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.inasim.api.TrialResult;
import org.inasim.model.sharing.MinaSharing;
import org.jspecify.annotations.Nullable;

/**
 * Answers a {@link TailTrial} by a smaller one, without the hosts and the order of the jobs that
 * have no tail, and without copies of them that would never get the slot. Most trials are then one
 * of a few, which are remembered.
 */
final class ReducedTrials {
  record Outcome(TrialResult result, TailTrial.Reach reach) {}

  private ReducedTrials() {}

  /** Takes jobs that all have bounds, in any order. Returns null if a tie may decide the trial. */
  static @Nullable TrialResult run(List<TrialJob> jobs, MinaSharing policy, TrialCache cache) {
    List<TrialJob> withTail = new ArrayList<>();
    List<TrialJob> standIns = new ArrayList<>();
    for (TrialJob job : jobs) {
      if (job.standIn == null) {
        withTail.add(job);
      } else if (!standIns.contains(job.standIn)) {
        standIns.add(job.standIn);
      }
    }
    withTail.sort(TrialJob::compare);
    standIns.sort((one, other) -> Long.compare(one.number, other.number));

    List<TrialJob> reduced = withTail;
    reduced.addAll(standIns);
    List<StepBounds> counted = new ArrayList<>();
    while (true) {
      List<TrialJob> key = List.copyOf(reduced);
      Outcome outcome =
          cache.getReduced(new TrialCache.TrialKey(1, policy, key), () -> byTails(key, policy));
      for (StepBounds bounds : outcome.reach.queued()) {
        if (!counted.contains(bounds)) {
          counted.add(bounds);
          addCopies(bounds, jobs, reduced);
        }
      }
      if (reduced.size() == key.size()) {
        return outcome.reach.tied() ? null : outcome.result;
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static void addCopies(StepBounds bounds, List<TrialJob> jobs, List<TrialJob> reduced) {
    boolean first = true;
    for (TrialJob job : jobs) {
      if (job.bounds == bounds && !first) {
        reduced.add(requireNonNull(job.standIn));
      }
      first &= job.bounds != bounds;
    }
  }

  /** Runs jobs that all have bounds, in this order. */
  static Outcome byTails(List<TrialJob> jobs, MinaSharing policy) {
    Trial trial = new Trial(jobs);
    StepBounds[] bounds =
        jobs.stream().map(job -> requireNonNull(job.bounds)).toArray(StepBounds[]::new);
    TailTrial.Reach reach = TailTrial.run(trial.clocks, bounds, policy, trial.limit);
    return new Outcome(trial.result(), reach);
  }
}
