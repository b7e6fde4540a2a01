package org.inasim.experiments.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * A line of the table.
 *
 * @param figure words the timings of the works, which come in the same order
 */
record Row(String label, List<Work> works, Function<List<Timing>, String> figure) {
  static Row of(String label, Work work, Function<Timing, String> figure) {
    return new Row(label, List.of(work), times -> figure.apply(times.get(0)));
  }

  static Row time(String label, Work work) {
    return of(label, work, Row::seconds);
  }

  static Row timeAndMemory(String label, Work work) {
    return of(label, work, timing -> seconds(timing) + memory(timing));
  }

  static Row speedUp(String label, Work fast, Work slow) {
    return new Row(
        label,
        List.of(fast, slow),
        times -> against(times.get(1).seconds() / times.get(0).seconds(), times));
  }

  static Row growth(String label, Work small, Work large) {
    return new Row(
        label,
        List.of(large, small),
        times -> against(times.get(0).seconds() / times.get(1).seconds(), times));
  }

  private static String against(double ratio, List<Timing> times) {
    return text("%.2fx: %s against %s", ratio, seconds(times.get(0)), seconds(times.get(1)));
  }

  static String seconds(Timing timing) {
    return text(timing.seconds() < 10 ? "%.2f s" : "%.1f s", timing.seconds());
  }

  static String memory(Timing timing) {
    return Double.isNaN(timing.peakMegabytes())
        ? ""
        : text(", %.0f MB resident", timing.peakMegabytes());
  }

  static String rate(Timing run) {
    return text("%.2f million messages a CPU second, ", run.millionMessagesPerCpuSecond())
        + seconds(run);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  static String text(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
