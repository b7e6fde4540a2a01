package org.inasim.model.trials;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Optional;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepTiming;

/**
 * Bounds on when a step's all-reduces start and free the slot, which hold whichever of them
 * aggregate. All times count from the step's start.
 *
 * <p>An all-reduce is <i>hidden</i> if compute covers it, so that aggregating it gains nothing.
 * Bounds exist only for a step in which all are hidden, or all but the last. That one is the
 * <i>tail</i>, and must always start as soon as it is ready.
 */
final class StepBounds {
  /** A cap on the possible end times that are listed, which can double with each all-reduce. */
  private static final int MOST_ENDS = 1 << 17;

  private static final int BUCKETS = 1024;

  private final long[] earliestStart;
  private final long[] latestStart;
  private final long[] aggregated;
  private final long[] latestRelease;

  private final int hidden;
  private final long longestHidden;

  /**
   * The times at which a hidden all-reduce may free the slot, cut to their low 32 bits. A false
   * match causes a needless replay, never a wrong result.
   */
  private final IntSet releases = new IntOpenHashSet();

  /** An index into {@link #latestRelease}: for each bucket of time, where a search starts. */
  private final int[] firstByBucket = new int[BUCKETS + 1];

  private final int bucketBits;

  private StepBounds(StepTiming timing) {
    int count = timing.allReduces();
    earliestStart = starts(timing, true);
    latestStart = starts(timing, false);
    aggregated = new long[count];
    latestRelease = new long[count];
    Arrays.setAll(aggregated, index -> timing.duration(index, true));
    Arrays.setAll(latestRelease, index -> latestStart[index] + aggregated[index]);
    hidden = timing.alwaysStep() < timing.neverStep() ? count - 1 : count;
    longestHidden = Arrays.stream(aggregated, 0, hidden).max().orElse(0);
    bucketBits = Long.SIZE - Long.numberOfLeadingZeros(timing.neverStep() / BUCKETS);
    for (int bucket = 0, index = 0; bucket <= BUCKETS; bucket++) {
      while (index < count && latestRelease[index] >> bucketBits < bucket) {
        index++;
      }
      firstByBucket[bucket] = index;
    }
  }

  /** The bounds of a step, or nothing if it does not qualify. */
  static Optional<StepBounds> of(StepTiming timing) {
    if (!timing.neverSlowerAggregated() || !timing.holdsNothingUp()) {
      return Optional.empty();
    }
    StepBounds bounds = new StepBounds(timing);
    int last = timing.allReduces() - 1;
    boolean fits =
        Arrays.stream(bounds.aggregated).allMatch(nanos -> nanos > 0)
            && (!bounds.hasTail()
                || (last > 0
                    && bounds.latestStart[last - 1] + timing.duration(last - 1, false)
                        < timing.ready(last)));
    return fits && bounds.listReleases(timing) ? Optional.of(bounds) : Optional.empty();
  }

  private static long[] starts(StepTiming timing, boolean aggregates) {
    long[] starts = new long[timing.allReduces()];
    StepClock clock = new StepClock(timing, 1, 0);
    for (int index = 0; index < starts.length; index++) {
      starts[index] = clock.nextReady();
      clock.complete(starts[index] + timing.duration(index, aggregates));
    }
    return starts;
  }

  /** Fills {@link #releases}, or returns false if there are too many possible end times. */
  private boolean listReleases(StepTiming timing) {
    long[] ends = {0};
    int listed = 0;
    for (int index = 0; index < hidden && listed <= MOST_ENDS; index++) {
      LongSet next = new LongOpenHashSet(2 * ends.length);
      for (long previous : ends) {
        long start = Math.max(previous, timing.ready(index));
        releases.add((int) (start + aggregated[index]));
        next.add(start + aggregated[index]);
        next.add(start + timing.duration(index, false));
      }
      ends = next.toLongArray();
      listed += ends.length;
    }
    return listed <= MOST_ENDS;
  }

  /** Whether an all-reduce's start depends on which earlier ones aggregate. */
  boolean mayQueue(int index) {
    return earliestStart[index] < latestStart[index];
  }

  boolean hasTail() {
    return hidden < aggregated.length;
  }

  /** The earliest time at which the last hidden all-reduce can start. */
  long earliestLastHidden() {
    return earliestStart[hidden - 1];
  }

  /** The latest time at which the last hidden all-reduce can start. */
  long latestLastHidden() {
    return latestStart[hidden - 1];
  }

  /**
   * Whether a hidden all-reduce may hold the slot at {@code time}, if it has either taken it
   * between two times or frees it at that very instant.
   */
  boolean mayHold(long takenFrom, long takenBy, long time) {
    if (time - takenBy < longestHidden) {
      for (int index = firstReleasedFrom(time);
          index < hidden && earliestStart[index] <= takenBy;
          index++) {
        long start = Math.min(takenBy, latestStart[index]);
        if (start >= takenFrom && start + aggregated[index] > time) {
          return true;
        }
      }
    }
    return releases.contains((int) time);
  }

  /**
   * The last time up to the given one at which the job surely holds no slot and waits for a known
   * all-reduce to be ready. Whether that is so at time 0 depends on the step before.
   */
  long lastKnownStateBy(long time) {
    int next = firstReleasedFrom(time);
    if (next == aggregated.length) {
      return time;
    }
    while (next > 0
        && (earliestStart[next] < latestStart[next]
            || earliestStart[next] <= latestRelease[next - 1])) {
      next--;
    }
    return Math.min(time, earliestStart[next]);
  }

  /** The first all-reduce that may free the slot at {@code time} or later, or else their count. */
  int firstReleasedFrom(long time) {
    int index = firstByBucket[(int) Math.min(time >> bucketBits, BUCKETS)];
    while (index < latestRelease.length && latestRelease[index] < time) {
      index++;
    }
    return index;
  }
}
