package org.inasim.model.network.shared;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.inasim.model.network.Connection;
import org.inasim.model.network.Fabric;
import org.inasim.model.network.Host;
import org.inasim.model.network.HostGroups;
import org.inasim.model.network.Network;
import org.inasim.model.network.collective.Algorithm;
import org.inasim.model.network.collective.Sparsity;
import org.inasim.model.random.RandomStreams;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.FatTree;
import org.inasim.model.topology.Slots;
import org.inasim.model.workload.CollectiveKind;

/**
 * A network in which each direction of each link carries at most {@code linkRate}. Rates are in
 * bytes a second.
 *
 * @param algorithms the hosts' algorithm, or several of which each all-reduce takes the fastest. A
 *     collective then asks to aggregate only if that is no slower.
 * @param summingRate the most that a switch can take in to sum, which may be infinite
 * @param linksPerHost the cluster's rails, for the times of jobs that are not yet placed
 */
public record SharedNetwork(
    double linkRate,
    long latencyNanos,
    List<Algorithm> algorithms,
    Routing routing,
    LinkSharing linkSharing,
    double summingRate,
    SwitchMemory memory,
    Sparsity sparsity,
    Host host,
    int linksPerHost,
    Latencies latencies,
    Ceilings ceilings,
    Set<CollectiveKind> aggregatedKinds)
    implements Network {
  private static final Slots NO_LIMIT = new Slots(Slots.UNLIMITED, Slots.UNLIMITED);

  public SharedNetwork {
    if (!(linkRate > 0 && summingRate > 0) || latencyNanos < 0) {
      throw new IllegalArgumentException("rates must be positive, and latency not negative");
    }
  }

  @Override
  public long latencyNanos(long bytes) {
    return latencies.at(latencyNanos, bytes);
  }

  @Override
  public Connection unplaced(HostGroups groups) {
    int[] places = groups.hosts();
    int hosts = places[places.length - 1] + 1;
    return open(oneSwitch(hosts), 0, Double.POSITIVE_INFINITY, NO_LIMIT, false)
        .attach(0, IntStream.range(0, hosts).toArray(), false)
        .connect(groups);
  }

  /** A cluster in which only their own links limit so many hosts. */
  public Cluster oneSwitch(int hosts) {
    return new Cluster(new FatTree(List.of(hosts), List.of(linksPerHost)), NO_LIMIT).withRails();
  }

  @Override
  public Fabric open(Cluster cluster, long seed, boolean ranksTrees) {
    return open(cluster, seed, summingRate, cluster.slots(), ranksTrees);
  }

  private Fabric open(Cluster cluster, long seed, double sums, Slots slots, boolean ranksTrees) {
    LinkTable table = new LinkTable(cluster, linkRate * ceilings.links(), sums, slots, ranksTrees);
    return new Fabric() {
      @Override
      public Attachment attach(int job, int[] hosts, boolean overlapping) {
        RandomStreams hashes = RandomStreams.of(seed, "routing").within(job);
        double tieBreaker = RandomStreams.of(seed, "link-sharing").stream(job).nextDouble();
        JobLinks links = new JobLinks(cluster, table, routing, hosts, hashes, overlapping);
        return groups -> new Paths(SharedNetwork.this, links, groups, tieBreaker);
      }

      @Override
      public Fabric idle() {
        return open(cluster, seed, sums, NO_LIMIT, false);
      }
    };
  }

  @Override
  public boolean loadsLinks() {
    return true;
  }
}
