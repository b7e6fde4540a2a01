package org.inasim.model.network.shared;

import java.util.Comparator;
import org.inasim.model.time.Nanos;

/**
 * In the spirit of CadentFlow (Abdu Jyothi et al., HotCloud 2020): serves first the all-reduce that
 * would delay its step soonest, and gives the others what is left. Ties go to the lower job number.
 */
public final class LeastSlackSharing extends LinkSharing {
  @Override
  Reallocation newReallocation() {
    return new Priority(this);
  }

  /** The order in which transfers are served at some time. */
  Comparator<Share> at(long now) {
    return Comparator.comparingLong((Share share) -> share.transfer.slack(now))
        .thenComparingInt(share -> share.transfer.job);
  }

  /**
   * Priorities are reviewed only when a slack reaches 0. Reviewing them whenever two slacks cross
   * would never end, since transfers with equal slack keep overtaking each other.
   */
  long reviewAt(SharedTransfer transfer, long now) {
    long slack = transfer.slack(now);
    return slack <= 0 || transfer.speed() == 1
        ? Nanos.NEVER
        : Nanos.plus(now, (long) Math.ceil(slack / (1 - transfer.speed())));
  }
}
