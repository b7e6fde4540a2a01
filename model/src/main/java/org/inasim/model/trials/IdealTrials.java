package org.inasim.model.trials;

import java.util.ArrayList;
import java.util.List;
import org.inasim.api.SharingPolicy;
import org.inasim.api.TrialResult;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.ideal.OneSwitch;
import org.inasim.model.network.StepTiming;
import org.inasim.model.random.PolicyRandom;
import org.inasim.model.random.RandomStreams;
import org.inasim.model.scheduler.Trials;
import org.inasim.model.sharing.MinaSharing;
import org.inasim.model.topology.Slots;
import org.inasim.model.trials.TrialCache.TrialKey;
import org.jspecify.annotations.Nullable;

/** Runs trials at the ideal level. */
public final class IdealTrials implements Trials {

  /** How often a trial checks whether it can still beat its score. */
  private static final int CHECKS = 16;

  private static final TrialResult NOTHING_POSSIBLE = new TrialResult(0, 0);

  private final Slots slots;
  private final SharingPolicy.Factory sharing;
  private final SharingPolicy policyOfAnyJob;
  private final RandomStreams random = RandomStreams.of(0, "trials");
  private final TrialCache cache;

  public IdealTrials(ScenarioSpec scenario, TrialCache cache) {
    this.slots = new Slots(scenario.cluster().slots().smallest(), Slots.UNLIMITED);
    this.sharing = scenario.policies().trialSharing();
    this.policyOfAnyJob = sharing.create(slots, new PolicyRandom(random, 0));
    this.cache = cache;
  }

  @Override
  public @Nullable TrialResult run(List<StepTiming> timings, double toBeat) {
    if (noneAffected(timings)) {
      return NOTHING_POSSIBLE;
    }
    List<TrialJob> jobs = jobsOf(timings);
    MinaSharing mina = onOneSlot(jobs);
    if (mina != null && allHaveBounds(jobs)) {
      TrialResult result = ReducedTrials.run(jobs, mina, cache);
      if (result != null) {
        return result;
      }
    }
    jobs.sort(TrialJob::compare);
    TrialKey key = new TrialKey(slots.perSwitch(), policyOfAnyJob, jobs);
    return cache.get(key, toBeat, () -> simulate(jobs, mina, toBeat));
  }

  /** Whether no job's step changes with aggregation, so that there is nothing to simulate. */
  private static boolean noneAffected(List<StepTiming> jobs) {
    for (StepTiming job : jobs) {
      if (!job.neverSlowerAggregated() || job.alwaysStep() != job.neverStep()) {
        return false;
      }
    }
    return true;
  }

  private List<TrialJob> jobsOf(List<StepTiming> timings) {
    List<TrialJob> jobs = new ArrayList<>(timings.size());
    timings.forEach(timing -> jobs.add(cache.jobOf(timing)));
    return jobs;
  }

  /** The policy, if the shortcuts for one slot apply. */
  private @Nullable MinaSharing onOneSlot(List<TrialJob> jobs) {
    for (TrialJob job : jobs) {
      if (!job.timing.neverSlowerAggregated()) {
        return null;
      }
    }
    return slots.perSwitch() == 1 && policyOfAnyJob instanceof MinaSharing mina ? mina : null;
  }

  private static boolean allHaveBounds(List<TrialJob> jobs) {
    for (TrialJob job : jobs) {
      if (job.bounds == null) {
        return false;
      }
    }
    return true;
  }

  /** Runs jobs that are in a trial's order to the end, with or without the shortcuts. */
  @Nullable TrialResult simulate(List<StepTiming> timings, boolean shortcut) {
    List<TrialJob> jobs = jobsOf(timings);
    return simulate(jobs, shortcut ? onOneSlot(jobs) : null, Double.NEGATIVE_INFINITY);
  }

  private @Nullable TrialResult simulate(
      List<TrialJob> jobs, @Nullable MinaSharing mina, double toBeat) {
    if (mina != null && allHaveBounds(jobs)) {
      return ReducedTrials.byTails(jobs, mina).result();
    }
    Trial trial = new Trial(jobs);
    if (mina == null) {
      OneSwitch.run(
          trial.clocks,
          slots,
          job -> sharing.create(slots, new PolicyRandom(random, job)),
          trial.limit);
      return trial.result();
    }
    OneSlotTrial run = new OneSlotTrial(trial.clocks, mina, trial.limit, null);
    boolean bounded = ScoreBound.applies(toBeat, jobs);
    for (int check = 0; bounded && check < CHECKS; check++) {
      long now = trial.limit / CHECKS * check - 1;
      run.runThrough(now);
      if (!ScoreBound.canBeat(toBeat, jobs, trial.clocks, now, trial.limit)) {
        return null;
      }
    }
    run.runThrough(trial.limit);
    return trial.result();
  }
}
