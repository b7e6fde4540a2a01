package org.inasim.experiments.sweep.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.inasim.experiments.plugins.PluginFile;

/**
 * What a sweep consists of, stored as {@code sweep.json}. With the stored runs, it is all that the
 * tables and the report are made from.
 *
 * @param id equal for sweeps whose tables are equal, on whatever machine they were planned
 * @param command the command that runs the sweep
 * @param settings the sweep file with the defaults, for people to read
 * @param replications how many every point has at least
 * @param baseline what differences are taken from, in words, or empty
 * @param report the {@code sweep.report} block, as HOCON
 */
public record Manifest(
    int formatVersion,
    String id,
    String title,
    String command,
    String settings,
    String modelRevision,
    List<PluginFile> plugins,
    int replications,
    Precision precision,
    Find find,
    boolean keepJobs,
    String baseline,
    String report,
    List<String> notes,
    List<String> resultKeys,
    List<Axis> axes,
    List<Point> points) {
  /** The version of a folder's layout, of this record and of stored runs. */
  public static final int FORMAT_VERSION = 1;

  /** The axis that names a point's block, in a sweep that has blocks. */
  public static final String BLOCK = "block";

  /**
   * A column of labels.
   *
   * @param leader the first of the axes that move together with this one, or else its own name
   */
  public record Axis(String name, String leader, boolean logarithmic, List<String> labels) {}

  /**
   * One combination of the axes' values.
   *
   * @param labels one for each axis of the sweep, empty where the point's block lacks the axis
   * @param values what each label stands for, or none in a folder of the first release
   * @param digest covers all that its results depend on, but the seed
   * @param baseline the number of the point that it is compared with, or {@link #NO_BASELINE}
   * @param nudged whether its replications after the first get a skew of the jobs' starts
   */
  public record Point(
      int number,
      List<String> labels,
      List<String> values,
      String digest,
      long seed,
      int baseline,
      boolean nudged,
      int replications) {
    public static final int NO_BASELINE = -1;

    /** Whether it is compared with another point. */
    public boolean hasOtherBaseline() {
      return baseline != NO_BASELINE && baseline != number;
    }

    public Point replicated(int times) {
      return new Point(number, labels, values, digest, seed, baseline, nudged, times);
    }
  }

  /** The same sweep, with the replications that its points turned out to need. */
  public Manifest with(List<Point> replicated) {
    return new Manifest(
        formatVersion,
        id,
        title,
        command,
        settings,
        modelRevision,
        plugins,
        replications,
        precision,
        find,
        keepJobs,
        baseline,
        report,
        notes,
        resultKeys,
        axes,
        replicated);
  }

  /** Whether the results of some runs decide which others there are. */
  public boolean adapts() {
    return find.asks() || precision.asks();
  }

  /** A point's baseline, with as many replications as the point. */
  public Optional<Point> baselineOf(Point point) {
    return point.baseline() == Point.NO_BASELINE
        ? Optional.empty()
        : Optional.of(points.get(point.baseline()).replicated(point.replications()));
  }

  /** The points that a search starts with: this one at each value of the searched axis. */
  public List<Point> scan(Point point) {
    int size = find.asks() ? axis(find.axis()).labels().size() : 1;
    int first = point.number() - point.number() % size;
    return points.subList(first, first + size).stream()
        .map(other -> other.replicated(point.replications()))
        .toList();
  }

  /** A point at any other value of the searched axis. It has the number of the last of its scan. */
  public Point at(Point point, String value) {
    List<Point> scan = scan(point);
    Point last = scan.get(scan.size() - 1);
    List<String> labels = new ArrayList<>(last.labels());
    List<String> values = new ArrayList<>(last.values());
    labels.set(indexOf(find.axis()), value);
    values.set(indexOf(find.axis()), value);
    // Reports and merges cannot compose settings. The scan's digests and the value stand for them.
    String digest =
        Run.digest(Stream.concat(scan.stream().map(Point::digest), Stream.of(value)).toList());
    return new Point(
        last.number(),
        labels,
        values,
        digest,
        last.seed(),
        last.baseline(),
        last.nudged(),
        last.replications());
  }

  /** The points that have a result. Those of a crossing lack the searched axis. */
  public List<Point> pointsOf(String result) {
    if (!result.equals(Find.FOUND)) {
      return points;
    }
    String first = axis(find.axis()).labels().get(0);
    return points.stream()
        .filter(point -> label(point, find.axis()).equals(first))
        .map(point -> at(point, ""))
        .toList();
  }

  public List<Run> runs(Point point) {
    return IntStream.range(0, point.replications())
        .mapToObj(number -> new Run(point, number))
        .toList();
  }

  /** The runs of every point, in order. Searches add others. */
  public List<Run> runs() {
    return points.stream().flatMap(point -> runs(point).stream()).toList();
  }

  public List<String> axisNames() {
    return axes.stream().map(Axis::name).toList();
  }

  public Axis axis(String name) {
    return axes.get(indexOf(name));
  }

  /** A point's label on an axis, or empty text if its block lacks the axis. */
  public String label(Point point, String axis) {
    return point.labels().get(indexOf(axis));
  }

  private int indexOf(String axis) {
    for (int i = 0; i < axes.size(); i++) {
      if (axes.get(i).name().equals(axis)) {
        return i;
      }
    }
    throw new IllegalArgumentException("the sweep has no axis " + axis);
  }

  /** A point's labels in words. */
  public String describe(Point point) {
    return describe(axisNames(), point.labels());
  }

  public static String describe(List<String> axes, List<String> labels) {
    return IntStream.range(0, axes.size())
        .filter(i -> !labels.get(i).isEmpty())
        .mapToObj(i -> axes.get(i) + " = " + labels.get(i).replaceAll("\\p{Cc}", "?"))
        .collect(Collectors.joining(", "));
  }

  public static int mostReplications(List<Point> points) {
    return points.stream().mapToInt(Point::replications).max().orElseThrow();
  }
}
