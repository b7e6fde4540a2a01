package org.inasim.model.network.shared;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.inasim.model.network.Connection;
import org.inasim.model.network.HostGroups;
import org.inasim.model.network.Payload;
import org.inasim.model.network.Port;
import org.inasim.model.network.StepTiming;
import org.inasim.model.network.collective.Algorithm;
import org.inasim.model.network.collective.Flow;
import org.inasim.model.topology.Roots;
import org.inasim.model.topology.Tree;
import org.inasim.model.workload.CollectiveKind;
import org.inasim.model.workload.ProcessGroups;
import org.jspecify.annotations.Nullable;

/**
 * Routes the collectives of some process groups over the links, each way when it is first needed.
 */
final class Paths implements Connection {
  private record OnTree(CollectiveKind kind, int tree) {}

  private record InMemory(Payload payload, int tree) {}

  final SharedNetwork network;
  final JobLinks links;
  private final HostGroups groups;
  private final double tieBreaker;
  private final int[] hosts;

  /** All of the groups' trees have one shape, so this stands for any of them. */
  private final Tree anyTree;

  private final Map<CollectiveKind, List<Route>> byHosts = new EnumMap<>(CollectiveKind.class);
  private final Map<OnTree, Route> onTrees = new HashMap<>();
  private final Map<InMemory, Route> inMemory = new HashMap<>();

  Paths(SharedNetwork network, JobLinks links, HostGroups groups, double tieBreaker) {
    this.network = network;
    this.links = links;
    this.groups = groups;
    this.tieBreaker = tieBreaker;
    this.hosts = Arrays.stream(groups.hosts()).map(place -> links.hosts[place]).toArray();
    this.anyTree = new Roots(links.cluster, hosts).tree(0);
  }

  @Override
  public long nanos(Payload payload, boolean aggregated) {
    return route(payload, aggregated ? anyTree : null).nanos(payload.bytes());
  }

  @Override
  public boolean wantsAggregation(Payload payload) {
    return network.algorithms().size() == 1 || nanos(payload, true) <= nanos(payload, false);
  }

  @Override
  public Port open(int communicator, StepTiming timing) {
    return new SharedPort(communicator, this, timing, tieBreaker);
  }

  /**
   * The blocks whose links or switches the groups use, and in which other jobs can have hosts. With
   * pooled memory the job's other groups count too, since a step that they meet in can't be
   * skipped.
   */
  private IntList sharedBlocks() {
    IntList blocks = new IntArrayList();
    int highest = links.limitsSums() || usesPools() ? anyTree.height() : anyTree.height() - 1;
    for (int level = 1; level <= highest; level++) {
      for (int block : anyTree.blocks(level)) {
        if (links.hasOthers(level, block) || (usesPools() && links.overlapping)) {
          blocks.add(links.cluster.fatTree().node(level, block, 0));
        }
      }
    }
    return blocks;
  }

  boolean hasSharedBlocks() {
    return !sharedBlocks().isEmpty();
  }

  IntList poolBlocks() {
    return usesPools() ? sharedBlocks() : IntList.of();
  }

  /** Adds a collective's way on one of its trees, if it may aggregate, as if all found room. */
  void addWayInSwitches(Payload payload, Set<Route> routes) {
    if (network.mayAggregate(groups, this, payload)) {
      Route route = route(payload, anyTree);
      routes.add(route.memory == null ? route : route.memory.inSwitches);
    }
  }

  boolean usesPools() {
    return network.memory().pooled() && groups.role() == ProcessGroups.Role.DATA;
  }

  /** The way of a collective on a tree, or else by the hosts' fastest algorithm. */
  Route route(Payload payload, @Nullable Tree tree) {
    if (tree != null && hosts.length > 1) {
      Route whole =
          onTrees.computeIfAbsent(
              new OnTree(payload.kind(), tree.index()), key -> inSwitches(key.kind, tree));
      return network.memory().isLimited() && payload.kind().sums() && payload.bytes() > 0
          ? inMemory.computeIfAbsent(
              new InMemory(payload, tree.index()), key -> withMemory(payload, tree, whole))
          : whole;
    }
    List<Route> routes = byHosts.computeIfAbsent(payload.kind(), this::amongHosts);
    return routes.size() == 1
        ? routes.get(0)
        : Collections.min(routes, Comparator.comparingLong(route -> route.nanos(payload.bytes())));
  }

  /** The most phases that the hosts' algorithms have had. */
  int mostPhases() {
    return byHosts.values().stream()
        .flatMap(List::stream)
        .mapToInt(route -> route.phases.size())
        .max()
        .orElse(0);
  }

  private List<Route> amongHosts(CollectiveKind kind) {
    List<Algorithm> algorithms = network.algorithms();
    return (kind == CollectiveKind.ALL_REDUCE ? algorithms : algorithms.subList(0, 1))
        .stream().map(algorithm -> amongHosts(kind, algorithm)).toList();
  }

  /** Groups on different hosts go through their rounds together. */
  private Route amongHosts(CollectiveKind kind, Algorithm algorithm) {
    List<LinkShares> loads = new ArrayList<>();
    for (HostGroups.Part part : groups.parts()) {
      List<List<Flow>> rounds = rounds(kind, algorithm, part.hosts().size());
      for (int round = 0; round < rounds.size(); round++) {
        if (round == loads.size()) {
          loads.add(new LinkShares());
        }
        for (Flow flow : rounds.get(round)) {
          links.route(
              part.hosts().getInt(flow.from()),
              part.hosts().getInt(flow.to()),
              flow.share() * part.groups(),
              loads.get(round));
        }
      }
    }
    return route(
        kind,
        Method.byHosts(network, links.cluster.rails(), groups, kind, algorithm, loads.size()),
        loads);
  }

  private List<List<Flow>> rounds(CollectiveKind kind, Algorithm algorithm, int width) {
    if (width == 1) {
      return List.of();
    }
    return kind == CollectiveKind.SEND && groups.role() == ProcessGroups.Role.PIPELINE
        ? List.of(List.of(new Flow(0, 1, 1)))
        : algorithm.rounds(kind, width, groups.ranks(), network.sparsity());
  }

  private Route inSwitches(CollectiveKind kind, Tree tree) {
    LinkShares load = new LinkShares();
    for (int level = 0; level < tree.height(); level++) {
      for (int block : tree.blocks(level)) {
        int below = links.countIn(hosts, level, block);
        LinkTable table = links.table(level, block);
        double up = shareOnTree(kind, below, true);
        load.add(table.above(level, block, tree.index(), true), up);
        load.add(table.above(level, block, tree.index(), false), shareOnTree(kind, below, false));
        int parent = block / links.cluster.fatTree().children(level + 1);
        if (links.limitsSums() && kind.sums() && parentSums(level, block)) {
          load.add(links.table(level + 1, parent).adder(level + 1, parent, tree.index()), up);
        }
      }
    }
    load.flowShare = shareOnTree(kind, hosts.length, true);
    return route(kind, Method.inSwitches(network, links.cluster.rails(), groups), List.of(load));
  }

  /** A switch with one child in the tree has nothing to sum. */
  private boolean parentSums(int level, int block) {
    int parent = block / links.cluster.fatTree().children(level + 1);
    return links.countIn(hosts, level + 1, parent) > links.countIn(hosts, level, block);
  }

  private Route withMemory(Payload payload, Tree tree, Route whole) {
    Set<MemoryPool> pools = new LinkedHashSet<>();
    for (int level = 0; usesPools() && level < tree.height(); level++) {
      for (int block : tree.blocks(level)) {
        int parent = block / links.cluster.fatTree().children(level + 1);
        if (parentSums(level, block)) {
          pools.add(links.table(level + 1, parent).pool(level + 1, parent, tree.index()));
        }
      }
    }
    return new Route(
        new MemoryUse(
            network.memory(),
            links.cluster.rails(),
            payload.bytes(),
            whole,
            route(payload, null),
            List.copyOf(pools)));
  }

  /** What crosses a link of a tree that has so many of the hosts below it. */
  private double shareOnTree(CollectiveKind kind, int below, boolean upwards) {
    if (kind == CollectiveKind.ALL_REDUCE) {
      return groups.merged() * network.sparsity().sizeOfSum(upwards ? below : hosts.length);
    }
    boolean onlyTheirPieces = upwards == (kind == CollectiveKind.ALL_GATHER);
    return groups.merged() * (onlyTheirPieces ? (double) below / hosts.length : 1);
  }

  private Route route(CollectiveKind kind, Method method, List<LinkShares> loads) {
    return new Route(
        network, method, loads, network.host().secondsPerByte(kind, groups), links::isShared);
  }
}
