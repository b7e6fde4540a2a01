package org.inasim.experiments.sweep.plan;

import java.math.BigDecimal;
import java.util.List;
import org.inasim.experiments.settings.Amount;
import org.inasim.experiments.settings.Setting;
import org.inasim.experiments.settings.Span;
import org.inasim.experiments.sweep.results.ResultCatalog;
import org.inasim.experiments.sweep.results.Search;
import org.inasim.experiments.sweep.store.Find;

/** The {@code sweep.find} block, and the axis that it adds to every block of the sweep. */
record SearchedAxis(Setting block, String key, Find find) {
  /** Ends that are whole numbers are taken for those of a count, until {@link #divisible}. */
  static SearchedAxis read(Setting block, ResultCatalog results, boolean hasBaseline) {
    block.allowOnly(List.of("key", "name", "from", "to", "result", "crosses"));
    String key = AxisReader.key(block.get("key"));
    Amount from = Amount.readFrom(block);
    Amount to = from.readAnother(block.get("to"), "from");
    double width = to.value().doubleValue() - from.value().doubleValue();
    if (!(width > 0 && Double.isFinite(width))) {
      throw block.get("to").expected("more than from, and less than 1e300");
    }
    String result = results.key(block.get("result"));
    Setting crosses = block.get("crosses");
    boolean againstBaseline = crosses.is("baseline");
    if (againstBaseline && !hasBaseline) {
      throw crosses.error("this needs sweep.baseline");
    }
    Span span = new Span(from, to, false);
    return new SearchedAxis(
        block,
        key,
        new Find(
            AxisReader.name(block.find("name").orElse(block.get("key"))),
            span.text(from.value()),
            span.text(to.value()),
            isWhole(from) && isWhole(to),
            result,
            againstBaseline,
            againstBaseline ? 0 : target(crosses, result, results)));
  }

  /** A plain number is in the unit of {@code runs.csv}. */
  private static double target(Setting crosses, String result, ResultCatalog results) {
    String expected = "a value of " + result + ", or baseline";
    Amount amount =
        Amount.parse(crosses.text(expected))
            .filter(read -> Double.isFinite(read.value().doubleValue()))
            .orElseThrow(() -> crosses.expected(expected));
    return amount.unit().isEmpty() ? amount.value().doubleValue() : results.value(crosses, result);
  }

  private static boolean isWhole(Amount amount) {
    return amount.unit().isEmpty() && amount.value().stripTrailingZeros().scale() <= 0;
  }

  /** A value within the range that a count cannot have. */
  String fraction() {
    return find.span().text(find.span().from().value().add(new BigDecimal("0.5")));
  }

  SearchedAxis divisible() {
    return new SearchedAxis(
        block,
        key,
        new Find(
            find.axis(),
            find.from(),
            find.to(),
            false,
            find.result(),
            find.againstBaseline(),
            find.target()));
  }

  /** The values that every search starts with. */
  Dimension scan() {
    Span span = find.span();
    return new Dimension(
        List.of(find.axis()),
        span.isLogarithmic(),
        span.values(Search.SCAN).stream().map(this::level).toList());
  }

  Dimension.Level level(String value) {
    return new Dimension.Level(
        List.of(value), List.of(value), List.of(Change.computed(find.axis(), key, value, block)));
  }
}
