package org.inasim.model.network.shared;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.FatTree;
import org.inasim.model.topology.Slots;

/**
 * A cluster's links, adders and pools, each made when a job first has a use for it. Those of the
 * first rail stand for all rails, with their rates added.
 */
final class LinkTable {
  private final Cluster cluster;
  private final double linkRate;
  private final double summingRate;
  private final Slots slots;

  /** Whether loads are read to choose among trees. */
  private final boolean watched;

  /** For a job's own table, the links of its hosts. */
  private final Twins ofHosts = new Twins();

  private final Long2ObjectMap<Twins> directions = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<LinkGroup> adders = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<Link> made = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<Link> bundles = new Long2ObjectOpenHashMap<>();

  private final Long2ObjectMap<MemoryPool> pools = new Long2ObjectOpenHashMap<>();

  /** Takes the rates on one rail. */
  LinkTable(Cluster cluster, double linkRate, double summingRate, Slots slots, boolean watched) {
    this.cluster = cluster;
    this.slots = slots;
    this.watched = watched;
    this.linkRate = linkRate;
    this.summingRate = summingRate;
  }

  /** A table of the same cluster that shares no link with this one. */
  LinkTable fresh() {
    return new LinkTable(cluster, linkRate, summingRate, slots, watched);
  }

  boolean limitsSums() {
    return summingRate < Double.POSITIVE_INFINITY;
  }

  /**
   * One direction of all the links out of a block, which a sprayed flow loads alike. Jobs of
   * different domains may come to a new tree at the same time, so the table is locked.
   */
  synchronized Link bundle(int level, int block, boolean upwards) {
    int width = cluster.copies(level + 1);
    int number = 2 * block * width + (upwards ? 0 : 1);
    return bundles.computeIfAbsent(
        key(level, number),
        (long missing) ->
            new Link(
                level, block, number, linkRate * cluster.rails(), width, newGroup(level, block)));
  }

  private LinkGroup newGroup(int level, int block) {
    int node = cluster.fatTree().node(level, block, 0);
    return level == 0
        ? new LinkGroup(node, Slots.UNLIMITED, watched, ofHosts)
        : new LinkGroup(
            node,
            slots.smallest(),
            watched,
            directions.computeIfAbsent(key(level, block), (long missing) -> new Twins()));
  }

  /** The one of those that leads towards the root with this index. */
  synchronized Link above(int level, int block, int root, boolean upwards) {
    Link bundle = bundle(level, block, upwards);
    int number = bundle.number + 2 * (root % bundle.width);
    return bundle.width == 1
        ? bundle
        : made.computeIfAbsent(key(level, number), (long missing) -> bundle.newMember(number));
  }

  /** The adder of a block's switch on the way to that root. */
  synchronized Link adder(int level, int block, int root) {
    int number = -1 - switchNumber(level, block, root);
    int node = cluster.fatTree().node(level, block, 0);
    LinkGroup group =
        adders.computeIfAbsent(
            node, (long missing) -> new LinkGroup(node, slots.perSwitch(), watched, new Twins()));
    return made.computeIfAbsent(
        key(level, number),
        (long missing) -> new Link(level, block, number, summingRate * cluster.rails(), 1, group));
  }

  /** The memory of that switch. */
  synchronized MemoryPool pool(int level, int block, int root) {
    return pools.computeIfAbsent(
        key(level, switchNumber(level, block, root)), (long missing) -> new MemoryPool());
  }

  private int switchNumber(int level, int block, int root) {
    int copies = cluster.copies(level);
    return block * copies + root % copies;
  }

  private static long key(int level, int number) {
    return (long) number * (FatTree.MAX_HEIGHT + 1) + level;
  }
}
