package org.inasim.model.scheduler;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.network.Fabric;
import org.inasim.model.noise.Outages;
import org.inasim.model.noise.SwitchFailures;
import org.inasim.model.step.StepPlan;
import org.inasim.model.step.StepTimings;
import org.inasim.model.topology.Cluster;
import org.inasim.model.workload.JobSpec;

/**
 * The scheduler of a reference run. It is told every placement and tree, and only forms the sharing
 * groups of the jobs that are running here.
 */
public final class ReplayScheduler {
  private final ScenarioSpec scenario;
  private final Fabric fabric;
  private final StepTimings timings;
  private final Int2ObjectMap<Communicator> running = new Int2ObjectOpenHashMap<>();
  private final SharingGroups groups;
  private final List<RunningJob> started = new ArrayList<>();

  public ReplayScheduler(ScenarioSpec scenario) {
    this.timings = scenario.stepTimings();
    this.scenario = scenario;
    Cluster cluster = scenario.cluster();
    this.fabric = scenario.openNetwork();
    SwitchHealth unused = new SwitchHealth(cluster, new Outages(SwitchFailures.NONE, 0));
    this.groups = new SharingGroups(cluster, scenario.policies(), unused, running);
  }

  /**
   * Begins a stay that ends after so many steps, and whose hosts its predecessor may still be
   * using.
   */
  public RunningJob start(Schedule.Placement stay, long start, long steps) {
    JobSpec spec = stay.spec.withSteps(steps);
    StepPlan plan = timings.placed(stay.job(), spec, stay.hosts, fabric);
    RunningJob job =
        new RunningJob(
            stay.job(), stay.origin, spec, plan, stay.firstExtraId, scenario, stay.hosts, 0, start);
    job.aggregating().forEach(communicator -> running.put(communicator.number(), communicator));
    started.add(job);
    return job;
  }

  public void assign(Communicator communicator, IntList roots) {
    groups.use(communicator, roots.intStream().mapToObj(communicator.roots()::tree).toList());
  }

  public void leave(RunningJob job) {
    job.leaveNetwork();
    for (Communicator communicator : job.aggregating()) {
      running.remove(communicator.number());
      groups.use(communicator, List.of());
    }
  }

  /** Forms the groups anew, after any of those changes. */
  public Regrouping regroup(long now) {
    List<Communicator> newRivals = new ArrayList<>();
    List<Communicator> reassigned =
        groups.regroup(new HashSet<>(Scheduler.communicatorsOf(started)), newRivals, now);
    Regrouping changes = new Regrouping(List.copyOf(started), reassigned, newRivals);
    started.clear();
    return changes;
  }
}
