package org.inasim.model.network;

import java.util.Set;
import org.inasim.model.topology.Cluster;
import org.inasim.model.workload.CollectiveKind;
import org.inasim.model.workload.ProcessGroups;

/** How collectives cross the cluster. It is the one place where their times come from. */
public interface Network {
  Host host();

  /** What a collective of this size takes besides its data and its algorithm's steps. */
  long latencyNanos(long bytes);

  /** The kinds of collective that switches can aggregate. */
  Set<CollectiveKind> aggregatedKinds();

  /** For a job that has no hosts yet, as if nothing but its hosts' links could slow it. */
  Connection unplaced(HostGroups groups);

  /**
   * The network of one run, with no job on it.
   *
   * @param ranksTrees whether its ports must answer {@link Port#leastLoadedFirst}
   */
  Fabric open(Cluster cluster, long seed, boolean ranksTrees);

  /** Whether collectives put a load on links that can be reported. */
  boolean loadsLinks();

  default int gpusPerHost() {
    return host().gpus();
  }

  /** The time of a collective whose groups each lie within a host. */
  default long nanosWithinHosts(HostGroups groups, Payload payload) {
    double seconds = payload.bytes() * host().secondsPerByte(payload.kind(), groups);
    return groups.ranks() == 1
        ? 0
        : Math.addExact(latencyNanos(payload.bytes()), Math.round(seconds * 1e9));
  }

  /** Whether a collective that crosses hosts asks to aggregate. */
  default boolean mayAggregate(HostGroups groups, Connection connection, Payload payload) {
    return groups.role() == ProcessGroups.Role.DATA
        && aggregatedKinds().contains(payload.kind())
        && connection.wantsAggregation(payload);
  }
}
