package org.inasim.model.metrics;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A time summed over jobs, plainly and weighted by their sizes. Neither sum can overflow. */
final class Sum {
  private final Total plain = new Total();
  private final Total weighted = new Total();

  void add(long nanos, long weight) {
    plain.add(nanos);
    weighted.add(nanos, weight);
  }

  BigInteger plain() {
    return plain.value();
  }

  BigInteger weighted() {
    return weighted.value();
  }

  static BigInteger product(long one, long other) {
    return BigInteger.valueOf(one).multiply(BigInteger.valueOf(other));
  }

  /** A quotient, or null if it is undefined. */
  static @Nullable Double ratio(BigInteger numerator, BigInteger denominator) {
    // Adding 0 turns a negative zero into a plain one.
    return denominator.signum() == 0
        ? null
        : numerator.doubleValue() / denominator.doubleValue() + 0.0;
  }

  static @Nullable Double ratio(long numerator, long denominator) {
    return denominator == 0 ? null : (double) numerator / (double) denominator + 0.0;
  }
}
