package org.inasim.model.trials;

import java.util.List;
import org.inasim.api.TrialResult;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepTiming;
import org.inasim.model.time.Nanos;
import org.inasim.model.workload.JobSpec;

/** The clocks of a trial's jobs, which start together, and when it ends. */
final class Trial {
  private static final int STEPS = 3;

  final StepClock[] clocks;
  final long limit;

  Trial(List<TrialJob> jobs) {
    clocks = new StepClock[jobs.size()];
    long longestStep = 0;
    for (int job = 0; job < clocks.length; job++) {
      clocks[job] = new StepClock(jobs.get(job).timing, JobSpec.ENDLESS, 0);
      longestStep = Math.max(longestStep, jobs.get(job).timing.neverStep());
    }
    limit = Nanos.plus(0, STEPS, longestStep);
  }

  /** Once the clocks have passed all the all-reduces that start by the limit. */
  TrialResult result() {
    double saved = 0;
    double possible = 0;
    for (StepClock clock : clocks) {
      StepTiming timing = clock.timing();
      long steps = clock.stepsDoneBy(limit);
      long never = steps * timing.neverStep();
      saved += (double) timing.hosts() * (never - clock.lastStepEndBy(limit));
      possible += (double) timing.hosts() * (never - steps * timing.alwaysStep());
    }
    return new TrialResult(saved, possible);
  }
}
