package org.inasim.model.network.shared;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.inasim.model.time.Nanos;

/**
 * What a job asks of one link while it repeats a step, in the units of {@link Link#FULL}. Each
 * demand holds at both ends of its span, since the events of an instant may come in any order.
 */
final class PeriodicDemand {
  private final long origin;
  private final long period;

  /** Demand {@code i} lasts from offset {@code i} to the next. They run from 0 to the period. */
  private final long[] offsets;

  private final long[] demands;
  private final long peak;

  /** Takes the start of any one of the steps. */
  PeriodicDemand(long origin, long[] offsets, long[] demands) {
    this.origin = origin;
    this.period = offsets[demands.length];
    this.offsets = offsets;
    this.demands = demands;
    this.peak = Arrays.stream(demands).max().orElseThrow();
  }

  static boolean peaksFit(List<PeriodicDemand> jobs) {
    return jobs.stream().mapToLong(job -> job.peak).sum() <= Link.FULL;
  }

  /** The first time in a span at which some jobs overfill their link, or {@link Nanos#NEVER}. */
  static long firstOverfill(List<PeriodicDemand> jobs, long from, long to) {
    // The largest rules out the most time.
    PeriodicDemand[] sorted =
        jobs.stream()
            .sorted(Comparator.comparingLong(job -> -job.peak))
            .toArray(PeriodicDemand[]::new);
    return firstExcess(sorted, 0, from, to, Link.FULL);
  }

  /** The first time in a span at which the jobs from one on ask for more than some room. */
  private static long firstExcess(PeriodicDemand[] jobs, int first, long from, long to, long room) {
    if (first == jobs.length) {
      return from;
    }
    PeriodicDemand job = jobs[first];
    long others = 0;
    for (int i = first + 1; i < jobs.length; i++) {
      others += jobs[i].peak;
    }
    long offset = Math.floorMod(from - job.origin - 1, job.period) + 1;
    long stepStart = from - offset;
    int span = job.firstSpanUpTo(offset);
    while (job.offsets[span] <= to - stepStart) {
      if (job.demands[span] + others > room) {
        long found =
            firstExcess(
                jobs,
                first + 1,
                Math.max(from, stepStart + job.offsets[span]),
                stepStart + Math.min(to - stepStart, job.offsets[span + 1]),
                room - job.demands[span]);
        if (found != Nanos.NEVER) {
          return found;
        }
      }
      if (++span == job.demands.length) {
        span = 0;
        stepStart = Nanos.plus(stepStart, job.period);
      }
    }
    return Nanos.NEVER;
  }

  /** The first span that lasts up to an offset above 0. */
  private int firstSpanUpTo(long offset) {
    int found = Arrays.binarySearch(offsets, offset);
    int end = found < 0 ? ~found : found;
    while (offsets[end - 1] == offset) {
      end--;
    }
    return end - 1;
  }
}
