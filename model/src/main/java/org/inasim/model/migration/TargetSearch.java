package org.inasim.model.migration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import org.inasim.api.Topology;
import org.inasim.model.migration.Racks.AvailableHosts;
import org.jspecify.annotations.Nullable;

/**
 * Finds more compact hosts for one job. Each block offers its best, and is asked again only once
 * its {@link Occupancy} has changed.
 */
final class TargetSearch {
  @SuppressWarnings("ArrayRecordComponent") // Only the comparators compare them.
  private record Target(int[] hosts, int racks, int height, long effort, int level) {}

  private static final Comparator<Target> COMPACTNESS =
      Comparator.comparingInt(Target::racks).thenComparingInt(Target::height);

  private final Topology topology;
  private final Occupancy occupancy;
  private final IntUnaryOperator effort;
  private final Target own;
  private final AvailableHosts[] racks;
  private final @Nullable Target[][] byBlock;

  /** Those of all blocks. Blocks of several levels may offer the same hosts. */
  private final NavigableSet<Target> offers =
      new TreeSet<>(
          COMPACTNESS
              .thenComparingLong(Target::effort)
              .thenComparing(Target::hosts, Arrays::compare)
              .thenComparingInt(Target::level));

  private long searchedAt = -1;

  TargetSearch(Topology topology, Occupancy occupancy, int[] hosts, boolean evicts) {
    this.topology = topology;
    this.occupancy = occupancy;
    this.effort = occupancy.effort(hosts, evicts);
    this.own = target(hosts, 0);
    this.racks = new AvailableHosts[topology.blocks(1)];
    this.byBlock = new Target[topology.height() + 1][];
    Arrays.setAll(byBlock, level -> new Target[level == 0 ? 0 : topology.blocks(level)]);
  }

  /** Up to so many of the most compact sets of hosts, if they are more so than the job's own. */
  List<int[]> best(int count) {
    refresh(topology.height(), 0);
    searchedAt = occupancy.now();
    List<int[]> best = new ArrayList<>();
    for (Iterator<Target> next = offers.iterator(); best.size() < count && next.hasNext(); ) {
      int[] hosts = next.next().hosts;
      if (best.isEmpty() || !Arrays.equals(hosts, best.get(best.size() - 1))) {
        best.add(hosts);
      }
    }
    return best;
  }

  /** What each rack had for the job at the last search, in an array of the caller's own. */
  AvailableHosts[] racks() {
    return racks.clone();
  }

  private void refresh(int level, int block) {
    if (occupancy.changedAt(level, block) <= searchedAt) {
      return;
    } else if (level == 1) {
      racks[block] = new AvailableHosts(topology, block, effort);
    } else {
      int children = topology.blockSize(level) / topology.blockSize(level - 1);
      for (int child = block * children; child < (block + 1) * children; child++) {
        refresh(level - 1, child);
      }
    }
    Target former = byBlock[level][block];
    if (former != null) {
      offers.remove(former);
    }
    int width = topology.blockSize(level) / topology.blockSize(1);
    Optional<Target> offer =
        Racks.gather(
                topology,
                Arrays.copyOfRange(racks, block * width, (block + 1) * width),
                own.hosts.length)
            .map(hosts -> target(hosts, level))
            .filter(target -> COMPACTNESS.compare(target, own) < 0);
    offer.ifPresent(offers::add);
    byBlock[level][block] = offer.orElse(null);
  }

  private Target target(int[] hosts, int level) {
    return new Target(
        hosts,
        Racks.blocks(topology, 1, hosts).length,
        Racks.height(topology, hosts),
        Arrays.stream(hosts).map(effort).asLongStream().sum(),
        level);
  }
}
