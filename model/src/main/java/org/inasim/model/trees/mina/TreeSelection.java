package org.inasim.model.trees.mina;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import org.inasim.api.AggregationTree;
import org.inasim.api.Topology;

/** Chooses candidates that conflict with no other choice. */
final class TreeSelection {
  private TreeSelection() {}

  /**
   * Chooses for as many jobs of some components as it can: a large independent set and, where there
   * is more than one slot, whatever else overfills nothing.
   *
   * @return each job's node, {@link ConflictGraph#NONE}, or else {@link ConflictGraph#LEFT_OUT}
   */
  static int[] withoutConflicts(ConflictGraph graph, List<IntList> components, Topology cluster) {
    int[] chosen = new int[graph.jobs()];
    Arrays.fill(chosen, ConflictGraph.LEFT_OUT);
    int[][] neighbours = new int[graph.firstNode(graph.jobs())][];
    int[] degrees = new int[neighbours.length];
    Arrays.fill(degrees, IndependentSet.ABSENT);
    for (IntList component : components) {
      for (int job : component.toIntArray()) {
        chosen[job] = ConflictGraph.NONE;
        for (int node = graph.firstNode(job); node < graph.firstNode(job + 1); node++) {
          neighbours[node] = graph.neighbours(node);
          degrees[node] = graph.degree(node);
        }
      }
    }
    boolean[] inSet = IndependentSet.find(neighbours, degrees);
    for (int node = 0; node < inSet.length; node++) {
      if (inSet[node] && chosen[graph.jobOf(node)] == ConflictGraph.NONE) {
        chosen[graph.jobOf(node)] = node;
      }
    }
    if (!cluster.slots().exclusive()) {
      fillSpareSlots(graph, cluster, chosen);
    }
    return chosen;
  }

  private static void fillSpareSlots(ConflictGraph graph, Topology cluster, int[] chosen) {
    int[] taken = new int[cluster.resources()];
    Arrays.stream(chosen)
        .filter(node -> node >= 0)
        .forEach(node -> takeSlots(graph.tree(node), taken));
    for (int node = 0; node < graph.firstNode(graph.jobs()); node++) {
      int job = graph.jobOf(node);
      if (chosen[job] == ConflictGraph.NONE && hasSlots(graph.tree(node), taken, cluster)) {
        chosen[job] = node;
        takeSlots(graph.tree(node), taken);
      }
    }
  }

  private static boolean hasSlots(AggregationTree tree, int[] taken, Topology cluster) {
    for (int i = 0; i < tree.resourceCount(); i++) {
      if (taken[tree.resource(i)] >= cluster.slotsOf(tree.resource(i))) {
        return false;
      }
    }
    return true;
  }

  private static void takeSlots(AggregationTree tree, int[] taken) {
    for (int i = 0; i < tree.resourceCount(); i++) {
      taken[tree.resource(i)]++;
    }
  }
}
