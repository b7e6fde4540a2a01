package org.inasim.model.network;

import java.util.Set;
import org.inasim.model.topology.Cluster;
import org.inasim.model.workload.CollectiveKind;

/** The papers' network: each job has it to itself, and aggregation multiplies the bandwidth. */
public record DedicatedNetwork(
    double bytesPerSecond,
    long latencyNanos,
    double aggregationSpeedup,
    Host host,
    Set<CollectiveKind> aggregatedKinds)
    implements Network {
  public DedicatedNetwork {
    if (!(bytesPerSecond > 0 && aggregationSpeedup > 0) || latencyNanos < 0) {
      throw new IllegalArgumentException("rates must be positive, and latency not negative");
    }
  }

  /** With one GPU a host, and only all-reduces aggregating. */
  public DedicatedNetwork(double bytesPerSecond, long latencyNanos, double aggregationSpeedup) {
    this(
        bytesPerSecond,
        latencyNanos,
        aggregationSpeedup,
        Host.ONE_GPU,
        Set.of(CollectiveKind.ALL_REDUCE));
  }

  @Override
  public long latencyNanos(long bytes) {
    return latencyNanos;
  }

  @Override
  public Connection unplaced(HostGroups groups) {
    boolean crosses = groups.crossesHosts();
    int merged = groups.merged();
    return (payload, aggregated) -> {
      if (!crosses) {
        return latencyNanos;
      }
      double bytes = payload.bytes() * shareOfAllReduce(payload.kind(), groups) * merged;
      double rate = aggregated ? bytesPerSecond * aggregationSpeedup : bytesPerSecond;
      return Math.addExact(latencyNanos, Math.round(bytes * 1e9 / rate));
    };
  }

  /** The bytes that a collective moves, over those of an all-reduce of its size. */
  private static double shareOfAllReduce(CollectiveKind kind, HostGroups groups) {
    // In the other kinds, what a host's GPUs have in common crosses its link once.
    int senders = kind == CollectiveKind.ALL_TO_ALL ? groups.ranksPerHost() : 1;
    return senders
        * kind.sentByRank(groups.ranks())
        / CollectiveKind.ALL_REDUCE.sentByRank(groups.ranks());
  }

  @Override
  public Fabric open(Cluster cluster, long seed, boolean ranksTrees) {
    return (job, hosts, overlapping) -> this::unplaced;
  }

  @Override
  public boolean loadsLinks() {
    return false;
  }
}
