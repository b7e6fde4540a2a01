package org.inasim.model.trials;

import java.util.Arrays;
import org.inasim.model.network.StepClock;
import org.inasim.model.sharing.MinaSharing;
import org.inasim.model.sharing.MinaSharing.NextAllReduce;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut for the usual trial: MINA's sharing on one slot, where aggregating is never slower. It
 * needs no event queue: while one job aggregates, all others hold back, so each can be advanced to
 * that all-reduce's end independently. The give-way rule is checked only against jobs that can
 * gain.
 */
final class OneSlotTrial {
  /** Hears of each time at which an all-reduce starts, or frees the slot. */
  @FunctionalInterface
  interface Events {
    void add(int job, int index, long time);
  }

  private final @Nullable Events events;
  private final StepClock[] clocks;
  private final long[] nextStart;
  private final long[] lastGrant;
  private final int[] gainingJobs;

  /** Each job's next all-reduce, once somebody has asked for it. */
  private final @Nullable NextAllReduce[] next;

  private final MinaSharing policy;
  private final long limit;

  /** Takes the clocks of endless jobs, none of which holds the slot. */
  OneSlotTrial(StepClock[] clocks, MinaSharing policy, long limit, @Nullable Events events) {
    this.events = events;
    this.clocks = clocks;
    this.policy = policy;
    this.limit = limit;
    this.nextStart = new long[clocks.length];
    this.next = new NextAllReduce[clocks.length];
    this.lastGrant = new long[clocks.length];
    Arrays.fill(lastGrant, -1);
    int[] canGain = new int[clocks.length];
    int count = 0;
    for (int job = 0; job < clocks.length; job++) {
      nextStart[job] = clocks[job].nextReady();
      if (clocks[job].timing().alwaysStep() < clocks[job].timing().neverStep()) {
        canGain[count++] = job;
      }
    }
    this.gainingJobs = Arrays.copyOf(canGain, count);
  }

  /** When a job last took the slot, or -1. */
  long lastGrant(int job) {
    return lastGrant[job];
  }

  /** Moves the clocks past all the all-reduces that start by a time, and none past the limit. */
  void runThrough(long time) {
    for (int asker = earliestJob(); nextStart[asker] <= time; asker = earliestJob()) {
      long now = nextStart[asker];
      long end = now + aggregatedDuration(asker);
      if (givesWay(asker, now, end)) {
        runWithoutAggregation(asker);
      } else {
        lastGrant[asker] = now;
        note(asker, end);
        complete(asker, end);
        holdOthersBack(asker, end);
      }
    }
  }

  private int earliestJob() {
    int earliestJob = 0;
    long earliest = nextStart[0];
    for (int job = 1; job < nextStart.length; job++) {
      if (nextStart[job] < earliest) {
        earliest = nextStart[job];
        earliestJob = job;
      }
    }
    return earliestJob;
  }

  private boolean givesWay(int asker, long now, long end) {
    for (int peer : gainingJobs) {
      if (MinaSharing.overlaps(nextStart[peer], end)
          && peer != asker
          && next(peer).gain() > 0
          && policy.outranks(next(peer), next(asker), now)) {
        return true;
      }
    }
    return false;
  }

  private NextAllReduce next(int job) {
    NextAllReduce known = next[job];
    if (known == null) {
      StepClock clock = clocks[job];
      long gain = clock.timing().gain(clock.stepStart(), clock.index(), nextStart[job]);
      known =
          new NextAllReduce(nextStart[job], aggregatedDuration(job), gain, clock.timing().hosts());
      next[job] = known;
    }
    return known;
  }

  private void holdOthersBack(int holder, long end) {
    for (int job = 0; job < clocks.length; job++) {
      // Simultaneous events go by job number, so lower-numbered jobs find the slot taken at its
      // end.
      long until = Math.min(limit, job < holder ? end : end - 1);
      while (nextStart[job] <= until && job != holder) {
        runWithoutAggregation(job);
      }
    }
  }

  private long aggregatedDuration(int job) {
    return clocks[job].timing().duration(clocks[job].index(), true);
  }

  private void runWithoutAggregation(int job) {
    complete(job, nextStart[job] + clocks[job].timing().duration(clocks[job].index(), false));
  }

  private void complete(int job, long end) {
    note(job, nextStart[job]);
    clocks[job].complete(end);
    next[job] = null;
    nextStart[job] = clocks[job].nextReady();
  }

  private void note(int job, long time) {
    if (events != null) {
      events.add(job, clocks[job].index(), time);
    }
  }
}
