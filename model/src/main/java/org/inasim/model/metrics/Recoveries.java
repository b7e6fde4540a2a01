package org.inasim.model.metrics;

import java.math.BigInteger;

/** How long it took, from switches' failures, to make up for them. */
final class Recoveries {
  private long count;
  private final Total total = new Total();
  private long max;

  void add(long nanos) {
    count++;
    total.add(nanos);
    max = Math.max(max, nanos);
  }

  void addAll(Recoveries other) {
    count += other.count;
    total.addAll(other.total);
    max = Math.max(max, other.max);
  }

  void putInto(ResultValues values, ResultKey countKey, ResultKey meanKey, ResultKey maxKey) {
    values.put(countKey, count);
    values.put(meanKey, Sum.ratio(total.value(), BigInteger.valueOf(count)));
    values.put(maxKey, count == 0 ? null : max);
  }
}
