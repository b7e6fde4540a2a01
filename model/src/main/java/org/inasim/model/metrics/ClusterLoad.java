package org.inasim.model.metrics;

import static org.inasim.model.metrics.ResultKey.AGGREGATION_SHARE;
import static org.inasim.model.metrics.ResultKey.BUSIEST_HOST_SHARE;
import static org.inasim.model.metrics.ResultKey.COST;
import static org.inasim.model.metrics.ResultKey.LEVEL_0_BUSIEST_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.LEVEL_0_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.LEVEL_1_BUSIEST_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.LEVEL_1_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.LEVEL_2_BUSIEST_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.LEVEL_2_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.MEASURED_NS;
import static org.inasim.model.metrics.ResultKey.WEIGHTED_AGGREGATION_SHARE;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.List;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.network.LinkLoads;
import org.inasim.model.topology.Cluster;

/** What all jobs ask of the cluster between the end of the warm-up and the stop, exactly. */
final class ClusterLoad {
  /** Every run has the same keys, whatever its height, so that runs can share a table. */
  private static final List<List<ResultKey>> LEVEL_KEYS =
      List.of(
          List.of(LEVEL_0_LINK_LOAD, LEVEL_0_BUSIEST_LINK_LOAD),
          List.of(LEVEL_1_LINK_LOAD, LEVEL_1_BUSIEST_LINK_LOAD),
          List.of(LEVEL_2_LINK_LOAD, LEVEL_2_BUSIEST_LINK_LOAD));

  final long from;
  final SwitchLoad switches;
  final LinkLoads links;
  final Sum aggregating = new Sum();
  final Int2LongOpenHashMap hostBusyNanos = new Int2LongOpenHashMap();
  private final ScenarioSpec scenario;
  private final HostUse hosts;

  /** The running time of the jobs that could aggregate or fail to: not those inside one host. */
  private final Sum communicating = new Sum();

  private double cost;

  ClusterLoad(ScenarioSpec scenario) {
    this.scenario = scenario;
    this.from = scenario.warmUpNanos();
    this.hosts = new HostUse(scenario.network().gpusPerHost());
    this.switches = new SwitchLoad(scenario.cluster());
    this.links = new LinkLoads(scenario.cluster());
  }

  /** Adds the hosts that a job held. Its stays have added the rest. */
  void add(JobResult job) {
    long nanos = Math.min(job.runningNanos(), Math.max(0, job.until() - from));
    hosts.add(job, nanos);

    if (job.stays().stream().anyMatch(Stay::communicates)) {
      communicating.add(nanos, job.spec().hosts());
    }
    cost += job.cost(from);
  }

  /** Returns the loads of the links by level, or nothing if the network has none. */
  List<LinkLoads.Level> putInto(ResultValues values, long stop) {
    Cluster cluster = scenario.cluster();
    long nanos = Math.max(0, stop - from);
    values.put(MEASURED_NS, nanos);
    values.put(AGGREGATION_SHARE, Sum.ratio(aggregating.plain(), communicating.plain()));
    values.put(
        WEIGHTED_AGGREGATION_SHARE, Sum.ratio(aggregating.weighted(), communicating.weighted()));
    hosts.putInto(values, Sum.product(nanos, cluster.hosts()));
    switches.putInto(values, Sum.product(nanos, cluster.switches()));
    values.put(
        BUSIEST_HOST_SHARE, Sum.ratio(hostBusyNanos.values().longStream().max().orElse(0), nanos));
    values.put(COST, cost);
    List<LinkLoads.Level> levels =
        scenario.network().loadsLinks() && nanos > 0 ? links.over(nanos) : List.of();
    for (int level = 0; level < LEVEL_KEYS.size(); level++) {
      LinkLoads.Level load = level < levels.size() ? levels.get(level) : null;
      values.put(LEVEL_KEYS.get(level).get(0), load == null ? null : load.meanLoad());
      values.put(LEVEL_KEYS.get(level).get(1), load == null ? null : load.busiestLoad());
    }
    return levels;
  }
}
