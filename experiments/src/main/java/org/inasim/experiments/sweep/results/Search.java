package org.inasim.experiments.sweep.results;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.inasim.experiments.settings.Amount;
import org.inasim.experiments.sweep.store.Find;
import org.inasim.experiments.sweep.store.Manifest;
import org.inasim.experiments.sweep.store.Run;

/**
 * One replication's search for a crossing, replayed from the stored runs as far as they go. It
 * picks two neighbours of the scan, bisects between them, and interpolates between the last two.
 */
public final class Search {
  /** How many values the scan has, if the setting has so many. */
  public static final int SCAN = 6;

  /** The runs of one search, with those that it asks of the baseline after the scan. */
  public static final int MOST_RUNS = 12;

  /**
   * Where the result meets the target.
   *
   * @param bracket the distance between the two values that it was interpolated from
   * @param falls whether the result goes down there as the setting grows
   * @param oneOfSeveral whether the scan shows other crossings too
   */
  public record Crossing(double value, double bracket, boolean falls, boolean oneOfSeveral) {}

  /** A value of the setting, and the result there less the target. */
  private record Trial(String value, double gap) {
    int side() {
      return (int) Math.signum(gap);
    }

    double at() {
      return Amount.parse(value).orElseThrow().value().doubleValue();
    }
  }

  private final SweepResults results;
  private final Manifest manifest;
  private final Find find;
  private final int replication;
  private final List<Run> further = new ArrayList<>();
  private final Optional<Crossing> crossing;
  private int startingSide;
  private boolean lacksRuns;
  private boolean metUndefined;

  Search(SweepResults results, Manifest.Point point, int replication) {
    this.results = results;
    this.replication = replication;
    manifest = results.manifest();
    find = manifest.find();
    crossing = hasTarget(manifest, point) ? search(point) : Optional.empty();
  }

  /** Whether there is anything to cross. A baseline does not cross itself. */
  public static boolean hasTarget(Manifest manifest, Manifest.Point point) {
    return !manifest.find().againstBaseline() || point.hasOtherBaseline();
  }

  private Optional<Crossing> search(Manifest.Point point) {
    List<Manifest.Point> points = manifest.scan(point);
    List<Trial> scan = points.stream().flatMap(one -> trial(runsAt(one)).stream()).toList();
    startingSide = scan.isEmpty() ? 0 : scan.get(0).side();
    List<Integer> changes =
        IntStream.range(1, scan.size())
            .filter(i -> scan.get(i - 1).side() != scan.get(i).side())
            .boxed()
            .toList();
    if (lacksRuns || changes.isEmpty()) {
      return Optional.empty();
    }
    int chosen =
        Collections.min(changes, Comparator.comparingDouble(change -> misfit(scan, change)));
    Trial low = scan.get(chosen - 1);
    Trial high = scan.get(chosen);
    for (int left = (MOST_RUNS - points.size()) / (find.againstBaseline() ? 2 : 1);
        left > 0;
        left--) {
      Optional<Trial> middle =
          find.span().middle(low.value, high.value).flatMap(value -> tryFurther(point, value));
      if (middle.isEmpty()) {
        break;
      } else if (middle.get().side() == low.side()) {
        low = middle.get();
      } else {
        high = middle.get();
      }
    }
    double bracket = high.at() - low.at();
    boolean several = changes.stream().map(change -> falls(scan, change)).distinct().count() > 1;
    return lacksRuns
        ? Optional.empty()
        : Optional.of(
            new Crossing(
                low.at() + bracket * low.gap / (low.gap - high.gap),
                bracket,
                falls(scan, chosen),
                several));
  }

  private static boolean falls(List<Trial> scan, int change) {
    return scan.get(change).gap < scan.get(change - 1).gap;
  }

  /**
   * How much of the scan lies on the wrong side of the target, if this change of side is the only
   * one. A dip by chance leaves much there, and the crossing of the trend little.
   */
  private static double misfit(List<Trial> scan, int change) {
    double misfit = 0;
    for (int i = 0; i < scan.size(); i++) {
      boolean shouldBeAbove = (i < change) == falls(scan, change);
      misfit += Math.max(0, shouldBeAbove ? -scan.get(i).gap : scan.get(i).gap);
    }
    return misfit;
  }

  private List<Run> runsAt(Manifest.Point point) {
    return Stream.concat(
            Stream.of(point),
            manifest.baselineOf(point).filter(unused -> find.againstBaseline()).stream())
        .map(one -> new Run(one, replication))
        .toList();
  }

  private Optional<Trial> tryFurther(Manifest.Point point, String value) {
    List<Run> runs =
        runsAt(point).stream()
            .map(run -> new Run(manifest.at(run.point(), value), replication))
            .toList();
    further.addAll(runs);
    return trial(runs);
  }

  /** The trial of a point's run and perhaps its baseline's, if the result is defined in them. */
  private Optional<Trial> trial(List<Run> runs) {
    if (runs.stream().anyMatch(run -> results.measures(run).isEmpty())) {
      lacksRuns = true;
      return Optional.empty();
    }
    double target =
        find.againstBaseline() ? results.value(runs.get(1), find.result()) : find.target();
    double gap = results.value(runs.get(0), find.result()) - target;
    metUndefined |= Double.isNaN(gap);
    return Double.isNaN(gap)
        ? Optional.empty()
        : Optional.of(new Trial(manifest.label(runs.get(0).point(), find.axis()), gap));
  }

  /** Its runs after the scan, up to the first that is not stored. */
  List<Run> further() {
    return further;
  }

  public Optional<Crossing> crossing() {
    return crossing;
  }

  /** 1 if the result starts above the target, -1 if below, and 0 if it is equal or undefined. */
  public int startingSide() {
    return startingSide;
  }

  /** Whether it stopped at a run that failed or has not run. */
  public boolean lacksRuns() {
    return lacksRuns;
  }

  /** Whether the result was undefined at any of its values. */
  public boolean metUndefined() {
    return metUndefined;
  }
}
