package org.inasim.gainaware;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.inasim.gainaware.Resources.Resource;

/**
 * Estimates the cost of the conflicts that a job would have on a tree. Each rival counts once, at
 * the switch or link where it costs most.
 */
final class ConflictCosts {
  /** What a tree's conflicts cost, and whom they are with. */
  record Estimate(double cost, List<Claim> rivals) {}

  /**
   * The cost of coordinating with a rival, where that takes messages, as a share of both jobs'
   * gains.
   */
  private static final double COORDINATION_SHARE = 0.25;

  /** What each rival on the last tree costs. */
  private final DoubleArrayList costs = new DoubleArrayList();

  Estimate estimate(Claim job, Resource[] tree, boolean sharingTakesMessages) {
    List<Claim> rivals = new ArrayList<>();
    costs.clear();
    for (Resource resource : tree) {
      if (resource.claims.length >= resource.slots) {
        addRivals(job, resource, sharingTakesMessages ? COORDINATION_SHARE : 0, rivals);
      }
    }
    double sum = 0;
    for (int i = 0; i < costs.size(); i++) {
      sum += costs.getDouble(i);
    }
    return new Estimate(sum, rivals);
  }

  private void addRivals(
      Claim job, Resource resource, double coordinationShare, List<Claim> rivals) {
    double probability = 1;
    if (resource.slots > 1) {
      List<Claim> others = Arrays.stream(resource.claims).filter(other -> other != job).toList();
      if (others.size() < resource.slots) {
        return;
      }
      probability =
          blockingProbability(
              others.stream().mapToDouble(it -> it.benefit.dutyCycle()).sum(), resource.slots);
    }
    for (Claim other : resource.claims) {
      if (other != job) {
        double cost =
            probability * job.benefit.conflictCost(other.benefit)
                + coordinationShare * (job.benefit.gain() + other.benefit.gain());
        if (other.isAtItsPlaceIn(rivals)) {
          costs.set(other.place, Math.max(cost, costs.getDouble(other.place)));
        } else {
          other.place = rivals.size();
          rivals.add(other);
          costs.add(cost);
        }
      }
    }
  }

  /**
   * The rough probability that all other slots are taken when two jobs want one. It stays above 0,
   * so that a tree without conflicts is always cheaper.
   */
  static double blockingProbability(double dutyCycles, int slots) {
    return slots == 1
        ? 1
        : Math.max(1e-6, StrictMath.pow(Math.min(1, dutyCycles / slots), slots - 1));
  }
}
