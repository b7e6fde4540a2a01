package org.inasim.experiments.papers.check;

import java.util.List;
import org.inasim.experiments.input.TableReader;

/** Reads the cells of a file of measurements. */
final class MeasuredCells {
  private MeasuredCells() {}

  static String word(TableReader row, String column, String... known) {
    if (!List.of(known).contains(row.text(column))) {
      throw row.expected(column, "one of " + String.join(", ", known));
    }
    return row.text(column);
  }

  static int count(TableReader row, String column) {
    return (int) row.count(column, 1, 10_000_000);
  }

  static double positive(TableReader row, String column) {
    double number = row.number(column, "a number above 0").doubleValue();
    if (!(number > 1e-6 && number < 1e9)) {
      throw row.expected(column, "a number from 0.000001 to 1000000000");
    }
    return number;
  }
}
