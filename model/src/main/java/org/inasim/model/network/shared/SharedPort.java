package org.inasim.model.network.shared;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.inasim.model.network.LinkMeter;
import org.inasim.model.network.Payload;
import org.inasim.model.network.Port;
import org.inasim.model.network.StepTiming;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/** A communicator's place on the shared network. */
final class SharedPort implements Port {
  final Paths paths;
  final int number;
  private final StepTiming timing;

  /** The blocks in which it may meet others in pooled memory. */
  private final IntList poolBlocks;

  private final List<LinkGroup> groups;
  private final Route[] byHosts;
  private final @Nullable SharedTransfer transfer;

  SharedPort(int communicator, Paths paths, StepTiming timing, double tieBreaker) {
    this.paths = paths;
    this.number = communicator;
    this.timing = timing;

    this.poolBlocks = paths.poolBlocks();
    this.byHosts = new Route[timing.allReduces()];
    Map<Payload, Route> ways = new LinkedHashMap<>();
    Arrays.setAll(
        byHosts,
        index ->
            ways.computeIfAbsent(timing.payload(index), payload -> paths.route(payload, null)));
    Set<Route> onTree = new LinkedHashSet<>();
    ways.keySet().forEach(payload -> paths.addWayInSwitches(payload, onTree));

    this.groups = PeakLoads.register(this, new LinkedHashSet<>(ways.values()), onTree);
    isolation().add(this, groups, !poolBlocks.isEmpty());
    this.transfer =
        paths.hasSharedBlocks() || paths.links.overlapping
            ? new SharedTransfer(communicator, this, tieBreaker)
            : null;
  }

  /** Follows a change in which of its links are tracked. */
  void retrack() {
    paths.links.version++;
    if (transfer != null) {
      transfer.retrack();
    }
  }

  @Override
  public void close() {
    groups.forEach(group -> group.remove(this));
  }

  @Override
  public JobIsolation isolation() {
    return paths.links.isolation;
  }

  /** The way of the collective with this place in its step. */
  Route route(int index, @Nullable Tree tree) {
    return tree == null ? byHosts[index] : paths.route(timing.payload(index), tree);
  }

  @Override
  public StepTiming timing() {
    return timing;
  }

  @Override
  public @Nullable SharedTransfer transfer() {
    return transfer;
  }

  @Override
  public IntList sharedBlocks() {
    IntList blocks = new IntArrayList(poolBlocks);
    for (LinkGroup group : groups) {
      if (group.shared) {
        blocks.add(group.block);
      }
    }
    return blocks;
  }

  @Override
  public List<Tree> leastLoadedFirst(List<Tree> trees) {
    return trees.stream().sorted(Comparator.comparingDouble(this::load)).toList();
  }

  /** The share of the tree's busiest link or switch that others ask for. */
  private double load(Tree tree) {
    Route route = route(0, tree);
    MemoryUse use = route.memory;
    MemoryClaim claim = claim();
    double busiest = use == null || claim == null ? 0 : claim.demandOfOthers(use);
    for (FlowPhase phase : (use == null ? route : use.inSwitches).phases) {
      for (Link link : phase.links) {
        busiest =
            Math.max(busiest, link.demandBesides(transfer == null ? 0 : transfer.useOf(link)));
      }
    }
    return busiest;
  }

  @Override
  public LinkMeter meter(long from) {
    PhaseMeter meter = new PhaseMeter(this, from);
    if (transfer != null) {
      transfer.meter = meter;
    }
    return meter;
  }

  /** Each phase is rounded to a nanosecond. */
  @Override
  public long roundingNanos() {
    return paths.mostPhases();
  }

  @Override
  public double aggregatedShare(int index, Tree tree) {
    MemoryUse use = paths.network.memory().isLimited() ? route(index, tree).memory : null;
    if (use == null) {
      return 1;
    }
    MemoryClaim claim = claim();
    return claim == null ? use.aggregated(use.roomAlone()) : claim.aggregatedShare(index);
  }

  private @Nullable MemoryClaim claim() {
    return transfer == null ? null : transfer.memory;
  }
}
