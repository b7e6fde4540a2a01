package org.inasim.model.network.shared;

import java.util.Arrays;
import org.inasim.model.random.RandomStreams;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.FatTree;

/**
 * The links as one stay of a job uses them. Those below which it has all the hosts are its own, so
 * that a reference run may let it overlap its successor on them.
 */
final class JobLinks {
  final Cluster cluster;
  final int[] hosts;
  private final FatTree fatTree;
  private final LinkTable common;
  private final LinkTable own;
  private final Routing routing;
  private final RandomStreams hashes;

  /** Whether the job's own collectives can meet on a link. */
  final boolean overlapping;

  /** Counts the changes in which links its transfers join. */
  long version;

  final JobIsolation isolation = new JobIsolation();

  JobLinks(
      Cluster cluster,
      LinkTable common,
      Routing routing,
      int[] hosts,
      RandomStreams hashes,
      boolean overlapping) {
    this.cluster = cluster;
    this.fatTree = cluster.fatTree();
    this.common = common;
    this.own = common.fresh();
    this.routing = routing;
    this.hosts = hosts;
    this.hashes = hashes;
    this.overlapping = overlapping;
  }

  boolean limitsSums() {
    return common.limitsSums();
  }

  LinkTable table(int level, int block) {
    return hasOthers(level, block) ? common : own;
  }

  /** Whether other jobs can have hosts in a block. */
  boolean hasOthers(int level, int block) {
    return countIn(hosts, level, block) < fatTree.blockSize(level);
  }

  /** Whether two collectives can meet on a link. */
  boolean isShared(Link link) {
    return overlapping || hasOthers(link.level, link.block);
  }

  /** How many of some hosts, which are in order, lie in a block. */
  int countIn(int[] some, int level, int block) {
    int size = fatTree.blockSize(level);
    return countBefore(some, (block + 1) * size) - countBefore(some, block * size);
  }

  private static int countBefore(int[] some, int host) {
    int found = Arrays.binarySearch(some, host);
    return found >= 0 ? found : -found - 1;
  }

  /** Adds a flow between the hosts at two places among the job's. */
  void route(int fromPlace, int toPlace, double share, LinkShares load) {
    int from = hosts[fromPlace];
    int to = hosts[toPlace];
    int top = fatTree.commonLevel(from, to);
    load.flowShare = Math.max(load.flowShare, share);
    int path = routing.pathOf(cluster.copies(top), () -> hashes.within(from).stream(to));
    for (int level = 0; level < top; level++) {
      cross(level, from / fatTree.blockSize(level), true, path, share, load);
      cross(level, to / fatTree.blockSize(level), false, path, share, load);
    }
  }

  private void cross(
      int level, int block, boolean upwards, int path, double share, LinkShares load) {
    LinkTable table = table(level, block);
    Link link =
        path == Routing.ALL_PATHS
            ? table.bundle(level, block, upwards)
            : table.above(level, block, path, upwards);
    load.add(link, share / link.width);
  }
}
