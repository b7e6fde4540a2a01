package org.inasim.experiments.settings;

import java.math.BigDecimal;
import java.util.Optional;
import org.inasim.experiments.input.Decimals;

/**
 * A number with or without a unit.
 *
 * @param value in nanoseconds, bytes or bytes a second if it has a unit, and 0.05 for 5%
 * @param unit as it was written, or empty
 */
public record Amount(BigDecimal value, Optional<Quantity> kind, String unit) {
  private static final String PERCENT = "%";

  public static Optional<Amount> parse(String text) {
    Optional<Amount> amount =
        Decimals.parse(text.strip().replaceFirst("\\h*%$", ""))
            .map(
                number ->
                    text.strip().endsWith(PERCENT)
                        ? new Amount(number.movePointLeft(2), Optional.empty(), PERCENT)
                        : new Amount(number, Optional.empty(), ""));
    for (Quantity kind : Quantity.values()) {
      amount =
          amount.or(
              () ->
                  kind.parse(text)
                      .map(
                          value ->
                              new Amount(
                                  value,
                                  Optional.of(kind),
                                  text.strip().replaceFirst(".*[\\d.]\\h*", ""))));
    }
    return amount;
  }

  public static Amount read(Setting setting) {
    String expected = "a number, with a unit if the setting needs one";
    return parse(setting.text(expected)).orElseThrow(() -> setting.expected(expected));
  }

  /** Reads an amount of this one's kind, which a message then calls {@code name}. */
  public Amount readAnother(Setting setting, String name) {
    Amount other = read(setting).orZeroOf(this);
    if (!other.kind.equals(kind)) {
      throw setting.expected(
          kind.map(Quantity::description).orElse("a number without a unit") + ", like " + name);
    }
    return other;
  }

  /** Reads the lower end of a range, whose upper end gives a plain 0 its unit. */
  public static Amount readFrom(Setting block) {
    Amount from = read(block.get("from"));
    Amount to = read(block.get("to"));
    Amount start = from.orZeroOf(to);
    if (start.kind.isEmpty() && to.kind.isPresent()) {
      return to.readAnother(block.get("from"), "to");
    }
    return start;
  }

  /** A plain 0 needs no unit. */
  private Amount orZeroOf(Amount other) {
    return value.signum() == 0 && unit.isEmpty() && other.kind.isPresent()
        ? new Amount(value, other.kind, other.unit)
        : this;
  }

  public boolean isPercent() {
    return unit.equals(PERCENT);
  }

  /** The size of its unit, such as 1,000 for microseconds. */
  public BigDecimal unitSize() {
    return parse("1 " + unit).orElseThrow().value;
  }

  /** Text that is equal for labels that mean the same, such as 1 ms and 1000 us. */
  public static String canonical(String label) {
    return parse(label)
        .map(
            amount ->
                amount.value.stripTrailingZeros() + amount.kind.map(kind -> " " + kind).orElse(""))
        .orElse(label);
  }
}
