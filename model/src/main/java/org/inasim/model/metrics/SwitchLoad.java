package org.inasim.model.metrics;

import static org.inasim.model.metrics.ResultKey.JOBS_PER_SWITCH;
import static org.inasim.model.metrics.ResultKey.SWITCH_UTILIZATION;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.Tree;

/**
 * For how long switches sum. Where one has several slots, jobs overlap on it, so that takes the
 * times of all their all-reduces.
 */
final class SwitchLoad {
  /** Beyond this many, keeping and merging the times would dwarf a fast-forwarded run. */
  static final long MOST_ALL_REDUCES = 10_000_000;

  private final boolean overlaps;
  private final AtomicLong kept = new AtomicLong();
  private final Int2ObjectMap<List<Intervals>> bySwitch = new Int2ObjectOpenHashMap<>();
  private final Total slotNanos = new Total();

  SwitchLoad(Cluster cluster) {
    overlaps = cluster.slots().perSwitch() > 1;
  }

  /** Whether to keep the times of so many more all-reduces. Any thread may ask. */
  boolean keeps(long allReduces) {
    return overlaps && !isFull() && kept.addAndGet(allReduces) <= MOST_ALL_REDUCES;
  }

  private boolean isFull() {
    return kept.get() > MOST_ALL_REDUCES;
  }

  /** Adds what one stay aggregated on one tree. */
  void add(Tree tree, long nanos, Intervals times) {
    slotNanos.add(nanos, (long) tree.switches() * tree.rails());
    if (isFull()) {
      bySwitch.clear();
    } else if (overlaps) {
      times.close();
      for (int node : tree.switchNodes()) {
        bySwitch.computeIfAbsent(node, missing -> new ArrayList<>()).add(times);
      }
    }
  }

  /** Takes the measured time, summed over all switches. */
  void putInto(ResultValues values, BigInteger switchNanos) {
    values.put(JOBS_PER_SWITCH, Sum.ratio(slotNanos.value(), switchNanos));
    if (isFull()) {
      values.undefine(
          "over ten million all-reduces aggregated, too many to find their overlaps",
          SWITCH_UTILIZATION);
    } else {
      values.put(
          SWITCH_UTILIZATION, Sum.ratio(overlaps ? busyNanos() : slotNanos.value(), switchNanos));
    }
  }

  private BigInteger busyNanos() {
    return bySwitch.values().stream()
        .map(times -> BigInteger.valueOf(Intervals.union(times)))
        .reduce(BigInteger.ZERO, BigInteger::add);
  }
}
