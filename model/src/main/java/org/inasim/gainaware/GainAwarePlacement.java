package org.inasim.gainaware;

import org.inasim.api.Job;
import org.inasim.api.PlacementPolicy;
import org.inasim.api.PlacementView;

/**
 * Takes the hosts that leave the job a tree without costly conflicts, and that split the fewest
 * racks for the jobs to come. Future jobs are assumed to resemble those placed so far.
 */
public final class GainAwarePlacement implements PlacementPolicy {
  private final BenefitCache benefits = new BenefitCache();
  private final BlockUsers blockUsers = new BlockUsers(benefits);

  /** The jobs of more than one host placed so far, and those of them that gain. */
  private long jobs;

  private long gainingJobs;

  /** Sums over the jobs placed so far. */
  private double gains;

  private double dutyCycles;

  @Override
  public int[] place(Job job, PlacementView cluster) {
    Benefit benefit = benefits.of(job);
    jobs += job.hostCount() > 1 ? 1 : 0;
    gainingJobs += benefit.gains() ? 1 : 0;
    gains += benefit.gain();
    dutyCycles += benefit.dutyCycle();
    // Until some job gains, fragmentation is the only cost, so its unit does not matter.
    double typicalConflictCost =
        gainingJobs == 0 ? 1 : gains / gainingJobs * dutyCycles / Math.max(jobs, gainingJobs);
    blockUsers.update(cluster);
    PlacementCosts costs = new PlacementCosts(cluster, blockUsers, benefit, typicalConflictCost);
    return HostSearch.cheapest(cluster, costs, job.hostCount());
  }
}
