package org.inasim.model.metrics;

import org.inasim.model.allreduce.LoneStep;
import org.inasim.model.network.StepTiming;

/** Builds the {@link TimeAccount} of a stay, which begins at a checkpoint. */
final class StepReplay {
  private final StepTiming timing;
  private final long checkpointEvery;

  /** A reference run needs no other time, and the others can add up to far more than it lasts. */
  private final boolean onlyAlone;

  /** When the last all-reduce ended in each replay, counted from the start of its step. */
  private long alone;

  private long always;
  private long withOutcomes;
  private long withTransfers;
  private long withWaits;

  private TimeAccount latest = TimeAccount.EMPTY;
  private TimeAccount beforeLatest = TimeAccount.EMPTY;
  private TimeAccount atCheckpoint = TimeAccount.EMPTY;

  StepReplay(StepTiming timing, long checkpointEvery, boolean onlyAlone) {
    this.onlyAlone = onlyAlone;
    this.timing = timing;
    this.checkpointEvery = checkpointEvery;
  }

  /** Replays the next all-reduce, in a step whose compute times are stretched by a factor. */
  void add(int index, double stretch, boolean aggregated, long transfer, long wait) {
    long ready = timing.ready(index, stretch);
    alone = Math.max(alone, ready) + timing.duration(index, false);
    always = Math.max(always, ready) + timing.duration(index, true);
    withOutcomes = Math.max(withOutcomes, ready) + timing.duration(index, aggregated);
    withTransfers = Math.max(withTransfers, ready) + transfer;
    withWaits = Math.max(withWaits, ready) + wait + transfer;
    if (index + 1 == timing.allReduces()) {
      long compute = timing.compute(stretch);
      addSteps(
          1,
          new TimeAccount(
              1,
              Math.max(compute, alone),
              Math.max(compute, always),
              Math.max(compute, withOutcomes),
              Math.max(compute, withTransfers),
              Math.max(compute, withWaits)));
      alone = always = withOutcomes = withTransfers = withWaits = 0;
    }
  }

  /** Adds whole steps of a job that nothing delays. */
  void addSteps(long count, LoneStep step) {
    long nanos = step.nanos();
    addSteps(
        count, new TimeAccount(1, timing.neverStep(), timing.alwaysStep(), nanos, nanos, nanos));
  }

  void addSteps(long count, TimeAccount whole) {
    TimeAccount step = onlyAlone ? TimeAccount.ofStepAlone(whole.alone()) : whole;
    long unsaved = (latest.steps() + count) % checkpointEvery;
    beforeLatest = count == 1 ? latest : latest.plus(count - 1, step);
    TimeAccount all = beforeLatest.plus(1, step);
    if (unsaved < count) {
      atCheckpoint = unsaved == 0 ? all : latest.plus(count - unsaved, step);
    }
    latest = all;
  }

  /** The account of the completed steps. The last replayed step may still be computing. */
  TimeAccount of(long steps) {
    TimeAccount account = steps == latest.steps() ? latest : beforeLatest;
    if (account.steps() != steps) {
      throw new IllegalStateException(
          latest.steps() + " steps were booked, but " + steps + " done");
    }
    return account;
  }

  /** The account of the steps that a move would keep. */
  TimeAccount atCheckpoint() {
    return atCheckpoint;
  }
}
