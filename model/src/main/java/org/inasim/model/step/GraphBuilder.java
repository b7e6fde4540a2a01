package org.inasim.model.step;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.inasim.model.network.HostGroups;
import org.inasim.model.network.Network;
import org.inasim.model.network.Payload;
import org.inasim.model.step.StepGraph.Edge;
import org.inasim.model.step.StepGraph.Node;
import org.inasim.model.workload.ProcessGroups;
import org.inasim.model.workload.Step;

/** Makes a step's graph, by folding all that stays inside hosts into its edges. */
final class GraphBuilder {
  private static final Edge START = new Edge(0, 0, 0);

  /** Some process groups, with the places in the graph of the parts of them that cross hosts. */
  private record Laid(HostGroups whole, IntList crossing) {}

  private final Step step;
  private final Network network;
  private final List<Node> nodes = new ArrayList<>();
  private final List<HostGroups> groups = new ArrayList<>();

  private final Map<ProcessGroups, Laid> laid = new HashMap<>();

  /** Stages on the same hosts are one, since nothing tells them apart. */
  private final List<StepGraph.Stage> stages = new ArrayList<>();

  private final int[] stageOf;

  private GraphBuilder(Step step, Network network) {
    this.step = step;
    this.network = network;
    stageOf = new int[step.stages()];
    for (int stage = 0; stage < stageOf.length; stage++) {
      StepGraph.Stage hosts =
          new StepGraph.Stage(
              firstRank(stage) / network.gpusPerHost(),
              (firstRank(stage + 1) - 1) / network.gpusPerHost());
      if (!stages.contains(hosts)) {
        stages.add(hosts);
      }
      stageOf[stage] = stages.indexOf(hosts);
    }
  }

  static StepGraph build(Step step, Network network) {
    return new GraphBuilder(step, network).build();
  }

  private int firstRank(int stage) {
    return (int) ((long) stage * step.gpus() / step.stages());
  }

  private StepGraph build() {
    join(List.of());
    // Each operation ends when one edge has passed.
    List<Edge> ends = new ArrayList<>();
    BitSet awaited = new BitSet();
    for (Step.Operation operation : step.operations()) {
      List<Edge> after = new ArrayList<>(2);
      for (int other : operation.after()) {
        keepLongest(after, ends.get(other));
        awaited.set(other);
      }
      if (after.isEmpty()) {
        after.add(START);
      }
      ends.add(
          operation instanceof Step.Compute compute
              ? delay(after, compute.nanos(), stageOf[compute.stage()])
              : collective((Step.Collective) operation, after));
    }
    // Time must pass in a step, even if it only has collectives of one rank.
    List<Edge> last = new ArrayList<>(List.of(new Edge(0, 1, 0)));
    for (int place = awaited.nextClearBit(0);
        place < ends.size();
        place = awaited.nextClearBit(place + 1)) {
      keepLongest(last, ends.get(place));
    }
    join(last);
    return new StepGraph(nodes, groups, stages);
  }

  /** Adds an edge, unless one from the same node is sure to pass no sooner. */
  private static void keepLongest(List<Edge> edges, Edge added) {
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      if (edge.from() == added.from()
          && (edge.stage() == added.stage() || edge.nanos() == 0 || added.nanos() == 0)) {
        edges.set(i, added.nanos() > edge.nanos() ? added : edge);
        return;
      }
    }
    edges.add(added);
  }

  /** Whether a node is a join that has waited for an edge already. */
  private boolean hasJoined(int node, Edge edge) {
    return nodes.get(node).payload() == null
        && nodes.get(node).edges().stream()
            .anyMatch(
                other ->
                    other.from() == edge.from()
                        && other.nanos() >= edge.nanos()
                        && (other.stage() == edge.stage() || edge.nanos() == 0));
  }

  private Edge delay(List<Edge> edges, long nanos, int stage) {
    // An edge from before a join would force another, and so on for every layer.
    List<Edge> after =
        edges.stream()
            .filter(edge -> edges.stream().noneMatch(other -> hasJoined(other.from(), edge)))
            .toList();
    Edge first = after.get(0);
    Edge before =
        after.size() == 1 && (first.nanos() == 0 || first.stage() == stage) ? first : join(after);
    return new Edge(before.from(), Math.addExact(before.nanos(), nanos), stage);
  }

  private Edge join(List<Edge> edges) {
    return add(new Node(edges, StepGraph.NONE, null));
  }

  private Edge add(Node node) {
    nodes.add(node);
    return new Edge(nodes.size() - 1, 0, 0);
  }

  private Edge collective(Step.Collective collective, List<Edge> after) {
    Laid where = laid.computeIfAbsent(collective.groups(), this::layOut);
    Payload payload = Payload.of(collective);
    if (where.crossing.isEmpty()) {
      int stage = stageOf[step.stageOf(collective.groups())];
      return delay(after, network.nanosWithinHosts(where.whole, payload), stage);
    }
    List<Edge> ends = new ArrayList<>(1);
    for (int part : where.crossing) {
      ends.add(add(new Node(after, part, payload)));
    }
    return ends.size() == 1 ? ends.get(0) : join(ends);
  }

  /** Data-parallel groups on different hosts each need a tree. Any others go in step. */
  private Laid layOut(ProcessGroups processGroups) {
    HostGroups whole = HostGroups.of(processGroups, network.gpusPerHost());
    IntList crossing = new IntArrayList();
    for (HostGroups part :
        whole.role() == ProcessGroups.Role.DATA ? whole.split() : List.of(whole)) {
      if (part.crossesHosts()) {
        crossing.add(groups.size());
        groups.add(part);
      }
    }
    return new Laid(whole, crossing);
  }
}
