package org.inasim.model.step;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.inasim.model.network.Payload;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Pace;

/**
 * All that follows from a step's graph and its collectives' times. Jobs whose hosts give them the
 * same times have it in common.
 *
 * <p>A communicator's {@link StepTiming} is its view of the graph. It takes the job's other
 * communicators to be as fast as they can be. Otherwise the stages of a pipeline, which gain only
 * together, would each seem to gain nothing.
 */
final class GraphTimes {
  /** What a collective takes among the hosts, and in the switches if it may aggregate. */
  record Duration(long byHosts, long aggregated, boolean aggregates) {}

  /** A communicator's collectives, by their groups' place in the graph and their nodes. */
  @SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
  record Part(int groups, int[] hosts, boolean aggregates, StepTiming timing, int[] nodes) {}

  /** Collectives of the same groups that all ask to aggregate, or all don't. */
  private record Key(int groups, boolean aggregates) {}

  private final StepGraph graph;

  /** Each node's time among the hosts, and in the switches if it may aggregate. */
  final long[] byHosts;

  final long[] aggregated;
  final long[] fastest;
  final long[] fastestTails;

  /** The communicator of each node that is a collective. */
  final int[] communicatorOf;

  final List<Part> communicators = new ArrayList<>();

  /** The step as a whole. */
  final StepTiming whole;

  private final String model;
  private final long[] earliest;

  /** Takes the time of each of the graph's {@link StepGraph#collectives}. */
  GraphTimes(String model, int hosts, StepGraph graph, List<Duration> durations) {
    this.model = model;
    this.graph = graph;
    byHosts = new long[graph.size()];
    aggregated = new long[graph.size()];
    Map<Key, IntList> nodes = time(durations);
    fastest = new long[graph.size()];
    Arrays.setAll(fastest, node -> Math.min(byHosts[node], aggregated[node]));
    fastestTails = graph.tails(fastest);
    earliest = graph.readyTimes(fastest, graph.stretches(Pace.AS_PROFILED, 0));
    communicatorOf = new int[graph.size()];
    Arrays.fill(communicatorOf, StepGraph.NONE);
    nodes.forEach((key, own) -> add(key, own.toIntArray()));
    whole = whole(hosts);
  }

  private Map<Key, IntList> time(List<Duration> durations) {
    Map<Key, IntList> nodes =
        new TreeMap<>(
            Comparator.comparing((Key key) -> !key.aggregates).thenComparingInt(Key::groups));
    for (int place = 0; place < graph.size(); place++) {
      StepGraph.Node node = graph.nodes.get(place);
      if (node.payload() != null) {
        Duration duration = durations.get(graph.collectiveOf[place]);
        byHosts[place] = duration.byHosts;
        aggregated[place] = duration.aggregated;
        nodes
            .computeIfAbsent(new Key(node.groups(), duration.aggregates), key -> new IntArrayList())
            .add(place);
      }
    }
    return nodes;
  }

  private void add(Key key, int[] nodes) {
    for (int node : nodes) {
      communicatorOf[node] = communicators.size();
    }
    int[] hosts = graph.groups.get(key.groups).hosts();
    StepTiming timing =
        timing(hosts.length, nodes, tailsWith(byHosts, nodes), tailsWith(aggregated, nodes));
    communicators.add(new Part(key.groups, hosts, key.aggregates, timing, nodes));
  }

  /** The tails if some nodes take these times, and all others their fastest. */
  private long[] tailsWith(long[] durations, int[] nodes) {
    if (Arrays.stream(nodes).allMatch(node -> durations[node] == fastest[node])) {
      return fastestTails;
    }
    long[] mixed = fastest.clone();
    Arrays.stream(nodes).forEach(node -> mixed[node] = durations[node]);
    return graph.tails(mixed);
  }

  private StepTiming timing(int hosts, int[] nodes, long[] never, long[] always) {
    long[] lags = new long[nodes.length];
    Arrays.setAll(
        lags,
        i ->
            i + 1 < nodes.length
                ? graph.lag(nodes[i], nodes[i + 1], fastest)
                : fastestTails[nodes[i]]);
    List<Payload> payloads =
        Arrays.stream(nodes)
            .mapToObj(
                node ->
                    Objects.requireNonNullElse(
                        graph.nodes.get(node).payload(), Payload.allReduce(0)))
            .toList();
    return new StepTiming(
        model,
        hosts,
        new StepTiming.Collectives(payloads, at(nodes, byHosts), at(nodes, aggregated)),
        new StepTiming.Order(
            shortestStep(),
            at(nodes, earliest),
            lags,
            tails(nodes, never),
            tails(nodes, always),
            tails(nodes, fastestTails)));
  }

  private static StepTiming.Tails tails(int[] nodes, long[] all) {
    return new StepTiming.Tails(at(nodes, all), all[0]);
  }

  private static long[] at(int[] nodes, long[] values) {
    return Arrays.stream(nodes).mapToLong(node -> values[node]).toArray();
  }

  long shortestStep() {
    return fastestTails[0];
  }

  /** Policies count on an all-reduce in every step, so a job with none gets one of no length. */
  private StepTiming whole(int hosts) {
    int[] busiest =
        communicators.stream()
            .max(
                Comparator.comparing(Part::aggregates)
                    .thenComparingLong(each -> Arrays.stream(at(each.nodes(), byHosts)).sum()))
            .map(Part::nodes)
            .orElse(new int[] {graph.end()});
    return timing(hosts, busiest, graph.tails(byHosts), graph.tails(aggregated));
  }
}
