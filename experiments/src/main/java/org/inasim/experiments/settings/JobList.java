package org.inasim.experiments.settings;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.Decimals;
import org.inasim.experiments.input.TableReader;
import org.inasim.experiments.input.TableText;
import org.inasim.experiments.input.TextDecoder;
import org.inasim.experiments.input.Wording;
import org.inasim.model.topology.FatTree;
import org.inasim.model.workload.JobSize;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.Workload;

/**
 * The jobs of a CSV file or of a list in the settings, before their models are looked up.
 *
 * @param notes what users should know about how it was read
 */
public record JobList(List<Entry> entries, List<String> notes) {
  public static final long MOST_STEPS = 1_000_000_000_000_000L;

  /** In seconds. */
  public static final long LATEST_ARRIVAL = 4_000_000_000L;

  private static final String ENDLESS = "endless";
  private static final String ARRIVAL = "arrival";
  private static final String SECONDS =
      "seconds from the start, as a number from 0 to " + LATEST_ARRIVAL;
  private static final BigDecimal LATEST_SECONDS = BigDecimal.valueOf(LATEST_ARRIVAL);
  public static final String HOSTS = "hosts";
  public static final String GPUS = "gpus";

  /** The column that says which of those two counts, in a row that has both. */
  public static final String SIZED_IN = "sized_in";

  static final List<String> REQUIRED = List.of("model", HOSTS + " or " + GPUS, "steps");
  private static final List<String> KEYS = List.of("model", HOSTS, GPUS, "steps", ARRIVAL);

  /** A job, and {@code where} it was written. */
  record Entry(String model, JobSize size, long steps, long arrivalNanos, Supplier<String> where) {
    BadInputException error(String problem) {
      return new BadInputException(where.get() + ": " + problem + ".");
    }
  }

  /** {@code content} must support {@link InputStream#reset}, to its start. */
  static JobList parse(InputStream content, String file) throws IOException {
    if (content.available() > Workload.MOST_JOBS) {
      long header = new TableReader(content, file, REQUIRED).line();
      content.reset();
      String problem = "a run may have at most " + Workload.MOST_JOBS + " jobs";
      new TableText(TextDecoder.reader(content), file)
          .limitRows(Workload.MOST_JOBS, header, line -> true, problem);
      content.reset();
    }
    TableReader table = new TableReader(content, file, REQUIRED);
    boolean timed = table.columns().contains(ARRIVAL);
    List<String> notes = new ArrayList<>(timed ? List.of() : notesOnOtherColumns(table, file));
    SizeColumns sizes = new SizeColumns(table);
    List<Entry> entries = new ArrayList<>();
    while (table.next()) {
      if (table.text("model").isEmpty()) {
        throw table.expected("model", "a model's name");
      }
      long line = table.line();

      entries.add(
          new Entry(
              table.text("model"),
              sizes.read(),
              table.text("steps").equalsIgnoreCase(ENDLESS)
                  ? JobSpec.ENDLESS
                  : table.count("steps", 1, MOST_STEPS),
              timed
                  ? nanos(table.number(ARRIVAL, SECONDS))
                      .orElseThrow(() -> table.expected(ARRIVAL, SECONDS))
                  : 0,
              () -> file + ":" + line));
    }
    if (entries.isEmpty()) {
      throw new BadInputException(file + " has no jobs. Add a row for each below the header.");
    }
    if (sizes.ignoredGpus()) {
      notes.add(
          file
              + " gives both hosts and gpus, so its jobs take whole hosts. To size a job in GPUs, leave its hosts empty.");
    }
    return new JobList(entries, notes);
  }

  /** Without an arrival column, any other column may have been meant as one. */
  private static List<String> notesOnOtherColumns(TableReader table, String file) {
    List<String> others =
        table.columns().stream()
            .filter(
                name ->
                    !KEYS.contains(name)
                        && !Submissions.COLUMNS.contains(name)
                        && !name.equals(SIZED_IN))
            .toList();
    for (String name : others) {
      if (name.contains("arriv") || Wording.nearest(name, List.of(ARRIVAL)).isPresent()) {
        throw table.error(
            "the column "
                + Wording.quote(name)
                + " would be ignored. Call it arrival, in seconds from"
                + " the start, or remove it for all jobs to arrive at 0");
      }
    }
    return others.isEmpty()
        ? List.of()
        : List.of(
            file
                + " has no column called arrival, so all jobs arrive at 0. Ignored: "
                + Wording.quoteAll(others, 10)
                + ".");
  }

  static JobList of(Setting list) {
    return new JobList(list.list().stream().map(JobList::entry).toList(), List.of());
  }

  private static Entry entry(Setting job) {
    job.allowOnly(Stream.concat(KEYS.stream(), Submissions.KEYS.stream()).toList());
    boolean inGpus = job.find(GPUS).isPresent();
    if (inGpus == job.find(HOSTS).isPresent()) {
      throw job.error(
          inGpus ? "a job has hosts or gpus, not both. Remove one" : "hosts or gpus is missing");
    }
    return new Entry(
        job.get("model").text("a model's name"),
        JobSize.of((int) job.get(inGpus ? GPUS : HOSTS).count(1, FatTree.MAX_SIZE), inGpus),
        job.get("steps").countOr(ENDLESS, JobSpec.ENDLESS, 1, MOST_STEPS),
        job.find(ARRIVAL).map(JobList::time).orElse(0L),
        job::where);
  }

  /** A duration, or a number of seconds. */
  static long time(Setting time) {
    return Decimals.parse(time.written())
        .map(
            seconds ->
                nanos(seconds)
                    .orElseThrow(
                        () -> time.expected("seconds, as a number from 0 to " + LATEST_ARRIVAL)))
        .orElseGet(time::duration);
  }

  /**
   * Exact to the nanosecond. Digits beyond that are the noise of floating point, and are rounded.
   */
  static Optional<Long> nanos(BigDecimal seconds) {
    return seconds.signum() < 0 || seconds.compareTo(LATEST_SECONDS) > 0
        ? Optional.empty()
        : Optional.of(seconds.movePointRight(9).setScale(0, RoundingMode.HALF_UP).longValueExact());
  }
}
