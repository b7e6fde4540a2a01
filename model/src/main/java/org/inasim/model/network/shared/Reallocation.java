package org.inasim.model.network.shared;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Gives transfers their speeds after some have come or gone. Each transfer has its own instance,
 * since domains run in parallel.
 */
abstract class Reallocation {
  /** Speeds that are this close are taken to be equal, since the rest is rounding error. */
  static final double ROUNDING = 1e-12;

  /** The transfers whose speeds may have changed. */
  final List<Share> included = new ArrayList<>();

  /** Notes that a transfer is about to leave its links. */
  abstract void leaving(Share share);

  /** Notes that a transfer has joined its links, or that its weight or priority has changed. */
  abstract void review(Share share, long now);

  /** Finds the new speeds, and includes all that it changes. */
  abstract void solve(long now);

  /** When, after now, a transfer's weight or priority next changes if it keeps its speed. */
  abstract long reviewAt(Share share, long now);

  final void include(Share share) {
    if (!share.included) {
      share.included = true;
      included.add(share);
    }
  }

  /** Puts the changes into effect, and names all but one transfer whose times they move. */
  @SuppressWarnings("ReferenceEquality")
  final void complete(Share own, long now, IntConsumer retimed) {
    solve(now);
    for (int i = 0; i < included.size(); i++) {
      Share share = included.get(i);
      SharedTransfer transfer = share.transfer;
      long due = transfer.due();
      share.included = false;
      transfer.setSpeed(share.speed, now);
      transfer.reviewAt(reviewAt(share, now));
      if (share != own && transfer.due() != due) {
        retimed.accept(transfer.job);
      }
    }
    included.clear();
  }
}
