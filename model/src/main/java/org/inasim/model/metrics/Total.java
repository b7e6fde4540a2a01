package org.inasim.model.metrics;

import java.math.BigInteger;

/** An exact count of bytes. It is a {@code long} for as long as that holds it, for speed. */
final class ByteCount {
  private long small;
  private BigInteger large = BigInteger.ZERO;

  void add(long bytes, long times) {
    long product = bytes * times;
    if (Math.multiplyHigh(bytes, times) == 0 && product >= 0 && small + product >= 0) {
      small += product;
    } else {
      large = large.add(Sum.product(bytes, times));
    }
  }

  void addAll(ByteCount other) {
    add(other.small, 1);
    large = large.add(other.large);
  }

  BigInteger value() {
    return large.add(BigInteger.valueOf(small));
  }
}
