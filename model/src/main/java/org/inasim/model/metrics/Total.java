package org.inasim.model.metrics;

import java.math.BigInteger;

/** An exact sum of times or bytes. It is a {@code long} for as long as that holds it, for speed. */
final class Total {
  private long small;
  private BigInteger large = BigInteger.ZERO;

  void add(long amount) {
    add(amount, 1);
  }

  void add(long amount, long times) {
    long product = amount * times;
    if (Math.multiplyHigh(amount, times) == 0 && product >= 0 && small + product >= 0) {
      small += product;
    } else {
      large = large.add(Sum.product(amount, times));
    }
  }

  void addAll(Total other) {
    add(other.small);
    large = large.add(other.large);
  }

  BigInteger value() {
    return large.add(BigInteger.valueOf(small));
  }
}
