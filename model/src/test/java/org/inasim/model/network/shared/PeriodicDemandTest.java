package org.inasim.model.network.shared;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PeriodicDemandTest {
  /** Periods are at most 12, so three jobs come back to the same phases within this time. */
  private static final int SPAN = 12 * 11 * 10;

  @SuppressWarnings("ArrayRecordComponent")
  private record Job(long origin, long[] offsets, long[] demands) {
    static Job draw(SplittableRandom random) {
      int period = 1 + random.nextInt(12);
      LongStream changes = random.longs(random.nextInt(5), 0, period + 1);
      long[] offsets = LongStream.concat(LongStream.of(0, period), changes).sorted().toArray();
      long[] tenths = random.longs(offsets.length - 1, 0, 7).toArray();
      return new Job(
          random.nextInt(20),
          offsets,
          LongStream.of(tenths).map(n -> n * Link.FULL / 10).toArray());
    }

    long mostAt(long time) {
      long period = offsets[demands.length];
      long offset = Math.floorMod(time - origin, period);
      return IntStream.range(0, demands.length)
          .filter(i -> lasts(i, offset) || lasts(i, offset + period))
          .mapToLong(i -> demands[i])
          .max()
          .orElseThrow();
    }

    private boolean lasts(int span, long offset) {
      return offsets[span] <= offset && offset <= offsets[span + 1];
    }
  }

  @Test
  void findsTheFirstOverfillThatTryingEveryInstantFinds() {
    int later = 0;
    for (int seed = 0; seed < 1000; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      List<Job> jobs = Stream.generate(() -> Job.draw(random)).limit(2 + seed % 2).toList();
      long from = 20L + random.nextInt(30);
      long expected =
          LongStream.range(from, from + SPAN)
              .filter(time -> jobs.stream().mapToLong(job -> job.mostAt(time)).sum() > Link.FULL)
              .findFirst()
              .orElse(from + SPAN);

      long found =
          PeriodicDemand.firstOverfill(
              jobs.stream()
                  .map(job -> new PeriodicDemand(job.origin, job.offsets, job.demands))
                  .toList(),
              from,
              from + SPAN);

      assertThat(Math.min(found, from + SPAN)).as("seed %d", seed).isEqualTo(expected);
      later += expected > from && expected < from + SPAN ? 1 : 0;
    }
    assertThat(later).isGreaterThan(100);
  }
}
