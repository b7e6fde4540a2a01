package org.inasim.experiments.cli;

import static java.util.Objects.requireNonNull;
import static org.inasim.model.metrics.ResultKey.JCT_NS;

import java.math.BigInteger;
import java.util.Locale;
import org.inasim.experiments.output.Numbers;
import org.inasim.model.metrics.ResultKey;
import org.inasim.model.metrics.Summary;

/** A run's results, as the console shows them. */
record ConsoleResults(Summary summary) {
  boolean has(ResultKey key) {
    return summary.number(key).isPresent();
  }

  double number(ResultKey key) {
    return summary.number(key).orElseThrow();
  }

  /** A result in its unit. */
  String show(ResultKey key) {
    if (!has(key)) {
      return "undefined";
    }
    return switch (key.scale().unit()) {
      case FRACTION -> Numbers.percent(number(key));
      case NANOSECONDS -> Numbers.duration(number(key));
      case NUMBER, TEXT -> String.format(Locale.ROOT, "%.3f", number(key));
      case COUNT -> Numbers.grouped(exact(key));
      case BYTES -> Numbers.grouped(exact(key)) + " B";
    };
  }

  /** A count, a size or a time, with every digit. */
  BigInteger exact(ResultKey key) {
    return (BigInteger) requireNonNull(summary.values().get(key.key()));
  }

  String shareOfJct(ResultKey part) {
    return Numbers.percent(number(part) / number(JCT_NS));
  }
}
