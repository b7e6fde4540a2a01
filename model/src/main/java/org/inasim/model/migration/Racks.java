package org.inasim.model.migration;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.inasim.api.MigrationRound;
import org.inasim.api.Topology;

/** Finds compact sets of hosts. A rack is a block of level 1. Hosts are always in order. */
final class Racks {
  /**
   * The effort of using a host: least for the job's own, then a free one, then one that another job
   * must leave.
   */
  static final int OWN = 0;

  static final int FREE = 1;
  static final int UNAVAILABLE = Integer.MAX_VALUE;

  /** A rack's available hosts, in order of effort. */
  static final class AvailableHosts {
    private final int[] hosts;
    private final long[] effortBefore;

    AvailableHosts(Topology topology, int rack, IntUnaryOperator effort) {
      hosts =
          hostsOf(topology, 1, rack)
              .filter(host -> effort.applyAsInt(host) != UNAVAILABLE)
              .toArray();
      IntArrays.stableSort(
          hosts, (one, other) -> Integer.compare(effort.applyAsInt(one), effort.applyAsInt(other)));
      effortBefore = new long[hosts.length + 1];
      for (int i = 0; i < hosts.length; i++) {
        effortBefore[i + 1] = effortBefore[i] + effort.applyAsInt(hosts[i]);
      }
    }

    /** How many of the needed hosts the rack can supply. */
    private int supplies(int needed) {
      return Math.min(needed, hosts.length);
    }
  }

  private Racks() {}

  /** The blocks of a level that hold any of some hosts. */
  static int[] blocks(Topology topology, int level, int[] hosts) {
    int size = topology.blockSize(level);
    IntArrayList blocks = new IntArrayList();
    for (int host : hosts) {
      if (blocks.isEmpty() || blocks.topInt() != host / size) {
        blocks.add(host / size);
      }
    }
    return blocks.toIntArray();
  }

  /** The level of the smallest block that holds them all. */
  static int height(Topology topology, int[] hosts) {
    return topology.commonLevel(hosts[0], hosts[hosts.length - 1]);
  }

  static IntStream hostsOf(Topology topology, int level, int block) {
    return IntStream.range(
        block * topology.blockSize(level), (block + 1) * topology.blockSize(level));
  }

  static boolean contains(int[] hosts, int host) {
    return Arrays.binarySearch(hosts, host) >= 0;
  }

  /** The effort for a job that may keep its hosts, and take free ones. */
  static IntUnaryOperator ownOrFree(MigrationRound round, JobPlacement placement) {
    return host ->
        round.free(0, host) > 0 ? FREE : contains(placement.hosts, host) ? OWN : UNAVAILABLE;
  }

  /** So many hosts in the fewest racks, anywhere in the cluster. */
  static Optional<int[]> gather(Topology topology, int count, IntUnaryOperator effort) {
    AvailableHosts[] racks = new AvailableHosts[topology.blocks(1)];
    Arrays.setAll(racks, rack -> new AvailableHosts(topology, rack, effort));
    return gather(topology, racks, count);
  }

  /** So many hosts in the fewest of some racks, if they have enough. */
  static Optional<int[]> gather(Topology topology, AvailableHosts[] racks, int count) {
    boolean[] used = new boolean[racks.length];
    int[] chosen = new int[count];
    for (int found = 0; found < count; ) {
      int needed = count - found;
      int near = found == 0 ? -1 : chosen[0];
      int best = -1;
      for (int i = 0; i < racks.length; i++) {
        if (!used[i]
            && racks[i].hosts.length > 0
            && (best < 0 || isBetter(topology, racks[i], racks[best], needed, near))) {
          best = i;
        }
      }
      if (best < 0) {
        return Optional.empty();
      }
      used[best] = true;
      System.arraycopy(racks[best].hosts, 0, chosen, found, racks[best].supplies(needed));
      found += racks[best].supplies(needed);
    }
    Arrays.sort(chosen);
    return Optional.of(chosen);
  }

  /**
   * Among racks that give as many, the least effort decides, then nearness to a host, unless that
   * is -1, and then the tightest fit.
   */
  private static boolean isBetter(
      Topology topology, AvailableHosts one, AvailableHosts other, int needed, int near) {
    int given = one.supplies(needed);
    if (given != other.supplies(needed)) {
      return given > other.supplies(needed);
    } else if (one.effortBefore[given] != other.effortBefore[given]) {
      return one.effortBefore[given] < other.effortBefore[given];
    }
    int farther =
        near < 0
            ? 0
            : topology.commonLevel(near, one.hosts[0]) - topology.commonLevel(near, other.hosts[0]);
    return farther == 0 ? one.hosts.length < other.hosts.length : farther < 0;
  }
}
