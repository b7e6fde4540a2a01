package org.inasim.experiments.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.junit.jupiter.api.Test;

class CsvWriterTest {
  private static final List<Object> CELLS =
      Arrays.asList(
          null, "", 0L, -7, 1e-9, -0.5, "a", "a,b", "\"", " x ", "#", "a\nb", "=1", "-", "ü");

  @Test
  void writesWhatTheLibraryWouldCellByCell() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    for (int draw = 0; draw < 2000; draw++) {
      Map<String, Object> row = new LinkedHashMap<>();
      random
          .ints(1 + random.nextInt(3), 0, CELLS.size())
          .forEach(i -> row.put("c" + row.size(), CELLS.get(i)));
      StringWriter written = new StringWriter();
      StringWriter expected = new StringWriter();

      new CsvWriter(written).write(row);

      CSVPrinter printer =
          new CSVPrinter(expected, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get());
      printer.printRecord(row.keySet());
      printer.printRecord(row.values().stream().map(CsvWriterTest::text).toList());
      assertThat(written).hasToString(expected.toString());
    }
  }

  private static String text(Object cell) {
    return cell instanceof Number number
        ? Numbers.exact(number)
        : CsvWriter.inert(Objects.toString(cell, ""));
  }
}
