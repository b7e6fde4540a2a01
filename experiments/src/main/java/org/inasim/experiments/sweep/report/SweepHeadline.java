package org.inasim.experiments.sweep.report;

import static org.inasim.model.metrics.ResultKey.COMPRESSION_RATIO;
import static org.inasim.model.metrics.ResultKey.JCT_SAVING;
import static org.inasim.model.metrics.ResultKey.SCORE;
import static org.inasim.model.metrics.ResultKey.SLOWDOWN;
import static org.inasim.model.metrics.ResultKey.STARTED_JOBS;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.inasim.experiments.report.EarlierResults;
import org.inasim.experiments.report.Metric;
import org.inasim.experiments.report.ResultGroups;
import org.inasim.experiments.report.Table;
import org.inasim.experiments.report.TableBuilder;
import org.inasim.experiments.sweep.results.SweepResults;
import org.inasim.experiments.sweep.store.Manifest;
import org.inasim.experiments.sweep.store.Run;

/** What any sweep says first, on its page and on the console: which points are fastest. */
public final class SweepHeadline {
  private static final int MOST_BLOCKS = 4;
  private static final int MOST_MEASURES = 3;

  private SweepHeadline() {}

  /** The result by which points are ranked, unless the folder is too old to have it. */
  static Optional<Metric> ranking(SweepResults results) {
    return Optional.of(ResultGroups.ranking(results.anyUnfinished()))
        .filter(results::has)
        .map(Metric::of);
  }

  /** Ranks the points block by block, since blocks need not do the same work. */
  public static String answer(SweepResults results) {
    Optional<Metric> ranking = ranking(results);
    if (ranking.isEmpty()) {
      return "Runs stopped with jobs unfinished, and have no times for a step to compare.";
    }
    List<String> sentences = new ArrayList<>();
    if (results.anyUnfinished()) {
      sentences.add("Runs stopped with jobs unfinished.");
    }
    List<Slice> blocks = Slice.blocks(results.manifest());
    for (Slice block : blocks.stream().limit(MOST_BLOCKS).toList()) {
      String opening =
          block.block().isEmpty() ? "The " : "In the block " + block.block() + ", the ";
      sentences.add(
          results.anyUnfinished() && startedOtherJobs(results, block.points())
              ? opening
                  + "points"
                  + ResultGroups.DIFFERENT_JOBS
                  + " "
                  + new Ranking(results, Metric.of(STARTED_JOBS), block.points())
                      .highestFirst("The number of jobs started")
              : new Ranking(results, ranking.get(), block.points())
                  .lowestFirst(opening + ranking.get().noun()));
    }

    List<Manifest.Point> points = results.manifest().points();
    Ranking saved = new Ranking(results, Metric.of(JCT_SAVING), points);
    // On shared links, an earlier version's saving also counted other jobs' traffic.
    if (!saved.isEmpty()
        && !(EarlierResults.are(results::has) && points.stream().anyMatch(results::sharesLinks))) {
      sentences.add(
          "Net of coordination, aggregation saves "
              + saved.range()
              + " of the JCT, weighted by hosts"
              + (saved.range().startsWith("-") ? " (below 0 is a loss)." : "."));
    }
    Ranking ratios = new Ranking(results, Metric.of(COMPRESSION_RATIO), points);
    if (results.compresses(points) && !ratios.isEmpty()) {
      sentences.add(
          "Gradients are compressed by a mean ratio of "
              + ratios.range()
              + ". "
              + ResultGroups.COMPRESSION_NOTE);
    }
    return String.join(" ", sentences);
  }

  private static boolean startedOtherJobs(SweepResults results, List<Manifest.Point> points) {
    return IntStream.range(0, Manifest.mostReplications(points))
        .mapToObj(
            replication ->
                points.stream()
                    .mapToDouble(point -> results.value(new Run(point, replication), STARTED_JOBS)))
        .anyMatch(ResultGroups::startedDifferentJobs);
  }

  /** A row for each point, for the console, with the results that most sweeps are run for. */
  static Table table(SweepResults results) {
    List<Manifest.Point> points = results.manifest().points();
    List<Metric> more = new ArrayList<>(List.of(Metric.of(JCT_SAVING), Metric.of(SCORE)));
    if (points.stream().anyMatch(results::sharesLinks)) {
      more.add(Metric.of(SLOWDOWN));
    }
    results.measureKeys(points).stream()
        .limit(MOST_MEASURES)
        .map(Metric::ofMeasure)
        .forEach(more::add);
    return table(results, ranking(results).stream().toList(), more);
  }

  /** The same with these results, of which the {@code compared} also have their differences. */
  static Table table(SweepResults results, List<Metric> compared, List<Metric> more) {
    Manifest manifest = results.manifest();
    List<Manifest.Point> points = manifest.points();
    TableBuilder<Manifest.Point> table = new TableBuilder<>(points);
    manifest.axisNames().forEach(axis -> table.addText(axis, point -> manifest.label(point, axis)));
    for (Metric metric : compared) {
      PointMetric.of(results, metric, false, points).addTo(table);
      if (!manifest.baseline().isEmpty()) {
        PointMetric.of(results, metric, true, points).addTo(table);
      }
    }
    if (results.anyUnfinished()
        && results.has(STARTED_JOBS)
        && !compared.contains(Metric.of(STARTED_JOBS))) {
      PointMetric.of(results, Metric.of(STARTED_JOBS), false, points).addTo(table);
    }
    if (results.compresses(points)
        && Stream.concat(compared.stream(), more.stream())
            .noneMatch(Metric.of(COMPRESSION_RATIO)::equals)) {
      PointMetric.of(results, Metric.of(COMPRESSION_RATIO), false, points).addTo(table);
    }
    more.forEach(metric -> PointMetric.of(results, metric, false, points).addTo(table));
    return table.build("points", "");
  }
}
