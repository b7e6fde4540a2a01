package org.inasim.experiments.output;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Streams rows to a CSV file. The first row's keys are the header. */
public final class CsvWriter implements Closeable {
  private static final CSVFormat FORMAT = CSVFormat.DEFAULT;
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-]|[\\t\\r]");

  private final Writer out;
  private final StringBuilder line = new StringBuilder();
  private boolean started;

  public CsvWriter(Path file) throws IOException {
    this(Files.newBufferedWriter(file));
  }

  public CsvWriter(Writer out) {
    this.out = out;
  }

  /** Writes the header unless that is done, so that a file without rows can have one too. */
  public void header(Collection<String> names) throws IOException {
    if (!started) {
      writeLine(names);
      started = true;
    }
  }

  /** Writes numbers in full, null as an empty cell, and text so that no spreadsheet runs it. */
  public void write(Map<String, ? extends @Nullable Object> row) {
    write(row.keySet(), row.values());
  }

  /** The same without a map, which costs more than the writing in a row of a hundred cells. */
  public void write(Collection<String> names, Collection<? extends @Nullable Object> cells) {
    try {
      header(names);
      writeLine(cells);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Numbers need no quotes, so they skip the library's slower search for characters to quote. */
  private void writeLine(Collection<? extends @Nullable Object> cells) throws IOException {
    line.setLength(0);
    boolean first = true;
    for (Object cell : cells) {
      if (cell instanceof Long whole) {
        line.append(first ? "" : ",").append(whole.longValue());
      } else if (cell instanceof Number number) {
        line.append(first ? "" : ",").append(Numbers.exact(number));
      } else {
        FORMAT.print(cell == null ? "" : inert(cell.toString()), line, first);
      }
      first = false;
    }
    out.append(line.append('\n'));
  }

  /** Text behind an apostrophe, if a spreadsheet would otherwise run it as a formula. */
  public static String inert(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
