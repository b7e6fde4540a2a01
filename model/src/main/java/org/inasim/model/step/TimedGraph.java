package org.inasim.model.step;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.inasim.model.network.Connection;
import org.inasim.model.network.Fabric;
import org.inasim.model.noise.Pace;
import org.inasim.model.topology.Roots;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/** A step's graph with the time of each collective on the job's hosts. */
public final class TimedGraph {

  public final StepGraph graph;

  /** Each node's time among the hosts, and in the switches if it may aggregate. */
  public final long[] byHosts;

  public final long[] aggregated;
  final long[] fastest;
  final long[] fastestTails;

  /** The communicator of each node that is a collective. */
  final int[] communicatorOf;

  final List<CommunicatorPlan> communicators = new ArrayList<>();

  /** The job's hosts on an idle network, if its own collectives can slow each other. */
  private final @Nullable Supplier<Fabric.Attachment> idle;

  TimedGraph(
      StepGraph graph,
      GraphTimes times,
      List<Connection> connections,
      @Nullable Supplier<Fabric.Attachment> idle) {
    this.graph = graph;
    this.idle = idle;
    byHosts = times.byHosts;
    aggregated = times.aggregated;
    fastest = times.fastest;
    fastestTails = times.fastestTails;
    communicatorOf = times.communicatorOf;
    for (GraphTimes.Part part : times.communicators) {
      communicators.add(
          new CommunicatorPlan(
              graph.groups.get(part.groups()),
              part.hosts(),
              part.aggregates(),
              connections.get(part.groups()),
              part.timing(),
              part.nodes()));
    }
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
}
