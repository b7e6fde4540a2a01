package org.inasim.model.step;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.inasim.model.network.HostGroups;
import org.inasim.model.network.Payload;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Pace;
import org.jspecify.annotations.Nullable;

/**
 * A step with only what crosses hosts left as events. Compute, and collectives that stay inside a
 * host, are delays on its edges. A node is a collective, or a point where edges join. Edges lead to
 * higher numbers, from the step's start, node 0, to its end, the last node.
 */
public final class StepGraph {
  /** Stands for the groups of a node that is no collective, and for no node. */
  static final int NONE = -1;

  /** What a stage's hosts do by themselves after a node has ended. */
  record Edge(int from, long nanos, int stage) {}

  /**
   * A node, which is ready when all its edges have passed.
   *
   * @param groups its place among the graph's groups
   */
  record Node(List<Edge> edges, int groups, @Nullable Payload payload) {}

  /** The places of the first and the last host of a stage, among the job's. */
  record Stage(int firstHost, int lastHost) {}

  /** What a node sends, and among which of the graph's groups. */
  record Collective(int groups, Payload payload) {}

  final List<Node> nodes;

  /** The different collectives, which are few, and the place among them of each node's. */
  final List<Collective> collectives;

  final int[] collectiveOf;
  final List<HostGroups> groups;
  final List<Stage> stages;

  /** The edges again as arrays, by the node that they leave. */
  final int[] firstOut;

  final int[] target;
  final long[] delay;
  final int[] stage;
  final int[] inDegree;

  StepGraph(List<Node> nodes, List<HostGroups> groups, List<Stage> stages) {
    this.nodes = nodes;
    this.groups = groups;
    this.stages = stages;
    Map<Collective, Integer> places = new LinkedHashMap<>();
    collectiveOf =
        nodes.stream()
            .mapToInt(
                node ->
                    node.payload == null
                        ? NONE
                        : places.computeIfAbsent(
                            new Collective(node.groups, node.payload), key -> places.size()))
            .toArray();
    collectives = List.copyOf(places.keySet());
    inDegree = nodes.stream().mapToInt(node -> node.edges.size()).toArray();
    firstOut = new int[nodes.size() + 1];
    nodes.forEach(node -> node.edges.forEach(edge -> firstOut[edge.from + 1]++));
    for (int node = 0; node < nodes.size(); node++) {
      firstOut[node + 1] += firstOut[node];
    }
    target = new int[firstOut[nodes.size()]];
    delay = new long[target.length];
    stage = new int[target.length];
    int[] next = firstOut.clone();
    for (int to = 0; to < nodes.size(); to++) {
      for (Edge edge : nodes.get(to).edges) {
        int place = next[edge.from]++;
        target[place] = to;
        delay[place] = edge.nanos;
        stage[place] = edge.stage;
      }
    }
  }

  public int size() {
    return nodes.size();
  }

  int end() {
    return size() - 1;
  }

  /** The factor on each stage's delays in a step: that of its slowest host. */
  public double[] stretches(Pace pace, long step) {
    double[] stretches = new double[stages.size()];
    Arrays.setAll(
        stretches, i -> pace.slowest(step, stages.get(i).firstHost, stages.get(i).lastHost));
    return stretches;
  }

  /** The step's length if each node takes the given time. */
  public long length(long[] durations, double[] stretches) {
    return readyTimes(durations, stretches)[end()];
  }

  long[] readyTimes(long[] durations, double[] stretches) {
    long[] ready = new long[size()];
    for (int node = 0; node < ready.length; node++) {
      long end = Math.addExact(ready[node], durations[node]);
      for (int edge = firstOut[node]; edge < firstOut[node + 1]; edge++) {
        long time = Math.addExact(end, StepTiming.stretched(delay[edge], stretches[stage[edge]]));
        ready[target[edge]] = Math.max(ready[target[edge]], time);
      }
    }
    return ready;
  }

  /** The longest time from the end of each node to that of the step. */
  long[] tails(long[] durations) {
    long[] tails = new long[size()];
    for (int node = end() - 1; node >= 0; node--) {
      for (int edge = firstOut[node]; edge < firstOut[node + 1]; edge++) {
        long rest = Math.addExact(durations[target[edge]], tails[target[edge]]);
        tails[node] = Math.max(tails[node], Math.addExact(delay[edge], rest));
      }
    }
    return tails;
  }

  /** The longest time from the end of one node until a later one is ready. */
  long lag(int from, int to, long[] durations) {
    long[] ready = new long[to - from + 1];
    Arrays.fill(ready, 1, ready.length, NONE);
    for (int node = from; node < to; node++) {
      long end = node == from ? 0 : ready[node - from] + durations[node];
      for (int edge = firstOut[node];
          ready[node - from] != NONE && edge < firstOut[node + 1];
          edge++) {
        if (target[edge] <= to) {
          ready[target[edge] - from] = Math.max(ready[target[edge] - from], end + delay[edge]);
        }
      }
    }
    return Math.max(0, ready[to - from]);
  }
}
