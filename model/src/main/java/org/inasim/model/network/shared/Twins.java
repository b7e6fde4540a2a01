package org.inasim.model.network.shared;

import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Link groups that often have the same loads: the two directions out of a block, or the links of
 * all a job's hosts. Of those that no communicator has ever told apart, the first stands for all.
 */
final class Twins {
  private record Split(long kind, DoubleList loads) {}

  private final List<LinkGroup> groups = new ArrayList<>(2);
  private long lastKind;

  void add(LinkGroup group) {
    groups.add(group);
  }

  /** Takes a description of all that a new communicator puts on each group that it uses. */
  void split(Map<LinkGroup, DoubleList> loads) {
    Map<Split, Long> kinds = new HashMap<>();
    LongSet seen = new LongOpenHashSet();
    for (LinkGroup group : groups) {
      DoubleList load = loads.get(group);
      if (load != null) {
        group.kind = kinds.computeIfAbsent(new Split(group.kind, load), key -> ++lastKind);
      }
      group.update(!seen.add(group.kind));
    }
  }
}
