package org.inasim.model.network.shared;

import org.inasim.model.time.Nanos;

/**
 * After MLTCP (Rajasekaran et al., HotNets 2024): a job's weight grows with the share of its step's
 * bytes that it has sent. So the one that is ahead pulls further ahead, until jobs take turns.
 */
public final class ProgressSharing extends WeightedSharing {
  /**
   * Weights differ at random by up to this share. Otherwise identical jobs that start together
   * would stay in step for ever, which real ones never do.
   */
  private static final double WEIGHT_SPREAD = 0.01;

  private final double finalWeight;
  private final int levels;

  /** The weight rises from 1 to {@code finalWeight}, through so many equally spaced levels. */
  public ProgressSharing(double finalWeight, int levels) {
    if (!(finalWeight >= 1) || levels < 2) {
      throw new IllegalArgumentException("weights must not fall, and need two levels or more");
    }
    this.finalWeight = finalWeight;
    this.levels = levels;
  }

  @Override
  double weight(SharedTransfer transfer, long now) {
    return (1 + (finalWeight - 1) * level(transfer, now) / (levels - 1))
        * (1 + WEIGHT_SPREAD * transfer.tieBreaker);
  }

  private int level(SharedTransfer transfer, long now) {
    return Math.min(levels - 1, (int) (transfer.progress(now) * levels));
  }

  @Override
  long reviewAt(SharedTransfer transfer, long now) {
    int next = level(transfer, now) + 1;
    if (next == levels) {
      return Nanos.NEVER;
    }
    double nanos = ((double) next / levels - transfer.progress(now)) / transfer.progressRate();
    return Nanos.plus(now, Math.max(1, (long) Math.ceil(nanos)));
  }
}
