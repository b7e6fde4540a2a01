package org.inasim.model.step;

import java.util.Arrays;
import java.util.List;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Pace;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.Roots;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * A job's step on its hosts.
 *
 * @param communicators those that may aggregate come first; a job within one host has none
 * @param timing the step as a whole, with the collectives of its busiest communicator
 * @param graph null for a profile whose one communicator's clock says all that there is to say
 */
public record StepPlan(
    List<CommunicatorPlan> communicators,
    StepTiming timing,
    @Nullable TimedGraph graph,
    Compression.Choice compression) {
  StepPlan(List<CommunicatorPlan> communicators, StepTiming timing, @Nullable TimedGraph graph) {
    this(communicators, timing, graph, Compression.Choice.NONE);
  }

  StepPlan with(Compression.Choice choice) {
    return new StepPlan(communicators, timing, graph, choice);
  }

  /** How many collectives cross hosts in a step. */
  public int collectives() {
    return communicators.stream().mapToInt(each -> each.timing().allReduces()).sum();
  }

  /**
   * The step's length if all aggregates that may, or nothing, and each collective has its links to
   * itself.
   */
  long chainNanos(boolean aggregates) {
    return aggregates ? timing.alwaysStep() : timing.neverStep();
  }

  /** The same with no other job, where its own collectives contend on its hosts. */
  long aloneNanos(boolean aggregates, Cluster cluster, int[] hosts) {
    AloneRun run = graph == null ? null : graph.newAloneRun(Pace.AS_PROFILED);
    if (graph == null || run == null) {
      return chainNanos(aggregates);
    }
    return run.length(
        0,
        aggregates
            ? graph.treesOn(place -> roots(place, cluster, hosts))
            : new Tree[graph.graph.size()]);
  }

  private Roots roots(int communicator, Cluster cluster, int[] hosts) {
    return new Roots(
        cluster,
        Arrays.stream(communicators.get(communicator).hosts()).map(i -> hosts[i]).toArray());
  }
}
