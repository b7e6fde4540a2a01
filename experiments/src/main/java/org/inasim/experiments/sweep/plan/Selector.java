package org.inasim.experiments.sweep.plan;

import com.typesafe.config.ConfigList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.inasim.experiments.input.Wording;
import org.inasim.experiments.settings.Amount;
import org.inasim.experiments.settings.Setting;
import org.inasim.experiments.sweep.store.Manifest;

/**
 * Picks points by their labels, as in {@code { sharing.policy = greedy, mix = [1, 2] }}.
 *
 * @param labels for each axis that it names, the labels that it accepts
 */
public record Selector(Map<String, Set<String>> labels) {
  public static final Selector ALL = new Selector(Map.of());

  /** Reads a block, and refuses axes and labels that the sweep does not have. */
  public static Selector read(Setting block, List<Manifest.Axis> axes) {
    Map<String, Manifest.Axis> byName = new LinkedHashMap<>();
    axes.forEach(axis -> byName.put(axis.name(), axis));
    Map<String, Set<String>> labels = new LinkedHashMap<>();
    if (block.names().isEmpty()) {
      throw block.error(
          "expected one or more axes with their values, as in { sharing.policy = greedy }");
    }
    block.names().forEach(name -> collect(name, block.get(name), byName, labels));
    return new Selector(labels);
  }

  private static void collect(
      String name,
      Setting value,
      Map<String, Manifest.Axis> axes,
      Map<String, Set<String>> labels) {
    Manifest.Axis axis = axes.get(name);
    if (axis != null) {
      Set<String> accepted = new LinkedHashSet<>();
      boolean several = value.isList() && matching(value, axis).isEmpty();
      for (Setting item : several ? value.list() : List.of(value)) {
        List<String> found = matching(item, axis);
        if (found.isEmpty()) {
          throw item.error(
              "the axis has no value "
                  + Wording.quote(label(item))
                  + ". "
                  + Wording.choices(label(item), axis.labels()));
        }
        accepted.addAll(found);
      }
      labels.put(name, accepted);
    } else if (value.isBlock() && !value.names().isEmpty()) {
      value.names().forEach(inner -> collect(name + "." + inner, value.get(inner), axes, labels));
    } else {
      throw value.error(
          "the sweep has no such axis"
              + (axes.isEmpty() ? "" : ". " + Wording.choices(name, axes.keySet())));
    }
  }

  static List<String> matching(Setting value, Manifest.Axis axis) {
    String wanted = Amount.canonical(label(value));
    return axis.labels().stream().filter(label -> Amount.canonical(label).equals(wanted)).toList();
  }

  /** A value as it stands in the tables. */
  static String label(Setting value) {
    if (value.isBlock()) {
      return value.names().stream()
          .map(name -> name + " = " + label(value.get(name)))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value.value() instanceof ConfigList list) {
      return list.isEmpty()
          ? "[]"
          : value.list().stream().map(Selector::label).collect(Collectors.joining(", ", "[", "]"));
    }
    return value.isSet() ? value.text("a value") : "null";
  }

  /** Whether it picks a point with these labels on these axes. */
  public boolean picks(List<String> axes, List<String> point) {
    return labels.entrySet().stream()
        .allMatch(
            entry ->
                axes.contains(entry.getKey())
                    && entry.getValue().contains(point.get(axes.indexOf(entry.getKey()))));
  }

  public String describe() {
    return Manifest.describe(
        List.copyOf(labels.keySet()),
        labels.values().stream().map(values -> String.join(" or ", values)).toList());
  }
}
