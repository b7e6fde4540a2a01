package org.inasim.model.step;

import java.util.stream.IntStream;
import org.inasim.model.network.Network;
import org.inasim.model.network.shared.SharedNetwork;
import org.inasim.model.topology.Cluster;
import org.inasim.model.workload.JobSpec;

/**
 * The step of a job that has neighbouring hosts and no other job beside it. Unlike a {@link
 * StepTiming}, it counts that the job's own collectives contend, and so takes longer to find.
 */
public record AloneStep(long neverNanos, long alwaysNanos) {
  public static AloneStep of(JobSpec job, Network network) {
    StepPlanner planner = new StepPlanner(network);
    if (network instanceof SharedNetwork shared && planner.overlaps(job)) {
      Cluster cluster = shared.oneSwitch(job.hosts());
      int[] hosts = IntStream.range(0, job.hosts()).toArray();
      StepPlan plan =
          planner.plan(job, new StepPlanner.Site(0, hosts, shared.open(cluster, 0, false)));
      return new AloneStep(
          plan.aloneNanos(false, cluster, hosts), plan.aloneNanos(true, cluster, hosts));
    }
    StepPlan plan = planner.plan(job, null);
    return new AloneStep(plan.chainNanos(false), plan.chainNanos(true));
  }
}
