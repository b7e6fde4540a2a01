package org.inasim.experiments.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.inasim.experiments.benchmark.Stopwatch.Command;
import org.jspecify.annotations.Nullable;

/** Measures inasim's speed and memory, and gives a line of a table for each figure. */
public final class Benchmark {
  /** The groups of lines, which can be measured one by one. */
  public enum Part {
    CONFERENCE,
    ABLATION,
    ACTORS,
    THREADS,
    SWEEP,
    ACTOR_SWEEP,
    START,
    GROWTH,
    SIZE,
    SHARED,
    SHARED_GROWTH,
    SHARED_SIZE,
    FASTER_GPUS,
    GAIN_AWARE,
    DEFRAGMENT,
    TRANSFORMERS;

    /** Its name on the command line. */
    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * What to measure with.
   *
   * @param launcher the command that starts inasim
   * @param beside the launcher of another build to time as well, if there is one
   * @param conferencePeer the binary of the authors' conference edition, if there is one
   */
  public record Setup(
      List<String> launcher,
      @Nullable Path beside,
      @Nullable Path reference,
      @Nullable Path conferencePeer,
      @Nullable Path journalPeer,
      int repeats,
      boolean tiny) {}

  private final Setup setup;
  private final @Nullable List<String> otherLauncher;
  private final Stopwatch stopwatch;

  private Benchmark(Setup setup, Stopwatch stopwatch) {
    this.setup = setup;
    Path beside = setup.beside();
    this.otherLauncher = beside == null ? null : List.of(beside.toAbsolutePath().toString());
    this.stopwatch = stopwatch;
  }

  /** The headings of the table's columns. */
  public static List<String> headings(Setup setup) {
    return setup.beside() == null
        ? List.of("work", "measured")
        : List.of("work", "measured", "the other build", "speed-up");
  }

  /**
   * Measures the parts in order. {@code table} gets each line's cells, and {@code log} each
   * process's time and command.
   */
  public static void run(
      Setup setup, List<Part> parts, Consumer<List<String>> table, Consumer<String> log)
      throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("inasim-benchmark");
    try {
      Benchmark benchmark = new Benchmark(setup, new Stopwatch(scratch, log));
      benchmark.prepareOtherBuild();
      Rows rows = new Rows(setup, new Workloads(setup.reference(), setup.tiny(), scratch));
      for (Part part : parts) {
        benchmark.measure(rows.of(part)).forEach(table);
      }
    } finally {
      Stopwatch.delete(scratch);
    }
  }

  /** A launcher's first command may compile its build, and fills its cache of classes. */
  private void prepareOtherBuild() throws IOException, InterruptedException {
    if (otherLauncher != null) {
      stopwatch.time(
          new Command(otherLauncher, new Work.Own(List.of("settings"), "", false), false));
    }
  }

  private List<List<String>> measure(List<Row> rows) throws IOException, InterruptedException {
    List<Command> commands = new ArrayList<>();
    for (Work work : rows.stream().flatMap(row -> row.works().stream()).distinct().toList()) {
      commands.add(ours(work));
      if (otherLauncher != null && work instanceof Work.Own) {
        commands.add(theirs(work));
      }
    }
    Map<Command, Timing> medians = stopwatch.alternate(setup.repeats(), commands);
    return rows.stream().map(row -> cells(row, medians)).toList();
  }

  private List<String> cells(Row row, Map<Command, Timing> medians) {
    List<Timing> own =
        row.works().stream().map(work -> requireNonNull(medians.get(ours(work)))).toList();
    List<String> cells = new ArrayList<>(List.of(row.label(), row.figure().apply(own)));
    if (otherLauncher == null) {
      return cells;
    }
    List<Timing> other = new ArrayList<>();
    List<String> speedUps = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      Work work = row.works().get(i);
      Timing timing = work instanceof Work.Own ? medians.get(theirs(work)) : own.get(i);
      if (timing == null) {
        cells.addAll(List.of("fails", ""));
        return cells;
      }
      other.add(timing);
      if (work instanceof Work.Own) {
        speedUps.add(Row.text("%.2fx", timing.seconds() / own.get(i).seconds()));
      }
    }
    cells.addAll(List.of(row.figure().apply(other), String.join(" and ", speedUps)));
    return cells;
  }

  private Command ours(Work work) {
    return new Command(setup.launcher(), work, false);
  }

  /** An older build may lack a setting that a row needs, which spoils no other row. */
  private Command theirs(Work work) {
    return new Command(requireNonNull(otherLauncher), work, true);
  }
}
