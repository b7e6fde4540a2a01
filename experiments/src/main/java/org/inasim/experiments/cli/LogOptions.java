package org.inasim.experiments.cli;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.inasim.experiments.importers.jobs.DateOrder;
import org.inasim.experiments.importers.jobs.ReadOptions;
import org.inasim.experiments.importers.jobs.Role;
import org.inasim.experiments.importers.jobs.Unit;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.Wording;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code import jobs} that say how to read a log. */
final class LogOptions {
  private static final int USUAL_GPUS_PER_HOST = 8;

  private enum Mark {
    POINT('.'),
    COMMA(',');

    final char symbol;

    Mark(char symbol) {
      this.symbol = symbol;
    }
  }

  @Option(
      names = "--column",
      paramLabel = "ROLE=NAME",
      description =
          "The column that holds submit, eligible, start, end, duration, time-limit, steps, hosts, gpus, cpus, tres, gres, nodelist, model, state, user, priority, id or cluster: its name, or its position from 1. With no NAME, none does. Repeat it for more.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--gpus-per-host",
      paramLabel = "N",
      description =
          "The GPUs of one of the log's hosts (default: what the log shows, or the scenario's, or 8).")
  private @Nullable Integer gpusPerHost;

  @Option(
      names = "--cpus-per-host",
      paramLabel = "N",
      description =
          "For a log that counts only processors (default for SWF: MaxProcs / MaxNodes, or 1).")
  private @Nullable Integer cpusPerHost;

  @Option(
      names = "--dates",
      paramLabel = "ORDER",
      description = "day-first or month-first, for 03/04/2024; spreadsheet, for 45385.5.")
  private @Nullable String dates;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of dates that name none, such as Europe/Paris (default: UTC).")
  private @Nullable String zone;

  @Option(
      names = "--time-unit",
      paramLabel = "UNIT",
      description = "Of times that are plain numbers: ns, us, ms, s, min, h or d (default: s).")
  private @Nullable String timeUnit;

  @Option(
      names = "--duration-unit",
      paramLabel = "UNIT",
      description = "The same for durations (default: s).")
  private @Nullable String durationUnit;

  @Option(
      names = "--time-limit-unit",
      paramLabel = "UNIT",
      description = "The same for time limits (default: s).")
  private @Nullable String timeLimitUnit;

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description = "point or comma, for numbers such as 1,200.")
  private @Nullable String decimalMark;

  @Option(
      names = "--skip-bad-rows",
      description = "Count and leave out unreadable rows, instead of stopping.")
  private boolean skipBadRows;

  ReadOptions read(int scenarioGpusPerHost) {
    Map<Role, Unit> units = new EnumMap<>(Role.class);
    if (timeUnit != null) {
      Unit unit = choose("--time-unit", timeUnit, Unit.values());
      List.of(Role.SUBMIT, Role.ELIGIBLE, Role.START, Role.END)
          .forEach(role -> units.put(role, unit));
    }
    if (durationUnit != null) {
      units.put(Role.DURATION, choose("--duration-unit", durationUnit, Unit.values()));
    }
    if (timeLimitUnit != null) {
      units.put(Role.TIME_LIMIT, choose("--time-limit-unit", timeLimitUnit, Unit.values()));
    }
    return new ReadOptions(
        columns(),
        units,
        dates == null ? null : choose("--dates", dates, DateOrder.values()),
        zone == null ? null : zone(zone),
        decimalMark == null ? null : choose("--decimal-mark", decimalMark, Mark.values()).symbol,
        gpusPerHost == null ? null : positive("--gpus-per-host", gpusPerHost),
        scenarioGpusPerHost > 1 ? scenarioGpusPerHost : USUAL_GPUS_PER_HOST,
        cpusPerHost == null ? null : positive("--cpus-per-host", cpusPerHost),
        skipBadRows);
  }

  private Map<Role, String> columns() {
    Map<Role, String> chosen = new EnumMap<>(Role.class);
    for (String column : columns) {
      int equals = column.indexOf('=');
      if (equals < 0) {
        throw new BadInputException(
            "--column needs ROLE=NAME, as in --column gpus=cards, but got "
                + Wording.quote(column)
                + ".");
      }
      String role = column.substring(0, equals).strip();
      chosen.put(
          choose("--column", role.equals("arrival") ? "submit" : role, Role.values()),
          column.substring(equals + 1).strip());
    }
    return chosen;
  }

  /** The constant with this name, written in any case with hyphens. */
  private static <E extends Enum<E>> E choose(String option, String given, E[] choices) {
    List<String> names = Stream.of(choices).map(Wording::key).toList();
    int at = names.indexOf(given.toLowerCase(Locale.ROOT).replace('_', '-'));
    if (at < 0) {
      throw new BadInputException(option + ": " + Wording.unknown(given, names) + ".");
    }
    return choices[at];
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new BadInputException(
          "--zone: expected a zone such as America/Chicago or +08:00, but found "
              + Wording.quote(name)
              + ".",
          e);
    }
  }

  static int positive(String option, int count) {
    if (count < 1) {
      throw new BadInputException(
          option + ": expected a whole number from 1 up, but found " + count + ".");
    }
    return count;
  }
}
