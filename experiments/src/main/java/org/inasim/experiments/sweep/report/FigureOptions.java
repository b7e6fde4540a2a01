package org.inasim.experiments.sweep.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inasim.experiments.input.Decimals;
import org.inasim.experiments.report.Axis;
import org.inasim.experiments.settings.Amount;
import org.inasim.experiments.settings.Setting;
import org.inasim.experiments.sweep.results.ResultCatalog;
import org.inasim.experiments.sweep.store.Manifest;

/**
 * How a file wants a figure drawn. Ranges are in the units that files hold.
 *
 * @param xLabel empty for the usual one, and likewise the result's label
 * @param width in points, or 0 for the usual one, and likewise the height
 */
record FigureOptions(
    Chart.Kind kind,
    Optional<String> x,
    Optional<Boolean> logarithmicX,
    String xLabel,
    Axis.Bounds xRange,
    Y y,
    boolean shareY,
    int width,
    int height) {
  /** The options of the result's axis. */
  record Y(String label, boolean logarithmic, Axis.Bounds range) {
    static final Y USUAL = new Y("", false, Axis.Bounds.NONE);
  }

  static final FigureOptions USUAL =
      new FigureOptions(
          Chart.Kind.AUTO,
          Optional.empty(),
          Optional.empty(),
          "",
          Axis.Bounds.NONE,
          Y.USUAL,
          true,
          0,
          0);

  static final List<String> KEYS =
      List.of(
          "x", "kind", "scale", "x-label", "x-range", "y-scale", "y-label", "y-range", "share-y",
          "width", "height");

  private static final Pattern LENGTH =
      Pattern.compile("(" + Decimals.SYNTAX + ")\\h*(pt|mm|cm|in)");
  private static final Map<String, Double> POINTS =
      Map.of("pt", 1.0, "mm", 72 / 25.4, "cm", 72 / 2.54, "in", 72.0);

  /** Reads the options of a figure of this result, and checks them against its points. */
  static FigureOptions read(
      Setting block, String result, ResultCatalog results, List<Slice> slices) {
    Optional<String> x =
        block
            .find("x")
            .map(
                own ->
                    own.oneOf(
                        slices.get(0).manifest().axisNames().stream()
                            .filter(axis -> !axis.equals(Manifest.BLOCK))
                            .toList()));
    List<Slice> drawn =
        slices.stream().filter(slice -> x.map(slice.axes()::contains).orElse(true)).toList();
    if (drawn.isEmpty()) {
      throw block.get("x").error("none of the figure's points has this axis");
    }
    Chart.Kind kind =
        block.find("kind").map(own -> own.choice(Chart.Kind.class)).orElse(Chart.Kind.AUTO);
    Axis.Bounds xRange = Axis.Bounds.NONE;
    for (Slice slice : drawn) {
      Optional<String> numeric =
          x.or(() -> Chart.bestX(slice)).filter(axis -> slice.numeric(axis).isPresent());
      if (kind == Chart.Kind.LINES && numeric.isEmpty()) {
        throw block.get("kind").error("lines need an x axis of numbers. Use bars");
      }
      if (block.find("x-range").isPresent()) {
        xRange = xRange(block.get("x-range"), slice, numeric);
      }
    }
    boolean logarithmicY = block.find("y-scale").map(FigureOptions::isLogarithmic).orElse(false);
    Axis.Bounds yRange =
        block
            .find("y-range")
            .map(range -> bounds(range, end -> results.value(end, result)))
            .orElse(Axis.Bounds.NONE);
    if (logarithmicY
        && (yRange.high() <= 0 || (Double.isFinite(yRange.low()) && yRange.low() <= 0))) {
      throw block.get("y-range").error("a logarithmic axis has no values at or below 0");
    }
    return new FigureOptions(
        kind,
        x,
        block.find("scale").map(FigureOptions::isLogarithmic),
        label(block, "x-label"),
        xRange,
        new Y(label(block, "y-label"), logarithmicY, yRange),
        block.find("share-y").map(Setting::flag).orElse(true),
        block.find("width").map(FigureOptions::points).orElse(0),
        block.find("height").map(FigureOptions::points).orElse(0));
  }

  private static Axis.Bounds xRange(Setting range, Slice slice, Optional<String> numeric) {
    String axis =
        numeric.orElseThrow(
            () -> range.error("this needs an x axis of numbers. Choose names with where"));
    Amount example = Amount.parse(slice.labels(axis).get(0)).orElseThrow();
    Axis.Bounds bounds = bounds(range, end -> example.readAnother(end, axis).value().doubleValue());
    if (slice.within(axis, bounds).points().isEmpty()) {
      throw range.error("no value of " + axis + " is in this range");
    }
    return bounds;
  }

  private static Axis.Bounds bounds(Setting range, ToDoubleFunction<Setting> value) {
    List<Setting> ends = range.isList() ? range.list() : List.of();
    if (ends.size() != 2) {
      throw range.expected("two ends, as in [0, 1], or null for one that follows the data");
    }
    Axis.Bounds bounds =
        new Axis.Bounds(
            ends.get(0).isSet() ? value.applyAsDouble(ends.get(0)) : Axis.Bounds.NONE.low(),
            ends.get(1).isSet() ? value.applyAsDouble(ends.get(1)) : Axis.Bounds.NONE.high());
    if (bounds.low() >= bounds.high()) {
      throw ends.get(1).expected("more than the first end");
    }
    return bounds;
  }

  private static boolean isLogarithmic(Setting scale) {
    return scale.oneOf(List.of("linear", "log")).equals("log");
  }

  private static String label(Setting block, String name) {
    return block.find(name).map(label -> label.text("a label")).orElse("");
  }

  private static int points(Setting length) {
    String expected = "a length from 1 in to 40 in, in pt, mm, cm or in";
    Matcher form = LENGTH.matcher(length.text(expected).strip());
    double points =
        form.matches()
            ? Double.parseDouble(form.group(1)) * requireNonNull(POINTS.get(form.group(2)))
            : 0;
    if (points < 72 || points > 40 * 72) {
      throw length.expected(expected);
    }
    // Rounded down, so that it never sticks out of a column of that width.
    return (int) (points + 1e-6);
  }

  /** The same for another result than the one that the y options were written for. */
  FigureOptions withUsualY() {
    return new FigureOptions(kind, x, logarithmicX, xLabel, xRange, Y.USUAL, shareY, width, height);
  }
}
