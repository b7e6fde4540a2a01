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
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.inasim.model.network.Connection;
import org.inasim.model.network.Fabric;
import org.inasim.model.network.HostGroups;
import org.inasim.model.network.Network;
import org.inasim.model.network.Payload;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Pace;
import org.inasim.model.topology.Roots;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * A step's graph with the time of each collective on the job's hosts.
 *
 * <p>A communicator's {@link StepTiming} is its view of the graph. It takes the job's other
 * communicators to be as fast as they can be. Otherwise the stages of a pipeline, which gain only
 * together, would each seem to gain nothing.
 */
public final class TimedGraph {
  /** Collectives of the same groups that all ask to aggregate, or all don't. */
  private record Key(int groups, boolean aggregates) {}

  public final StepGraph graph;

  /** Each node's time among the hosts, and in the switches if it may aggregate. */
  public final long[] byHosts;

  public final long[] aggregated;
  final long[] fastest;
  final long[] fastestTails;

  /** The communicator of each node that is a collective. */
  final int[] communicatorOf;

  final List<CommunicatorPlan> communicators = new ArrayList<>();
  private final String model;
  private final long[] earliest;

  /** The job's hosts on an idle network, if its own collectives can slow each other. */
  private final @Nullable Supplier<Fabric.Attachment> idle;

  TimedGraph(
      String model,
      StepGraph graph,
      Network network,
      Fabric.Attachment attachment,
      @Nullable Supplier<Fabric.Attachment> idle) {
    this.idle = idle;
    this.model = model;
    this.graph = graph;
    byHosts = new long[graph.size()];
    aggregated = new long[graph.size()];
    List<Connection> connections = graph.groups.stream().map(attachment::connect).toList();
    Map<Key, IntList> nodes = time(network, connections);
    fastest = new long[graph.size()];
    Arrays.setAll(fastest, node -> Math.min(byHosts[node], aggregated[node]));
    fastestTails = graph.tails(fastest);
    earliest = graph.readyTimes(fastest, graph.stretches(Pace.AS_PROFILED, 0));
    communicatorOf = new int[graph.size()];
    Arrays.fill(communicatorOf, StepGraph.NONE);
    nodes.forEach((key, own) -> add(key, connections.get(key.groups), own.toIntArray()));
  }

  private Map<Key, IntList> time(Network network, List<Connection> connections) {
    Map<Key, IntList> nodes =
        new TreeMap<>(
            Comparator.comparing((Key key) -> !key.aggregates).thenComparingInt(Key::groups));
    for (int place = 0; place < graph.size(); place++) {
      StepGraph.Node node = graph.nodes.get(place);
      Payload payload = node.payload();
      if (payload != null) {
        Connection connection = connections.get(node.groups());
        boolean aggregates =
            network.mayAggregate(graph.groups.get(node.groups()), connection, payload);
        byHosts[place] = connection.nanos(payload, false);
        aggregated[place] = aggregates ? connection.nanos(payload, true) : byHosts[place];
        nodes
            .computeIfAbsent(new Key(node.groups(), aggregates), key -> new IntArrayList())
            .add(place);
      }
    }
    return nodes;
  }

  private void add(Key key, Connection connection, int[] nodes) {
    for (int node : nodes) {
      communicatorOf[node] = communicators.size();
    }
    HostGroups groups = graph.groups.get(key.groups);
    int[] hosts = groups.hosts();
    StepTiming timing =
        timing(hosts.length, nodes, tailsWith(byHosts, nodes), tailsWith(aggregated, nodes));
    communicators.add(
        new CommunicatorPlan(groups, hosts, key.aggregates, connection, timing, nodes));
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

  /**
   * What runs the job's steps alone, unless the longest chain of its operations gives their length.
   */
  public @Nullable AloneRun newAloneRun(Pace pace) {
    return idle == null ? null : new AloneRun(this, idle.get(), pace);
  }

  /** A tree for each node that may aggregate. Communicators' trees lie apart, where they can. */
  public @Nullable Tree[] treesOn(IntFunction<Roots> rootsOfCommunicator) {
    @Nullable Tree[] trees = new Tree[graph.size()];
    for (int place = 0; place < communicators.size(); place++) {
      CommunicatorPlan each = communicators.get(place);
      if (each.aggregates()) {
        Roots roots = rootsOfCommunicator.apply(place);
        Tree tree = roots.tree(place % roots.count());
        Arrays.stream(each.nodes()).forEach(node -> trees[node] = tree);
      }
    }
    return trees;
  }

  long shortestStep() {
    return fastestTails[0];
  }

  /** Policies count on an all-reduce in every step, so a job with none gets one of no length. */
  StepPlan plan(int hosts) {
    int[] busiest =
        communicators.stream()
            .max(
                Comparator.comparing(CommunicatorPlan::aggregates)
                    .thenComparingLong(each -> Arrays.stream(at(each.nodes(), byHosts)).sum()))
            .map(CommunicatorPlan::nodes)
            .orElse(new int[] {graph.end()});
    return new StepPlan(
        communicators, timing(hosts, busiest, graph.tails(byHosts), graph.tails(aggregated)), this);
  }
}
