package org.inasim.model.network.shared;

import org.inasim.model.time.Nanos;

/** Max-min fairness among flows. */
public final class FairSharing extends WeightedSharing {
  @Override
  double weight(SharedTransfer transfer, long now) {
    return 1;
  }

  @Override
  long reviewAt(SharedTransfer transfer, long now) {
    return Nanos.NEVER;
  }
}
