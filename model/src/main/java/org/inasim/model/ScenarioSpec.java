package org.inasim.model;

import java.util.List;
import org.inasim.api.SharingPolicy;
import org.inasim.model.coordination.Coordination;
import org.inasim.model.network.Fabric;
import org.inasim.model.network.Network;
import org.inasim.model.noise.Noise;
import org.inasim.model.random.PolicyRandom;
import org.inasim.model.random.RandomStreams;
import org.inasim.model.step.Compression;
import org.inasim.model.step.StepTimings;
import org.inasim.model.topology.Cluster;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.Workload;

/**
 * Everything that a run's results depend on. It can be run any number of times, also at once.
 *
 * @param warmUpNanos the run's results leave out the time before this, and the jobs that arrive in
 *     it
 * @param fastForward whether steps that no other job affects run in closed form, which never
 *     changes a result
 */
public record ScenarioSpec(
    long seed,
    Cluster cluster,
    Network network,
    Compression compression,
    Workload workload,
    Policies policies,
    List<NamedMeasure> measures,
    Coordination coordination,
    Noise noise,
    Stop stop,
    long warmUpNanos,
    boolean fastForward) {

  /** The same scenario with other policies. */
  public ScenarioSpec withPolicies(Policies others) {
    return new ScenarioSpec(
        seed,
        cluster,
        network,
        compression,
        workload,
        others,
        measures,
        coordination,
        noise,
        stop,
        warmUpNanos,
        fastForward);
  }

  /** A new source of its jobs' steps, for one thread. */
  public StepTimings stepTimings() {
    return new StepTimings(network, compression, cluster);
  }

  /** The network of one run, with no job on it. */
  public Fabric openNetwork() {
    return network.open(cluster, seed, policies.treeChoices() > 1);
  }

  /** Whether a run is replayed with free coordination, to find what its protocol cost. */
  public boolean needsIdealReference() {
    return !coordination.isFree() && coordination.compareWithIdeal();
  }

  /** Whether it is replayed without aggregation. Where jobs can't meet, a formula does that. */
  public boolean needsNeverReference() {
    return network.loadsLinks();
  }

  /** Whether the run's results leave this job out. */
  public boolean isWarmUp(JobSpec job) {
    return job.arrivalNanos() < warmUpNanos;
  }

  /** Makes the sharing policy of a job's stay with this id. */
  public SharingPolicy sharingPolicy(int stay) {
    return new CheckedSharing(policies, cluster.slots(), policyRandom("sharing", stay));
  }

  /** The random stream of one instance of a kind of policy. */
  public PolicyRandom policyRandom(String kind, int instance) {
    return new PolicyRandom(RandomStreams.of(seed, kind), instance);
  }
}
