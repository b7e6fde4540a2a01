package org.inasim.model.network.shared;

/** Max-min fairness among flows, by their weights. */
public abstract class WeightedSharing extends LinkSharing {
  WeightedSharing() {}

  abstract double weight(SharedTransfer transfer, long now);

  /** When, after now, the transfer's weight next changes if it keeps its speed. */
  abstract long reviewAt(SharedTransfer transfer, long now);

  @Override
  final Reallocation newReallocation() {
    return new MaxMin(this);
  }
}
