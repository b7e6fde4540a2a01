package org.inasim.model.step;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.inasim.model.network.Connection;
import org.inasim.model.network.Fabric;
import org.inasim.model.network.HostGroups;
import org.inasim.model.network.Network;
import org.inasim.model.network.Payload;
import org.inasim.model.network.StepTiming;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.Profile;
import org.inasim.model.workload.Step;
import org.jspecify.annotations.Nullable;

/** Divides a job's step among communicators, and times it on a network. */
final class StepPlanner {
  /** The hosts of the job with this number, in ascending order. */
  @SuppressWarnings("ArrayRecordComponent") // Sites are never compared.
  record Site(int number, int[] hosts, Fabric fabric) {}

  /** For each model and size. Each can take megabytes. */
  private static final int MOST_TIMES = 4;

  private final Network network;
  private final BySize<Map<List<GraphTimes.Duration>, GraphTimes>> recentTimes;
  private final BySize<StepGraph> graphs;
  private final BySize<Boolean> sendsGradients;

  StepPlanner(Network network) {
    this.network = network;
    this.recentTimes = new BySize<>(network.gpusPerHost());
    this.graphs = new BySize<>(network.gpusPerHost());
    this.sendsGradients = new BySize<>(network.gpusPerHost());
  }

  /** Whether all of its step folds into compute. */
  boolean staysInHost(JobSpec job) {
    return job.hosts() == 1 && !isPapersLoneHost(job);
  }

  /**
   * The papers' job of one host sends nothing, but has a tree and counts as aggregating. It is a
   * profile on a whole host, asked for in hosts or in GPUs, unless shared links tell its GPUs
   * apart.
   */
  private boolean isPapersLoneHost(JobSpec job) {
    return job.hosts() == 1
        && job.model() instanceof Profile
        && !job.sharesHost(network.gpusPerHost())
        && (!network.loadsLinks() || network.gpusPerHost() == 1);
  }

  boolean sendsGradients(JobSpec job) {
    return !isPapersLoneHost(job)
        && sendsGradients.get(
            job, () -> step(job).operations().stream().anyMatch(StepPlanner::sendsGradients));
  }

  private static boolean sendsGradients(Step.Operation operation) {
    return operation instanceof Step.Collective collective
        && collective.groups().role().reducesGradients(collective.kind())
        && collective.groups().size() > 1;
  }

  /** Whether its own collectives can run at once. */
  boolean overlaps(JobSpec job) {
    return !(job.model() instanceof Profile) && graph(job).groups.size() > 1;
  }

  /** The step on these hosts, or as if only the hosts' links could slow it. */
  StepPlan plan(JobSpec job, @Nullable Site site) {
    boolean overlaps = overlaps(job);
    Fabric.Attachment attachment =
        site == null ? network::unplaced : site.fabric.attach(site.number, site.hosts, overlaps);
    if (job.model() instanceof Profile profile && !staysInHost(job)) {
      return ofProfile(job, profile, attachment);
    }
    return ofGraph(
        job,
        attachment,
        site != null && overlaps
            ? () -> site.fabric.idle().attach(site.number, site.hosts, true)
            : null);
  }

  /** A profile needs no graph if all its all-reduces may aggregate. */
  private StepPlan ofProfile(JobSpec job, Profile profile, Fabric.Attachment attachment) {
    HostGroups all =
        HostGroups.all(job.hosts(), job.ranks(network.gpusPerHost()), network.gpusPerHost());
    Connection connection = attachment.connect(all);
    if (!profile.allReduces().stream()
        .allMatch(each -> network.mayAggregate(all, connection, Payload.allReduce(each.bytes())))) {
      return ofGraph(job, groups -> connection, null);
    }
    StepTiming timing = new StepTiming(profile, job.hosts(), connection);
    CommunicatorPlan only =
        new CommunicatorPlan(all, all.hosts(), true, connection, timing, IntArrays.EMPTY_ARRAY);
    return new StepPlan(List.of(only), timing, null);
  }

  private StepPlan ofGraph(
      JobSpec job, Fabric.Attachment attachment, @Nullable Supplier<Fabric.Attachment> idle) {
    StepGraph graph = graph(job);
    List<Connection> connections = graph.groups.stream().map(attachment::connect).toList();
    List<GraphTimes.Duration> durations = new ArrayList<>();
    for (StepGraph.Collective each : graph.collectives) {
      Connection connection = connections.get(each.groups());
      boolean aggregates =
          network.mayAggregate(graph.groups.get(each.groups()), connection, each.payload());
      durations.add(
          new GraphTimes.Duration(
              connection.nanos(each.payload(), false),
              connection.nanos(each.payload(), aggregates),
              aggregates));
    }
    Map<List<GraphTimes.Duration>, GraphTimes> known = recentTimes.get(job, HashMap::new);
    if (known.size() > MOST_TIMES) {
      known.clear();
    }
    GraphTimes times =
        known.computeIfAbsent(
            durations, key -> new GraphTimes(job.model().name(), job.hosts(), graph, key));
    TimedGraph timed = new TimedGraph(graph, times, connections, idle);
    return new StepPlan(timed.communicators, times.whole, timed);
  }

  private StepGraph graph(JobSpec job) {
    return graphs.get(job, () -> GraphBuilder.build(step(job), network));
  }

  private Step step(JobSpec job) {
    return job.model().step(job.ranks(network.gpusPerHost()));
  }
}
