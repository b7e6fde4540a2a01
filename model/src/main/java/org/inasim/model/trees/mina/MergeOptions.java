package org.inasim.model.trees.mina;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The merges that a {@link GroupBuilder} can make, best first. An option is first ranked by the
 * most that it could gain, and gets its trial only if that puts it in front.
 */
final class MergeOptions {
  /** Some groups, and the candidates of remaining jobs that touch exactly those, in order. */
  static final class Option {
    final IntList groups;
    final IntArrayList nodes = new IntArrayList(2);
    double scoreBefore;
    private @Nullable Rank rank;
    private boolean changed;

    private Option(IntList groups) {
      this.groups = groups;
    }
  }

  /** Of equal gains, the option with the first candidate wins. */
  private record Rank(Option option, double gain, boolean exact, int firstNode)
      implements Comparable<Rank> {
    @Override
    public int compareTo(Rank other) {
      return gain != other.gain ? Double.compare(other.gain, gain) : firstNode - other.firstNode;
    }
  }

  private final Map<IntList, Option> byGroups = new HashMap<>();
  private final @Nullable Option[] optionOf;
  private final List<Option> changed = new ArrayList<>();
  private final PriorityQueue<Rank> ranks = new PriorityQueue<>();

  MergeOptions(int nodes) {
    optionOf = new Option[nodes];
  }

  /** Files a candidate under the groups that it touches, which may have grown. */
  void put(int node, IntList groups) {
    remove(node);
    Option option = byGroups.computeIfAbsent(groups, Option::new);
    int place = option.nodes.size();
    while (place > 0 && option.nodes.getInt(place - 1) > node) {
      place--;
    }
    option.nodes.add(place, node);
    optionOf[node] = option;
    noteChange(option);
  }

  void remove(int node) {
    Option option = optionOf[node];
    if (option != null) {
      option.nodes.rem(node);
      optionOf[node] = null;
      noteChange(option);
    }
  }

  private void noteChange(Option option) {
    if (!option.changed) {
      option.changed = true;
      option.rank = null;
      changed.add(option);
    }
  }

  /** The option with the highest gain, if any has one. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Option best(ToDoubleFunction<Option> mostGain, ToDoubleFunction<Option> gain) {
    for (Option option : changed) {
      option.changed = false;
      if (!option.nodes.isEmpty()) {
        rank(option, mostGain.applyAsDouble(option), false);
      }
    }
    changed.clear();
    for (Rank first = ranks.poll(); first != null; first = ranks.poll()) {
      if (first.option.rank == first && first.exact) {
        return first.option;
      } else if (first.option.rank == first) {
        rank(first.option, gain.applyAsDouble(first.option), true);
      }
    }
    return null;
  }

  private void rank(Option option, double gain, boolean exact) {
    if (gain > 0) {
      option.rank = new Rank(option, gain, exact, option.nodes.getInt(0));
      ranks.add(option.rank);
    }
  }
}
