package org.inasim.model.metrics;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.inasim.api.Outcome;
import org.inasim.model.allreduce.Attempt;
import org.inasim.model.allreduce.LoneStep;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.step.AloneRun;
import org.inasim.model.step.CommunicatorPlan;
import org.inasim.model.step.GraphClock;
import org.inasim.model.step.TimedGraph;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/** Keeps how each collective of a step's graph went, and replays the step for its account. */
final class GraphReplay {
  /** How a collective went. */
  record Run(Attempt attempt, long end, long waited, long slack, Outcome outcome) {}

  private static final int MOST_KNOWN = 16;

  private final TimedGraph timed;
  private final List<CommunicatorPlan> communicators;
  private final Run[] runs;

  private final @Nullable AloneRun aloneRun;

  /** The tree of each node in the step, and if all aggregated that may. */
  private final @Nullable Tree[] trees;

  private final @Nullable Tree[] allTrees;

  /** Lengths alone by the roots of the nodes' trees. They hold while the hosts keep their pace. */
  private final Map<IntList, Long> known = new HashMap<>();

  private double[] knownAt = {};
  private final long[] withTransfers;
  private final long[] withWaits;

  GraphReplay(TimedGraph timed, RunningJob job) {
    this.timed = timed;

    this.communicators = job.plan().communicators();
    this.aloneRun = timed.newAloneRun(job.pace());
    int size = timed.graph.size();
    runs = new Run[size];
    trees = new Tree[size];
    allTrees = timed.treesOn(place -> job.communicators().get(place).roots());
    withTransfers = new long[size];
    withWaits = new long[size];
  }

  void add(int communicator, int index, Run run) {
    int node = communicators.get(communicator).nodes()[index];
    runs[node] = run;
    Tree tree = run.attempt.tree();
    trees[node] = tree;
    if (tree != null) {
      allTrees[node] = tree;
    }
    withTransfers[node] = run.end - run.attempt.start();
    withWaits[node] = withTransfers[node] + run.waited;
  }

  /**
   * The account of a clock's step, whose collectives have all been added. A reference run needs
   * only its time alone.
   */
  TimeAccount account(GraphClock clock, boolean onlyAlone) {
    double[] stretches = clock.stretches();
    if (!Arrays.equals(stretches, knownAt) || known.size() > MOST_KNOWN) {
      known.clear();
      knownAt = stretches;
    }
    long alone = alone(clock, new Tree[trees.length]);
    if (onlyAlone) {
      return TimeAccount.ofStepAlone(alone);
    }
    return new TimeAccount(
        1,
        alone,
        alone(clock, allTrees),
        alone(clock, trees),
        timed.graph.length(withTransfers, stretches),
        timed.graph.length(withWaits, stretches));
  }

  /** The step's length with no other job, if its nodes take these trees. */
  private long alone(GraphClock clock, @Nullable Tree[] on) {
    int[] roots = new int[on.length];
    Arrays.setAll(roots, node -> on[node] == null ? -1 : on[node].index());
    return known.computeIfAbsent(
        IntList.of(roots),
        key -> aloneRun == null ? longestChain(clock, on) : aloneRun.length(clock.step(), on));
  }

  private long longestChain(GraphClock clock, @Nullable Tree[] on) {
    long[] durations = new long[on.length];
    Arrays.setAll(
        durations, node -> on[node] == null ? timed.byHosts[node] : timed.aggregated[node]);
    return timed.graph.length(durations, clock.stretches());
  }

  /** See {@link CollectiveRecorder#lastStep}. */
  @Nullable LoneStep lastStep(
      int communicator, GraphClock clock, LoneStep planned, @Nullable Tree tree) {
    int[] nodes = communicators.get(communicator).nodes();
    long stepStart = clock.stepStart() - clock.lastStepNanos();
    long[] starts = new long[nodes.length];
    long[] ends = new long[nodes.length];
    long[] slack = new long[nodes.length];
    for (int index = 0; index < nodes.length; index++) {
      Run run = runs[nodes[index]];
      if (run.outcome != planned.outcome(index)
          || run.waited > 0
          || !Tree.same(run.attempt.tree(), planned.aggregates(index) ? tree : null)) {
        return null;
      }
      starts[index] = run.attempt.start() - stepStart;
      ends[index] = run.end - stepStart;
      slack[index] = run.slack;
    }
    return new LoneStep(planned, starts, ends, slack, clock.lastStepNanos());
  }
}
