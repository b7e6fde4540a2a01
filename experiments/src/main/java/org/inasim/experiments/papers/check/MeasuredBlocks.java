package org.inasim.experiments.papers.check;

import com.typesafe.config.ConfigUtil;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.inasim.experiments.report.Digits;

/** Measured times, written as the blocks of a sweep. */
final class MeasuredBlocks {
  static final int GPUS = 8;

  static final String B200 = preset("dgx-b200");

  /**
   * A measured time, with what to set for it. {@code x} is its place on its block's numeric axis,
   * if there is one.
   */
  record Case(String name, String x, String settings, double nanos) {}

  record Block(String name, String axis, String cluster) {}

  private final Map<Block, List<Case>> blocks = new LinkedHashMap<>();

  static String preset(String name) {
    return "include \"presets/" + name + ".conf\"";
  }

  void add(Block block, Case one) {
    blocks.computeIfAbsent(block, unused -> new ArrayList<>()).add(one);
  }

  boolean isEmpty() {
    return blocks.isEmpty();
  }

  String assignment() {
    return blocks.entrySet().stream()
        .map(entry -> block(entry.getKey(), entry.getValue()))
        .collect(Collectors.joining("\n", "sweep.blocks=[", "]"));
  }

  private static String block(Block block, List<Case> cases) {
    String bundles =
        list(
            cases,
            one ->
                "{ label = "
                    + ConfigUtil.quoteString(one.name())
                    + ", set { "
                    + one.settings()
                    + " } }");
    String x =
        block.axis().isEmpty()
            ? ""
            : "{ name = %s, key = vars.x, values = %s }"
                .formatted(block.axis(), list(cases, Case::x));
    String measured = list(cases, one -> Digits.significant(one.nanos() / 1e6, 6) + " ms");
    return """
        { name = "%s", set { %s }, axes = [{ together = [
          { name = case, bundles = %s }
          %s
          { name = measured, key = vars.measured, values = %s }
        ] }] }"""
        .formatted(block.name(), block.cluster(), bundles, x, measured);
  }

  private static String list(List<Case> cases, Function<Case, String> item) {
    return cases.stream().map(item).collect(Collectors.joining(", ", "[", "]"));
  }
}
