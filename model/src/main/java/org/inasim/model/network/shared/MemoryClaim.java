package org.inasim.model.network.shared;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A transfer's part of the switches' pooled memory. Its room is the least that any of its switches
 * gives it, and changes whenever a collective begins or ends in one of them.
 */
final class MemoryClaim {
  private final SharedTransfer transfer;

  /** The share that the switches summed, of the last collective to end at each place in a step. */
  private final double[] aggregatedShares;

  /** The claims whose room the last change of this one has changed. */
  private final List<MemoryClaim> affected = new ArrayList<>(0);

  private @Nullable MemoryUse held;
  private double room;

  /** The shares of its data that were left, and had been aggregated, when its room last changed. */
  private double left;

  private double aggregated;

  MemoryClaim(SharedTransfer transfer, int collectives) {
    this.transfer = transfer;
    this.aggregatedShares = new double[collectives];
    Arrays.fill(aggregatedShares, 1);
  }

  /** Takes memory as the flows begin. */
  void take(MemoryUse use, long now, Reallocation reallocation) {
    held = use;
    room = use.roomAlone();
    left = 1;
    aggregated = 0;
    use.pools.forEach(pool -> pool.join(this, use.need));
    divide(use.pools, now, reallocation);
  }

  /** Gives back any memory, as the collective with this place in its step ends or is cut off. */
  void release(int index, long now, Reallocation reallocation) {
    MemoryUse use = held;
    if (use != null) {
      held = null;
      aggregatedShares[index] = Math.min(1, aggregated + left * use.aggregated(room));
      use.pools.forEach(pool -> pool.leave(this, use.need));
      divide(use.pools, now, reallocation);
    }
  }

  private void divide(List<MemoryPool> pools, long now, Reallocation reallocation) {
    for (MemoryPool pool : pools) {
      for (MemoryClaim claim : pool.claims) {
        if (claim.adjust(now, reallocation) && claim.transfer.job != transfer.job) {
          affected.add(claim);
        }
      }
    }
  }

  /** Follows its switches' state, and returns whether that has changed its room. */
  private boolean adjust(long now, Reallocation reallocation) {
    MemoryUse use = requireNonNull(held);
    double least = use.roomAlone();
    for (MemoryPool pool : use.pools) {
      least = Math.min(least, use.roomAmong(pool.demand()));
    }
    if (least == room || transfer.endsBy(now)) {
      return false;
    }
    double stillLeft = transfer.continueAs(use.phase(least), now, reallocation);
    aggregated += (left - stillLeft) * use.aggregated(room);
    left = stillLeft;
    room = least;
    return true;
  }

  /** Names the other jobs whose room it has changed, once their new times are known. */
  void announce(IntConsumer retimed) {
    affected.forEach(claim -> retimed.accept(claim.transfer.job));
    affected.clear();
  }

  double aggregatedShare(int index) {
    return aggregatedShares[index];
  }

  /** The share of the fullest of a collective's pools that others ask for. */
  double demandOfOthers(MemoryUse use) {
    long most = 0;
    for (MemoryPool pool : use.pools) {
      long own = held != null && held.pools.contains(pool) ? held.need : 0;
      most = Math.max(most, pool.demand() - own);
    }
    return (double) most / use.capacity;
  }
}
