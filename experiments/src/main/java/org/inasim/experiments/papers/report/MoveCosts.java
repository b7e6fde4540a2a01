package org.inasim.experiments.papers.report;

import static org.inasim.model.metrics.ResultKey.FREE_FRAGMENTS;
import static org.inasim.model.metrics.ResultKey.JCT_NS;
import static org.inasim.model.metrics.ResultKey.JOB_FRAGMENTS;
import static org.inasim.model.metrics.ResultKey.QUEUE_MEAN_NS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.inasim.experiments.report.Axis;
import org.inasim.experiments.report.Column;
import org.inasim.experiments.report.Estimate;
import org.inasim.experiments.report.Figure;
import org.inasim.experiments.report.Metric;
import org.inasim.experiments.report.ReportItem;
import org.inasim.experiments.report.ResultGroups;
import org.inasim.experiments.report.Table;
import org.inasim.experiments.report.TableBuilder;
import org.inasim.experiments.sweep.report.NumericAxis;
import org.inasim.experiments.sweep.store.Manifest;
import org.inasim.model.metrics.ResultKey;

/** What each migration policy gains as the pause of a move grows, and where that stops paying. */
final class MoveCosts implements ExperimentReport {
  private static final String POLICY = "migration.policy";
  private static final String PAUSE = "migration.pause";
  private static final Metric FRAGMENTS = Metric.of(JOB_FRAGMENTS);
  private static final Metric MOVES = Metric.of(ResultKey.MOVES);
  private static final Metric COST = Metric.of(ResultKey.COST);
  private static final Column CUT = Column.decimals("Cut", "%", 1);

  MoveCosts(ReportOptions options) {
    options.requireAxis(POLICY);
    options.requireNumbers(PAUSE);
    options.require(
        options.manifest().points().stream()
            .anyMatch(point -> point.baseline() != Manifest.Point.NO_BASELINE),
        "a sweep.baseline");
  }

  @Override
  public String answer(ExperimentResults results) {
    Metric time = time(results);
    Function<Curve, Estimate> cut = curve -> saving(results, curve.points().get(0), time);
    return curves(results).stream()
        .filter(curve -> cut.apply(curve).isPresent())
        .max(Comparator.comparingDouble(curve -> cut.apply(curve).value()))
        .map(
            best ->
                "At the shortest pause, the greatest cut in %s is %s%%, by %s%s. %s"
                    .formatted(
                        time.noun(),
                        CUT.show(cut.apply(best)),
                        best.policy(),
                        ExperimentResults.inBrackets(best.setting()),
                        firstWithoutCut(results, best, time)
                            .map(pause -> "At a pause of " + pause + " the runs show no cut.")
                            .orElse("It pays at every pause that was tried.")))
        .orElse("No policy that moves jobs has results.");
  }

  @Override
  public List<ReportItem> items(ExperimentResults results) {
    List<ReportItem> items = new ArrayList<>();
    Metric time = time(results);
    Metric queue = results.fitted(QUEUE_MEAN_NS);
    items.add(saved(results, "jct-saved", time));
    items.add(breakEven(results));
    items.add(saved(results, "queue-saved", queue));
    items.add(saved(results, "cost-saved", COST));
    items.add(
        panels(
            results,
            "fragments",
            "The fragments of a job's hosts, averaged over all JCTs.",
            FRAGMENTS.axis(),
            point -> results.mean(point, FRAGMENTS)));
    items.add(
        panels(
            results,
            "moves",
            "How often a job moved, over all jobs.",
            MOVES.axis().including(0),
            point -> results.mean(point, MOVES)));
    items.add(
        results.table(
            "results",
            "Results by point.",
            results.points(),
            List.of(time, queue, FRAGMENTS, Metric.of(FREE_FRAGMENTS), MOVES, COST)));
    return items;
  }

  /** The total JCT, pauses included, or the time for a step if jobs were left unfinished. */
  private static Metric time(ExperimentResults results) {
    ResultKey key = ResultGroups.ranking(results.sweep().anyUnfinished());
    return results.fitted(results.sweep().has(key) ? key : JCT_NS);
  }

  private static String cutIn(Metric metric) {
    return "Cut in " + metric.noun();
  }

  /** The paired difference from the point's baseline, in percent of the baseline's mean. */
  private static Estimate saving(ExperimentResults results, Manifest.Point point, Metric metric) {
    if (point.baseline() == Manifest.Point.NO_BASELINE) {
      return Estimate.of(0);
    }
    Manifest.Point baseline = results.points().get(point.baseline());
    double whole = results.sweep().mean(baseline, metric.key()).mean();
    return whole > 0
        ? results.sweep().difference(baseline, point, metric.key()).times(100 / whole)
        : Estimate.MISSING;
  }

  private static Figure saved(ExperimentResults results, String name, Metric metric) {
    return panels(
        results,
        name,
        cutIn(metric) + " against no moves, on the same jobs.",
        Axis.linear(cutIn(metric), "%"),
        point -> saving(results, point, metric));
  }

  private static Figure panels(
      ExperimentResults results,
      String name,
      String caption,
      Axis y,
      Function<Manifest.Point, Estimate> value) {
    List<Figure.Panel> panels = new ArrayList<>();
    results
        .byOtherAxes(results.points(), POLICY, PAUSE)
        .forEach(
            (setting, points) ->
                panels.add(
                    new Figure.Panel(
                        setting,
                        results.byAxis(points, POLICY).entrySet().stream()
                            .map(
                                policy ->
                                    results.line(policy.getKey(), policy.getValue(), PAUSE, value))
                            .toList())));
    Axis x = results.numeric(PAUSE).axis().labelled("Pause for a move");
    return new Figure.Panels(name, caption + results.intervals(), x, y, panels);
  }

  /** The points of one policy that moves jobs, in one setting, from the shortest pause on. */
  private record Curve(String setting, String policy, List<Manifest.Point> points) {}

  private static List<Curve> curves(ExperimentResults results) {
    List<Manifest.Point> moving =
        results.points().stream().filter(Manifest.Point::hasOtherBaseline).toList();
    NumericAxis pauses = results.numeric(PAUSE);
    Comparator<Manifest.Point> byPause =
        Comparator.comparingDouble(point -> pauses.at(results.label(point, PAUSE)));
    List<Curve> curves = new ArrayList<>();
    results
        .byOtherAxes(moving, POLICY, PAUSE)
        .forEach(
            (setting, points) ->
                results
                    .byAxis(points, POLICY)
                    .forEach(
                        (policy, own) ->
                            curves.add(
                                new Curve(
                                    setting, policy, own.stream().sorted(byPause).toList()))));
    return curves;
  }

  private static Table breakEven(ExperimentResults results) {
    TableBuilder<Curve> table =
        new TableBuilder<>(curves(results))
            .addText("Setting", Curve::setting)
            .addText("Policy", Curve::policy);
    for (Metric metric : List.of(time(results), COST)) {
      table.add(
          Column.decimals(cutIn(metric), CUT.unit(), CUT.digits()),
          curve -> saving(results, curve.points().get(0), metric));
      table.addText(
          "No cut in " + metric.noun() + " shown at",
          curve -> firstWithoutCut(results, curve, metric).orElse(""));
    }
    return table.build(
        "break-even",
        "What moving cuts at the shortest pause, and the first pause at which the cut, or the low end of its interval, is no longer above 0. That is empty if moving pays throughout."
            + results.intervals());
  }

  private static Optional<String> firstWithoutCut(
      ExperimentResults results, Curve curve, Metric metric) {
    return curve.points().stream()
        .filter(
            point -> {
              Estimate saved = saving(results, point, metric);
              return !((saved.hasInterval() ? saved.low() : saved.value()) > 0);
            })
        .map(point -> results.label(point, PAUSE))
        .findFirst();
  }
}
