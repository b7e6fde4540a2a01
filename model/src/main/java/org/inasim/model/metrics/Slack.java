package org.inasim.model.metrics;

import java.math.BigInteger;

/** How far some all-reduces could have been delayed without delaying their steps. */
final class Slack {
  private long count;
  private long critical;

  /** Slacks overlap, so their total can pass any simulated time. */
  private final Total nanos = new Total();

  void add(long slack, long times) {
    count += times;
    critical += slack == 0 ? times : 0;
    nanos.add(slack, times);
  }

  void addAll(Slack other) {
    count += other.count;
    critical += other.critical;
    nanos.addAll(other.nanos);
  }

  void putInto(ResultValues values) {
    values.put(ResultKey.SLACK_MEAN_NS, Sum.ratio(nanos.value(), BigInteger.valueOf(count)));
    values.put(ResultKey.CRITICAL_ALL_REDUCES, critical);
  }
}
