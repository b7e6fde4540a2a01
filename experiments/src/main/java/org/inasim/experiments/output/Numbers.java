package org.inasim.experiments.output;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers as text, whatever the locale. */
public final class Numbers {
  private static final List<String> UNITS = List.of("ns", "us", "ms", "s");

  private static final List<String> SIZES = List.of("B", "kB", "MB", "GB", "TB");

  private Numbers() {}

  /** Every digit. {@link Double#toString} is not used, since its digits changed in Java 19. */
  public static String exact(Number number) {
    return number instanceof Double fraction
        ? NumberOutput.toString(fraction, true)
        : number.toString();
  }

  public static String grouped(long count) {
    return grouped(BigInteger.valueOf(count));
  }

  public static String grouped(BigInteger count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** A count with its noun, as in 1 run and 1,000 runs. */
  public static String count(long count, String noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** A fraction as a percentage, to three digits. */
  public static String percent(double fraction) {
    return threeDigits(100 * fraction) + "%";
  }

  /** A time in the unit that suits it, to three digits. */
  public static String duration(double nanos) {
    int unit = 0;
    double amount = nanos;
    while (amount >= 999.5 && unit < UNITS.size() - 1) {
      amount /= 1000;
      unit++;
    }
    return amount >= 3600
        ? threeDigits(amount / 3600) + " h"
        : threeDigits(amount) + " " + UNITS.get(unit);
  }

  /** A size in the decimal unit that suits it, to three digits. */
  public static String bytes(double bytes) {
    int unit = 0;
    double amount = bytes;
    while (amount >= 999.5 && unit < SIZES.size() - 1) {
      amount /= 1000;
      unit++;
    }
    return threeDigits(amount) + " " + SIZES.get(unit);
  }

  private static String threeDigits(double number) {
    return new BigDecimal(number).round(new MathContext(3)).toPlainString();
  }
}
