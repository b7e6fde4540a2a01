package org.inasim.model.placement;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.inasim.api.Job;
import org.inasim.api.PlacementPolicy;
import org.inasim.api.PlacementView;
import org.inasim.model.topology.FatTree;

/**
 * MINA's placement (Dong et al., INFOCOM 2025): takes the hosts that minimise the new job's
 * fragments plus {@code alpha} times the free fragments left, by dynamic programming over blocks. A
 * block's table is kept until one of its hosts changes.
 */
public final class MinaPlacement implements PlacementPolicy {
  /**
   * The least cost of taking each number of a block's free hosts.
   *
   * @param share for each child and total so far, how many hosts that child gives
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Table(long version, double[] cost, int[][] share) {}

  private final double alpha;
  private final double[] freeHost;
  private final double[] nothingFree = {0};
  private final List<Int2ObjectMap<Table>> tables = new ArrayList<>();

  public MinaPlacement(double alpha) {
    this.alpha = alpha;
    this.freeHost = new double[] {alpha, 1};
  }

  @Override
  public int[] place(Job job, PlacementView cluster) {
    FreeHosts hosts = ((PoolView) cluster).pool();
    int top = hosts.fatTree().height();
    while (tables.size() <= top) {
      tables.add(new Int2ObjectOpenHashMap<>());
    }
    cost(hosts, top, 0, job.hostCount());
    IntArrayList chosen = new IntArrayList(job.hostCount());
    collect(hosts.fatTree(), top, 0, job.hostCount(), chosen);
    return chosen.toIntArray();
  }

  /** A block's costs, for at least {@code wanted} hosts if it has that many free. */
  private double[] cost(FreeHosts hosts, int level, int block, int wanted) {
    int free = hosts.free(level, block);
    if (free == 0 || level == 0) {
      return free == 0 ? nothingFree : freeHost;
    }
    Table table = tables.get(level).get(block);
    if (table == null
        || table.version() != hosts.version(level, block)
        || table.cost().length <= Math.min(wanted, free)) {
      table = fold(hosts, level, block, wanted);
      tables.get(level).put(block, table);
    }
    return table.cost();
  }

  private Table fold(FreeHosts hosts, int level, int block, int wanted) {
    int children = hosts.fatTree().children(level);
    int[][] share = new int[children][];
    double[] soFar = {0};
    for (int c = 0; c < children; c++) {
      double[] child = cost(hosts, level - 1, block * children + c, wanted);
      if (child.length == 1) {
        continue;
      }
      share[c] = new int[Math.min(wanted + 1, soFar.length + child.length - 1)];
      soFar = foldIn(child, soFar, share[c]);
    }
    int free = hosts.free(level, block);
    if (free == hosts.present(level, block)) {
      soFar[0] = alpha;
      if (free < soFar.length) {
        soFar[free] = 1;
      }
    }
    return new Table(hosts.version(level, block), soFar, share);
  }

  /** The least cost of each total with one more child, whose part in it goes to {@code share}. */
  private static double[] foldIn(double[] child, double[] soFar, int[] share) {
    double[] folded = new double[share.length];
    for (int n = 0; n < folded.length; n++) {
      folded[n] = Double.POSITIVE_INFINITY;
      for (int i = Math.max(0, n - soFar.length + 1); i <= n && i < child.length; i++) {
        double cost = child[i] + soFar[n - i];
        if (cost < folded[n]) {
          folded[n] = cost;
          share[n] = i;
        }
      }
    }
    return folded;
  }

  private void collect(FatTree fatTree, int level, int block, int count, IntArrayList chosen) {
    if (level == 0) {
      chosen.add(block);
      return;
    }
    int[][] share = tables.get(level).get(block).share();
    int left = count;
    for (int c = share.length - 1; left > 0; c--) {
      int given = share[c] == null ? 0 : share[c][left];
      if (given > 0) {
        collect(fatTree, level - 1, block * fatTree.children(level) + c, given, chosen);
        left -= given;
      }
    }
  }
}
