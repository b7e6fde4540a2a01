package org.inasim.model.allreduce;

import java.util.List;
import java.util.function.Function;
import org.inasim.api.Outcome;
import org.inasim.api.SharingPolicy;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Pace;

/** How every step goes for a job that asks nobody, and decides the same each time. */
public final class LoneStep {
  private final StepTiming timing;
  private final Outcome[] outcomes;
  private final long[] starts;
  private final long[] ends;
  private final long[] slack;
  private final long nanos;

  private LoneStep(StepTiming timing, Function<StepClock, Outcome> outcomeOfNext) {
    this.timing = timing;
    outcomes = new Outcome[timing.allReduces()];
    starts = new long[outcomes.length];
    ends = new long[outcomes.length];
    slack = new long[outcomes.length];
    StepClock clock = new StepClock(timing, 1, 0);
    for (int index = 0; index < outcomes.length; index++) {
      outcomes[index] = outcomeOfNext.apply(clock);
      starts[index] = clock.nextReady();
      slack[index] = timing.slack(index, starts[index], aggregates(index));
      ends[index] = starts[index] + timing.duration(index, aggregates(index));
      clock.complete(ends[index]);
    }
    nanos = clock.stepStart();
  }

  /**
   * A communicator's part in a step that has been run, with times counted from the step's start.
   */
  public LoneStep(LoneStep planned, long[] starts, long[] ends, long[] slack, long nanos) {
    this.timing = planned.timing;
    this.outcomes = planned.outcomes;
    this.starts = starts;
    this.ends = ends;
    this.slack = slack;
    this.nanos = nanos;
  }

  /**
   * Whether a job that asks nobody, and that no other can slow, takes the same time for every step,
   * so that they can be skipped.
   */
  public static boolean repeats(Pace pace, boolean watched) {
    return pace.asProfiled() && !watched;
  }

  /** The step of a job that has no slots, for the mode's reason. */
  public static LoneStep byHosts(StepTiming timing, AccessMode mode) {
    return new LoneStep(timing, clock -> mode.withoutSlots());
  }

  /** Asks a policy about one step, for a job that has its slots for sure. */
  public static LoneStep decidedBy(SharingPolicy policy, int job, StepTiming timing) {
    return new LoneStep(
        timing,
        clock ->
            Outcome.of(policy.decide(clock.nextReady(), Status.of(job, clock, false), List.of())));
  }

  public StepTiming timing() {
    return timing;
  }

  public Outcome outcome(int index) {
    return outcomes[index];
  }

  public boolean aggregates(int index) {
    return outcomes[index] == Outcome.AGGREGATED;
  }

  public long slack(int index) {
    return slack[index];
  }

  /** When an all-reduce starts, counted from the start of its step. */
  public long start(int index) {
    return starts[index];
  }

  /** When an all-reduce ends, counted from the start of its step. */
  public long end(int index) {
    return ends[index];
  }

  /** Whether the rest of a clock's step would go like this one's, however it began. */
  public boolean isOnCourse(StepClock clock) {
    return clock.nextReady() == clock.stepStart() + starts[clock.index()];
  }

  public long nanos() {
    return nanos;
  }

  /**
   * From the start of a step, moves a clock past the steps that end by {@code until}, but never
   * past a job's last. Returns how many those were.
   */
  public long fastForward(StepClock clock, long until) {
    long steps = Math.max(0, Math.min(clock.stepsLeft() - 1, (until - clock.stepStart()) / nanos));
    skip(clock, steps);
    return steps;
  }

  public void skip(StepClock clock, long steps) {
    clock.skip(steps, nanos, end(starts.length - 1));
  }
}
