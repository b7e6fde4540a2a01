package org.inasim.model.trials;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepTiming;
import org.inasim.model.sharing.MinaSharing;
import org.inasim.model.sharing.MinaSharing.NextAllReduce;
import org.inasim.model.workload.JobSpec;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut for a {@link OneSlotTrial} in which every job has {@link StepBounds}, as at the
 * papers' settings. Only a step's last all-reduce, its <i>tail</i>, can then save time, so only
 * tails are simulated. They are about one all-reduce in a hundred.
 *
 * <p>The other, <i>hidden</i> all-reduces gain nothing, so they give way to a tail once that is its
 * job's next all-reduce. One that took the slot earlier may still hold it when the tail starts.
 * Where the bounds can't rule that out, all jobs are replayed in full from the last time at which
 * the state of each was known.
 */
final class TailTrial {
  /**
   * What a trial's outcome has in common with others'.
   *
   * @param tied whether it may depend on where the jobs without a tail stand in the order. The
   *     order only breaks ties, and between jobs with the same bounds it makes no difference.
   * @param queued the bounds of which it may matter how many jobs have them. Any others ask at the
   *     same instants, so that only the first ever gets the slot.
   */
  record Reach(boolean tied, List<StepBounds> queued) {}

  private final StepClock[] clocks;
  private final MinaSharing policy;
  private final long limit;
  private final List<TailJob> withTail = new ArrayList<>();

  /**
   * The jobs without a tail. Those with the same bounds have the same steps, and share an entry.
   */
  private final List<JobSteps> withoutTail = new ArrayList<>();

  private final JobSteps[] stepsOf;
  private @Nullable OneSlotTrial replay;
  private long replayedUntil = -1;

  /** When the last tail to aggregate frees the slot. */
  private long heldUntil = -1;

  /** For each time at which something happened in a replay, the kind of job that it happened to. */
  private final Long2ObjectMap<Object> kindAt = new Long2ObjectOpenHashMap<>(256);

  private boolean kindsTied;
  private final List<StepBounds> queued = new ArrayList<>(0);

  private TailTrial(StepClock[] clocks, StepBounds[] bounds, MinaSharing policy, long limit) {
    this.clocks = clocks;
    this.policy = policy;
    this.limit = limit;
    this.stepsOf = new JobSteps[clocks.length];
    for (int job = 0; job < clocks.length; job++) {
      stepsOf[job] = stepsFor(job, bounds[job]);
    }
  }

  private JobSteps stepsFor(int job, StepBounds bounds) {
    if (bounds.hasTail()) {
      withTail.add(new TailJob(job, clocks[job], bounds));
      return withTail.get(withTail.size() - 1);
    }
    for (JobSteps other : withoutTail) {
      if (other.bounds == bounds) {
        return other;
      }
    }
    withoutTail.add(new JobSteps(bounds, clocks[job].timing().neverStep()));
    return withoutTail.get(withoutTail.size() - 1);
  }

  /**
   * Moves the clocks of endless jobs past the tails that start by {@code limit}. The clocks of jobs
   * without a tail are left alone, since those jobs add nothing to the trial's result.
   */
  static Reach run(StepClock[] clocks, StepBounds[] bounds, MinaSharing policy, long limit) {
    TailTrial trial = new TailTrial(clocks, bounds, policy, limit);
    trial.run();
    return new Reach(trial.kindsTied, trial.queued);
  }

  @SuppressWarnings("ReferenceEquality")
  private void noteEvent(int job, int index, long time) {
    StepBounds bounds = stepsOf[job].bounds;
    Object kind = bounds.hasTail() ? withTail : bounds;
    Object other = kindAt.put(time, kind);
    kindsTied |= other != null && other != kind;
    if (!bounds.hasTail() && bounds.mayQueue(index) && !queued.contains(bounds)) {
      queued.add(bounds);
    }
  }

  private void run() {
    int holder = -1;
    for (TailJob asker = first(); asker != null && asker.tailStart <= limit; asker = first()) {
      long now = asker.tailStart;
      // Simultaneous events go by job number, so lower-numbered jobs find the slot taken at its
      // end.
      boolean heldBack = now < heldUntil || (now == heldUntil && asker.number < holder);
      boolean aggregates = !heldBack && getsSlot(asker, now);
      if (aggregates) {
        heldUntil = now + asker.tailNanos;
        holder = asker.number;
      }
      asker.endStep(aggregates);
    }
  }

  private @Nullable TailJob first() {
    TailJob first = null;
    for (TailJob job : withTail) {
      first = first == null || job.tailStart < first.tailStart ? job : first;
    }
    return first;
  }

  /** Whether a tail aggregates, given that no other tail holds the slot. */
  private boolean getsSlot(TailJob asker, long now) {
    for (TailJob peer : withTail) {
      // The asker gives way to a better tail only if that is the peer's next all-reduce.
      long offset = now - peer.clock.stepStart();
      if (MinaSharing.overlaps(peer.tailStart, now + asker.tailNanos)
          && offset >= peer.bounds.earliestLastHidden()
          && policy.outranks(peer.tail(), asker.tail(), now)) {
        return offset <= peer.bounds.latestLastHidden() && getsSlotInReplay(asker, now);
      }
    }
    // From this time on, the tail is surely the asker's next all-reduce.
    long nextSince = asker.clock.stepStart() + asker.bounds.latestLastHidden();
    boolean inDoubt =
        anyMayHold(withoutTail, nextSince, now) || anyMayHold(withTail, nextSince, now);
    return !inDoubt || getsSlotInReplay(asker, now);
  }

  private boolean anyMayHold(List<? extends JobSteps> jobs, long takenBy, long now) {
    for (JobSteps job : jobs) {
      long stepStart = job.stepStartBefore(now);
      if (job.bounds.mayHold(heldUntil - stepStart, takenBy - stepStart, now - stepStart)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Decides a tail by simulating every all-reduce, from the last time when all states were known.
   */
  private boolean getsSlotInReplay(TailJob asker, long now) {
    long known = now;
    for (long before = -1; known != before && known > Math.max(0, replayedUntil); ) {
      before = known;
      known = lastKnownStateBy(withTail, lastKnownStateBy(withoutTail, known));
    }
    if (replay == null || known > replayedUntil) {
      StepClock[] then = new StepClock[clocks.length];
      for (int job = 0; job < then.length; job++) {
        then[job] = stepsOf[job].clockAtKnownState(clocks[job].timing(), known);
      }
      replay = new OneSlotTrial(then, policy, limit, this::noteEvent);
    }
    replay.runThrough(now);
    replayedUntil = now;
    return replay.lastGrant(asker.number) == now;
  }

  private static long lastKnownStateBy(List<? extends JobSteps> jobs, long time) {
    long known = time;
    for (JobSteps job : jobs) {
      long stepStart = job.stepStartBefore(known);
      known = stepStart + job.bounds.lastKnownStateBy(known - stepStart);
    }
    return known;
  }

  /** When a job's steps start. Without a tail, they are all equally long. */
  private static class JobSteps {
    final StepBounds bounds;
    private final long stepNanos;

    JobSteps(StepBounds bounds, long stepNanos) {
      this.bounds = bounds;
      this.stepNanos = stepNanos;
    }

    /** The start of the last step that begins before a time, or else 0. */
    long stepStartBefore(long time) {
      return Math.max(0, time - 1) / stepNanos * stepNanos;
    }

    long stepStartAfter(long start) {
      return start + stepNanos;
    }

    final StepClock clockAtKnownState(StepTiming timing, long time) {
      long start = stepStartBefore(time);
      int next = bounds.firstReleasedFrom(time - start);
      return next == timing.allReduces()
          ? StepClock.waiting(timing, JobSpec.ENDLESS, stepStartAfter(start), 0)
          : StepClock.waiting(timing, JobSpec.ENDLESS, start, next);
    }
  }

  /** A job with a tail. Its clock stands at the start of the step whose tail comes next. */
  private static final class TailJob extends JobSteps {
    final int number;
    final StepClock clock;
    final long tailNanos;
    private final LongArrayList starts = LongArrayList.of(0);
    long tailStart;

    TailJob(int number, StepClock clock, StepBounds bounds) {
      super(bounds, clock.timing().neverStep());
      this.number = number;
      this.clock = clock;
      int tail = clock.timing().allReduces() - 1;
      this.tailNanos = clock.timing().duration(tail, true);
      this.tailStart = clock.timing().ready(tail);
    }

    NextAllReduce tail() {
      StepTiming timing = clock.timing();
      return new NextAllReduce(
          tailStart, tailNanos, timing.neverStep() - timing.alwaysStep(), timing.hosts());
    }

    void endStep(boolean aggregates) {
      long nanos = aggregates ? clock.timing().alwaysStep() : clock.timing().neverStep();
      clock.skip(1, nanos, nanos);
      starts.add(clock.stepStart());
      tailStart += nanos;
    }

    @Override
    long stepStartBefore(long time) {
      return starts.getLong(stepBefore(time));
    }

    @Override
    long stepStartAfter(long start) {
      return starts.getLong(stepBefore(start + 1) + 1);
    }

    private int stepBefore(long time) {
      int step = starts.size() - 1;
      while (step > 0 && starts.getLong(step) >= time) {
        step--;
      }
      return step;
    }
  }
}
