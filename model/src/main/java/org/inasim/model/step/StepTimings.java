package org.inasim.model.step;

import static java.util.Objects.requireNonNull;

import org.inasim.model.network.Fabric;
import org.inasim.model.network.Network;
import org.inasim.model.network.StepTiming;
import org.inasim.model.topology.Cluster;
import org.inasim.model.workload.JobSpec;
import org.jspecify.annotations.Nullable;

/** Gives jobs' steps on a network, and keeps those that do not depend on a job's hosts. */
public final class StepTimings {
  private final Network network;
  private final StepPlanner planner;
  private final @Nullable RatioChoice ratioChoice;
  private final BySize<StepPlan> unplaced;

  /** For jobs that don't compress. */
  public StepTimings(Network network) {
    this(network, Compression.NONE, null);
  }

  public StepTimings(Network network, Compression compression, @Nullable Cluster cluster) {
    this.network = network;
    this.planner = new StepPlanner(network);
    this.ratioChoice =
        compression.isOn() ? new RatioChoice(compression, requireNonNull(cluster), planner) : null;
    this.unplaced = new BySize<>(network.gpusPerHost());
  }

  /**
   * The times of a job that has no hosts yet.
   *
   * @throws ArithmeticException if a step is too long to count in nanoseconds
   */
  public StepTiming of(JobSpec job) {
    return unplaced(job).timing();
  }

  public StepPlan unplaced(JobSpec job) {
    return unplaced.get(job, () -> plan(job, null));
  }

  /** The step of the job with this number on its hosts, which are in ascending order. */
  public StepPlan placed(int number, JobSpec job, int[] hosts, Fabric fabric) {
    return network.loadsLinks() && !planner.staysInHost(job)
        ? plan(job, new StepPlanner.Site(number, hosts, fabric))
        : unplaced(job);
  }

  private StepPlan plan(JobSpec job, StepPlanner.@Nullable Site site) {
    return ratioChoice == null ? planner.plan(job, site) : ratioChoice.choose(job, site);
  }
}
