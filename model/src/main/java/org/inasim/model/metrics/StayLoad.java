package org.inasim.model.metrics;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.inasim.model.allreduce.LoneStep;
import org.inasim.model.network.LinkMeter;
import org.inasim.model.scheduler.Communicator;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * What one communicator of a stay asks of switches, links and hosts from the end of the warm-up on.
 */
final class StayLoad {
  /** The stay's use of one tree. */
  private static final class TreeUse {
    final Tree tree;
    final Intervals times = new Intervals();
    long nanos;

    TreeUse(Tree tree) {
      this.tree = tree;
    }
  }

  private final ClusterLoad cluster;

  private final long from;
  private final @Nullable LinkMeter links;
  private final List<TreeUse> trees = new ArrayList<>(1);
  private final BusyTime[] hosts;

  StayLoad(ClusterLoad cluster, Communicator communicator, BusyTime[] hosts) {
    this.cluster = cluster;
    this.hosts = hosts;
    this.from = cluster.from;
    this.links = communicator.port().meter(from);
  }

  /** Notes an all-reduce, or its first part, on a tree or else among the hosts. */
  void carried(int index, @Nullable Tree tree, long start, long end) {
    sent(index, tree, start, end);
    useTree(tree, start, end);
  }

  private void useTree(@Nullable Tree tree, long start, long end) {
    if (tree != null && end > from) {
      TreeUse use = useOf(tree);
      use.nanos += end - Math.max(start, from);
      if (tree.switches() > 0 && cluster.switches.keeps(1)) {
        use.times.add(Math.max(start, from), end);
      }
    }
  }

  /** The same for the links only. */
  void sent(int index, @Nullable Tree tree, long start, long end) {
    if (links != null && !links.followsTransfer()) {
      useLinks(index, tree, start, end);
    }
  }

  private void useLinks(int index, @Nullable Tree tree, long start, long end) {
    if (links != null && end > Math.max(start, from)) {
      links.carriedPart(index, tree, Math.max(0, from - start), end - start);
    }
  }

  /** Notes an all-reduce of a lone job's step. */
  void carried(long stepStart, LoneStep step, int index, @Nullable Tree tree) {
    Tree used = step.aggregates(index) ? tree : null;
    useLinks(index, used, stepStart + step.start(index), stepStart + step.end(index));
    useTree(used, stepStart + step.start(index), stepStart + step.end(index));
  }

  /** Notes so many of a lone job's steps. Only one that the warm-up ends in needs a closer look. */
  void carriedSteps(long start, long count, LoneStep step, @Nullable Tree tree) {
    long skipped = start > from ? 0 : Math.min(count, (from - start) / step.nanos());
    if (start <= from && skipped < count) {
      for (int index = 0; index < step.timing().allReduces(); index++) {
        carried(start + skipped * step.nanos(), step, index, tree);
      }
      skipped++;
    }
    if (skipped < count) {
      carriedWholly(start + skipped * step.nanos(), count - skipped, step, tree);
    }
  }

  private void carriedWholly(long start, long count, LoneStep step, @Nullable Tree tree) {
    IntList aggregated = new IntArrayList();
    for (int index = 0; index < step.timing().allReduces(); index++) {
      if (links != null) {
        links.carried(index, step.aggregates(index) ? tree : null, count);
      }
      if (tree != null && step.aggregates(index)) {
        aggregated.add(index);
        useOf(tree).nanos += count * (step.end(index) - step.start(index));
      }
    }
    long allReduces = Math.min(count, SwitchLoad.MOST_ALL_REDUCES + 1) * aggregated.size();
    if (tree != null
        && tree.switches() > 0
        && allReduces > 0
        && cluster.switches.keeps(allReduces)) {
      Intervals times = useOf(tree).times;
      for (long stepStart = start;
          stepStart < start + count * step.nanos();
          stepStart += step.nanos()) {
        for (int i = 0; i < aggregated.size(); i++) {
          int index = aggregated.getInt(i);
          times.add(stepStart + step.start(index), stepStart + step.end(index));
        }
      }
    }
  }

  private TreeUse useOf(Tree tree) {
    for (int i = trees.size() - 1; i >= 0; i--) {
      if (trees.get(i).tree.index() == tree.index()) {
        return trees.get(i);
      }
    }
    trees.add(new TreeUse(tree));
    return trees.get(trees.size() - 1);
  }

  void hostsBusy(long now, long until) {
    for (BusyTime host : hosts) {
      host.add(now, until);
    }
  }

  void jobBusy(long now, long until) {
    hosts[0].add(now, until);
  }

  /** Adds it all to the cluster's load, and returns for how long it aggregated. */
  long close(long now) {
    long aggregating = 0;
    for (TreeUse use : trees) {
      aggregating += use.nanos;
      cluster.switches.add(use.tree, use.nanos, use.times);
    }
    if (links != null) {
      links.addTo(cluster.links, now);
    }
    return aggregating;
  }
}
