package org.inasim.model.metrics;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.math.BigInteger;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Some times, such as waits or JCTs. The count, the total and the maximum are exact, and the
 * percentiles are right to three digits.
 */
final class TimeDistribution {
  private static final int DIGITS = 3;

  /** Only asked where its buckets begin, and never changed. */
  private static final Histogram BUCKETS = new Histogram(DIGITS);

  private long count;
  private final Total total = new Total();
  private long max;

  /** The waits above 0, by bucket. A job fills few, and a whole histogram takes 100 kB. */
  private @Nullable Long2LongOpenHashMap filled;

  void add(long wait, long times) {
    count += times;
    if (wait > 0) {
      total.add(wait, times);
      max = Math.max(max, wait);
      filled().addTo(BUCKETS.lowestEquivalentValue(wait), times);
    }
  }

  private Long2LongOpenHashMap filled() {
    if (filled == null) {
      filled = new Long2LongOpenHashMap(4);
    }
    return filled;
  }

  void addAll(TimeDistribution other) {
    count += other.count;
    if (other.filled != null) {
      total.addAll(other.total);
      max = Math.max(max, other.max);
      other
          .filled
          .long2LongEntrySet()
          .fastForEach(entry -> filled().addTo(entry.getLongKey(), entry.getLongValue()));
    }
  }

  long count() {
    return count;
  }

  BigInteger total() {
    return total.value();
  }

  void putInto(
      ResultValues values,
      ResultKey meanKey,
      ResultKey medianKey,
      ResultKey p99Key,
      ResultKey maxKey) {
    long median = 0;
    long p99 = 0;
    if (filled != null) {
      Histogram histogram = new Histogram(Math.max(2, max), DIGITS);
      filled
          .long2LongEntrySet()
          .fastForEach(
              entry -> histogram.recordValueWithCount(entry.getLongKey(), entry.getLongValue()));
      histogram.recordValueWithCount(0, count - histogram.getTotalCount());
      median = Math.min(max, histogram.getValueAtPercentile(50));
      p99 = Math.min(max, histogram.getValueAtPercentile(99));
    }
    values.put(meanKey, Sum.ratio(total(), BigInteger.valueOf(count)));
    values.put(medianKey, count == 0 ? null : median);
    values.put(p99Key, count == 0 ? null : p99);
    values.put(maxKey, count == 0 ? null : max);
  }
}
