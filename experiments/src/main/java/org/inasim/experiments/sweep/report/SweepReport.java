package org.inasim.experiments.sweep.report;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.output.Numbers;
import org.inasim.experiments.output.Shell;
import org.inasim.experiments.report.DisplayUnit;
import org.inasim.experiments.report.EarlierResults;
import org.inasim.experiments.report.Metric;
import org.inasim.experiments.report.Report;
import org.inasim.experiments.report.ReportSource;
import org.inasim.experiments.report.Table;
import org.inasim.experiments.report.write.TextTable;
import org.inasim.experiments.settings.Setting;
import org.inasim.experiments.settings.SettingsReader;
import org.inasim.experiments.sweep.probe.Probes;
import org.inasim.experiments.sweep.results.ResultCatalog;
import org.inasim.experiments.sweep.results.Search;
import org.inasim.experiments.sweep.results.SweepResults;
import org.inasim.experiments.sweep.store.Find;
import org.inasim.experiments.sweep.store.Manifest;
import org.inasim.experiments.sweep.store.Precision;
import org.inasim.experiments.sweep.store.SweepFolder;

/** The report of a sweep: what was run, and then what its builder makes of the results. */
public final class SweepReport implements ReportSource {
  private static final int MOST_LABELS = 12;
  private static final int MOST_PRINTED = 40;

  private final Map<String, ReportBuilder.Factory> builders;
  private final Probes probes;

  public SweepReport(Map<String, ReportBuilder.Factory> builders, Probes probes) {
    this.probes = probes;
    this.builders = builders;
  }

  /** Refuses a {@code sweep.report} block that the page or the console could not follow. */
  public void check(Setting report, Manifest manifest) {
    builder(report, manifest);
    StandardReport.results(report, manifest, ResultCatalog.of(manifest, probes));
  }

  private ReportBuilder builder(Setting report, Manifest manifest) {
    report.allowOnly(defaults().names());
    return report.get("builder").choice(builders).create(report, manifest, probes);
  }

  @Override
  public boolean recognizes(Path folder) {
    return new SweepFolder(folder).has(SweepFolder.MANIFEST);
  }

  @Override
  public Report read(Path path) {
    return read(path, unheard -> {});
  }

  @Override
  public Report read(Path path, Consumer<String> warnings) {
    SweepFolder folder = new SweepFolder(path);
    SweepResults results = SweepResults.of(folder, folder.manifest());
    int missing = results.missing();
    if (missing > 0) {
      String lack =
          path
              + " lacks "
              + Numbers.grouped(missing)
              + " of the sweep's "
              + Numbers.grouped(results.runs().size())
              + (results.manifest().adapts() ? " runs so far" : " runs")
              + ". Finish it with: "
              + results.manifest().command()
              + " "
              + Shell.command(List.of("--out", path.toString()));
      if (results.isEmpty() || !folder.has(SweepFolder.SUMMARY)) {
        throw new BadInputException(lack);
      }
      warnings.accept(lack);
    }
    return of(results);
  }

  public Report of(SweepResults results) {
    Manifest manifest = results.manifest();
    ReportBuilder builder = builder(options(manifest), manifest);
    Optional<Crossings> crossings = crossings(results);
    List<Report.Section> sections = new ArrayList<>();
    crossings.ifPresent(
        found -> sections.add(new Report.Section("Crossings", "", List.of(found.table()))));
    sections.addAll(builder.sections(results));
    String answer = crossings.map(Crossings::answer).orElseGet(() -> builder.answer(results));
    return new Report(
        manifest.title(),
        builder.isExact() ? answer : qualified(answer, results),
        facts(results),
        manifest.settings(),
        manifest.command(),
        notes(results),
        sections);
  }

  /** The answer and the tables for a terminal. */
  public List<String> printed(SweepResults results) {
    Manifest manifest = results.manifest();
    Optional<Crossings> crossings = crossings(results);
    List<Table> tables = new ArrayList<>();
    crossings.ifPresent(found -> tables.add(found.table()));
    Setting options = options(manifest);
    if (manifest.points().size() <= MOST_PRINTED) {
      if (!options.get("results").value().equals(defaults().get("results").value())) {
        ResultCatalog catalog = ResultCatalog.of(manifest, probes);
        List<Metric> chosen =
            StandardReport.results(options, manifest, catalog).stream()
                .map(catalog::metric)
                .toList();
        tables.add(SweepHeadline.table(results, chosen, List.of()));
      } else if (crossings.isEmpty()) {
        tables.add(SweepHeadline.table(results));
      }
    }
    String answer = crossings.map(Crossings::answer).orElseGet(() -> SweepHeadline.answer(results));
    return Stream.concat(
            Stream.of(TextTable.paragraph(qualified(answer, results))),
            tables.stream().filter(table -> table.rows().size() <= MOST_PRINTED).map(TextTable::of))
        .toList();
  }

  private Optional<Crossings> crossings(SweepResults results) {
    return results.manifest().find().asks()
        ? Optional.of(new Crossings(results, ResultCatalog.of(results.manifest(), probes)))
        : Optional.empty();
  }

  private static Setting options(Manifest manifest) {
    return Setting.root(
        ConfigFactory.parseString(
            manifest.report(),
            ConfigParseOptions.defaults().setOriginDescription(SweepFolder.MANIFEST)));
  }

  private static Setting defaults() {
    return Setting.root(SettingsReader.sweepReference()).get("sweep").get("report");
  }

  private static List<Report.Fact> facts(SweepResults results) {
    Manifest manifest = results.manifest();
    List<Report.Fact> facts = new ArrayList<>();
    facts.add(new Report.Fact("Runs", size(results)));
    for (Manifest.Axis axis : manifest.axes()) {
      List<String> labels = axis.labels();
      facts.add(
          new Report.Fact(
              axis.name(),
              labels.size() <= MOST_LABELS
                  ? String.join(", ", labels)
                  : Numbers.grouped(labels.size())
                      + " values, from "
                      + labels.get(0)
                      + " to "
                      + labels.get(labels.size() - 1)));
    }
    if (!manifest.baseline().isEmpty()) {
      facts.add(new Report.Fact("Baseline", manifest.baseline()));
    }
    facts.add(new Report.Fact("Model revision", manifest.modelRevision()));
    return facts;
  }

  /** The numbers of runs, points and replications in words, before the results are known. */
  public static String size(Manifest manifest) {
    int most = Math.max(manifest.replications(), manifest.precision().most());
    long runs =
        (long) most
            * (manifest.find().asks()
                ? Search.MOST_RUNS * manifest.pointsOf(Find.FOUND).size()
                : manifest.points().size());
    return (manifest.adapts() ? "at most " : "") + size(manifest, runs, most);
  }

  public static String size(SweepResults results) {
    return size(
        results.manifest(),
        results.runs().size(),
        Manifest.mostReplications(results.manifest().points()));
  }

  private static String size(Manifest manifest, long runs, int mostReplications) {
    Find find = manifest.find();
    return Numbers.count(runs, "run")
        + ": "
        + Numbers.count(
            (find.asks() ? manifest.pointsOf(Find.FOUND) : manifest.points()).size(), "point")
        + " with "
        + replications(manifest, mostReplications)
        + (find.asks() ? ", each a search along " + find.axis() : "");
  }

  private static String replications(Manifest manifest, int most) {
    int least =
        manifest.points().stream().mapToInt(Manifest.Point::replications).min().orElseThrow();
    return (least < most ? Numbers.grouped(least) + " to " : "")
        + Numbers.count(most, "replication");
  }

  /** An answer, with what the replications allow it to claim. */
  private String qualified(String answer, SweepResults results) {
    Manifest manifest = results.manifest();
    return answer
        + (manifest.replications() > 1
            ? intervals(manifest) + precision(results)
            : " Each point ran once, so a difference may be chance: set sweep.replications for intervals.");
  }

  /** A sentence on whether the precision was reached, if the sweep names one. */
  private String precision(SweepResults results) {
    Precision asked = results.manifest().precision();
    if (!asked.asks()) {
      return "";
    }
    Metric metric =
        ResultCatalog.of(results.manifest(), probes)
            .metric(asked.result())
            .fittedTo(DoubleStream.of(asked.halfWidth()));
    String interval =
        " The interval of %s“%s” is "
            .formatted(asked.difference() ? "the difference in " : "", metric.label());
    String width =
        "± "
            + (asked.relative()
                ? DisplayUnit.PERCENT.show(asked.halfWidth()) + " of its mean"
                : metric.unit().show(asked.halfWidth()));
    List<Manifest.Point> points = Crossings.pointsThatCanHave(results.manifest(), asked.result());
    long wider = points.stream().filter(point -> results.imprecision(point) > 1).count();
    long undefined = points.stream().filter(point -> results.judged(point).count() == 0).count();
    if (wider > 0) {
      return interval
          + "still wider than %s at %s of %s, with a cap of %s."
              .formatted(
                  width,
                  Numbers.grouped(wider),
                  Numbers.count(points.size(), "point"),
                  Numbers.count(asked.most(), "replication"));
    }
    return interval
        + (undefined == points.size()
            ? "undefined at every point."
            : "within "
                + width
                + (undefined == 0 ? " at every point." : " wherever it is defined."));
  }

  /** A sentence on the intervals, if there are any. */
  public static String intervals(Manifest manifest) {
    return means(manifest, true);
  }

  /** A sentence on the replications, if there are several. */
  static String means(Manifest manifest, boolean withIntervals) {
    return manifest.replications() == 1
        ? ""
        : " Means of "
            + replications(manifest, Manifest.mostReplications(manifest.points()))
            + (withIntervals ? ", with 95% intervals." : ".");
  }

  private static List<String> notes(SweepResults results) {
    Manifest manifest = results.manifest();
    List<String> notes = new ArrayList<>(manifest.notes());
    int missing = results.missing();
    if (missing > 0) {
      notes.add(
          Numbers.count(missing, "run")
              + " failed or could not be read. The means are those of the other runs.");
    }
    if (EarlierResults.are(results::has)) {
      notes.add(EarlierResults.NOTE);
    }
    return notes;
  }
}
