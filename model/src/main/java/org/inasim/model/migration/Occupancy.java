package org.inasim.model.migration;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.IntUnaryOperator;
import org.inasim.api.MigrationRound;
import org.inasim.api.Topology;

/** What stands in the way of taking each host, and when that last changed in each block. */
final class Occupancy {
  private static final int FREE = 0;
  private static final int IMMOVABLE = Integer.MAX_VALUE;

  private final Topology topology;

  /** For each host, the size of the job that would have to leave it. */
  private final int[] occupant;

  private final long[][] changedAt;
  private long updates;

  Occupancy(Topology topology) {
    this.topology = topology;
    this.occupant = new int[topology.blocks(0)];
    this.changedAt = new long[topology.height() + 1][];
    Arrays.setAll(changedAt, level -> new long[topology.blocks(level)]);
  }

  void update(MigrationRound round, Collection<JobPlacement> movable) {
    updates++;
    int[] now = new int[occupant.length];
    Arrays.fill(now, IMMOVABLE);
    for (int host = round.nextFree(0); host >= 0; host = round.nextFree(host + 1)) {
      now[host] = FREE;
    }
    for (JobPlacement placement : movable) {
      for (int host : placement.hosts) {
        now[host] = placement.hosts.length;
      }
    }
    for (int host = 0; host < now.length; host++) {
      for (int level = 1; now[host] != occupant[host] && level < changedAt.length; level++) {
        changedAt[level][host / topology.blockSize(level)] = updates;
      }
      occupant[host] = now[host];
    }
  }

  /** The time on the clock of {@link #changedAt}, which counts updates. */
  long now() {
    return updates;
  }

  long changedAt(int level, int block) {
    return changedAt[level][block];
  }

  /**
   * The effort for a job that may keep its hosts, take free ones, and perhaps evict smaller jobs.
   */
  IntUnaryOperator effort(int[] own, boolean evicts) {
    return host -> {
      if (occupant[host] == FREE) {
        return Racks.FREE;
      } else if (evicts && occupant[host] < own.length) {
        return own.length + occupant[host];
      }
      return Racks.contains(own, host) ? Racks.OWN : Racks.UNAVAILABLE;
    };
  }
}
