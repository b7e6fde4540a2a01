package org.inasim.experiments.sweep.plan;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.inasim.experiments.output.Numbers;
import org.inasim.experiments.settings.Amount;
import org.inasim.experiments.settings.Setting;
import org.inasim.experiments.settings.Span;

/** Expands an axis's {@code range}, in decimal arithmetic, so that 0.1 + 0.2 is 0.3. */
final class Range {
  private static final MathContext ROUNDED = new MathContext(6);
  private static final List<String> SPACINGS = List.of("step", "factor", "count");

  private enum Scale {
    LINEAR,
    LOG
  }

  private final Setting block;
  private final Amount from;
  private final Amount to;
  private final Span ends;
  private final String spacing;
  private final boolean logarithmic;

  Range(Setting block) {
    this.block = block;
    block.allowOnly(List.of("from", "to", "step", "factor", "count", "scale", "whole"));
    from = Amount.readFrom(block);
    to = from.readAnother(block.get("to"), "from");
    ends = new Span(from, to, false);
    if (to.value().compareTo(from.value()) < 0) {
      throw block.get("to").expected("no less than from");
    }
    List<String> given = SPACINGS.stream().filter(block.names()::contains).toList();
    if (given.size() != 1) {
      throw block.error("a range needs exactly one of step, factor and count");
    }
    spacing = given.get(0);
    logarithmic =
        block
            .find("scale")
            .map(scale -> scale.choice(Scale.class) == Scale.LOG)
            .orElse(spacing.equals("factor"));
    if (spacing.equals(logarithmic ? "step" : "factor")) {
      throw block
          .get(spacing)
          .error("a linear range takes step or count, and a log range factor or count");
    }
    if (logarithmic && from.value().signum() <= 0) {
      throw block.get("from").expected("more than 0 in a log range");
    }
  }

  boolean isLogarithmic() {
    return logarithmic;
  }

  /** The values as users would write them. */
  List<String> values() {
    boolean whole = block.find("whole").map(Setting::flag).orElse(false);
    List<BigDecimal> values = spacing.equals("count") ? counted() : stepped();
    return values.stream()
        .map(value -> whole ? nearestMultiple(value, from.unitSize()) : value)
        .map(ends::text)
        .toList();
  }

  private List<BigDecimal> stepped() {
    Setting setting = block.get(spacing);
    Amount step = logarithmic ? Amount.read(setting) : from.readAnother(setting, "from");
    if (logarithmic
        ? step.kind().isPresent() || step.value().compareTo(BigDecimal.ONE) <= 0
        : step.value().signum() <= 0) {
      throw setting.expected(logarithmic ? "a number above 1" : "more than 0");
    }
    List<BigDecimal> values = new ArrayList<>();
    for (BigDecimal value = from.value();
        value.compareTo(to.value()) <= 0;
        value =
            logarithmic
                ? value.multiply(step.value(), MathContext.DECIMAL128)
                : value.add(step.value())) {
      if (values.size() == AxisReader.MOST_VALUES) {
        throw setting.error(
            "an axis can have at most "
                + Numbers.grouped(AxisReader.MOST_VALUES)
                + " values. Use a larger "
                + spacing);
      }
      values.add(logarithmic && !values.isEmpty() ? tidy(value) : value);
    }
    return values;
  }

  private List<BigDecimal> counted() {
    int gaps = (int) block.get("count").count(2, AxisReader.MOST_VALUES) - 1;
    BigDecimal span = to.value().subtract(from.value());
    double ratio =
        logarithmic ? to.value().divide(from.value(), MathContext.DECIMAL64).doubleValue() : 1;
    if (Double.isInfinite(ratio)) {
      throw block.get("to").expected("at most 1e300 times from");
    }
    List<BigDecimal> values = new ArrayList<>(List.of(from.value()));
    for (int i = 1; i < gaps; i++) {
      BigDecimal value =
          logarithmic
              ? from.value().multiply(new BigDecimal(StrictMath.pow(ratio, (double) i / gaps)))
              : from.value()
                  .add(
                      span.multiply(BigDecimal.valueOf(i))
                          .divide(BigDecimal.valueOf(gaps), MathContext.DECIMAL128));
      values.add(tidy(value));
    }
    values.add(to.value());
    return values;
  }

  /** Keeps a value that comes out even, and rounds any other. Times and sizes become whole. */
  private BigDecimal tidy(BigDecimal value) {
    BigDecimal inUnit = value.divide(from.unitSize(), new MathContext(13)).stripTrailingZeros();
    BigDecimal tidy =
        (inUnit.precision() <= 10 ? inUnit : inUnit.round(ROUNDED)).multiply(from.unitSize());
    return ends.isIndivisible() ? nearestMultiple(tidy, BigDecimal.ONE) : tidy;
  }

  private static BigDecimal nearestMultiple(BigDecimal value, BigDecimal unit) {
    return value.divide(unit, 0, RoundingMode.HALF_UP).multiply(unit);
  }
}
