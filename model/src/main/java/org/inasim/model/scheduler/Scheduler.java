package org.inasim.model.scheduler;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.inasim.engine.SimulationException;
import org.inasim.model.Migration;
import org.inasim.model.PolicyException;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.network.Fabric;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Outages;
import org.inasim.model.step.StepPlan;
import org.inasim.model.step.StepTimings;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.HostPool;
import org.inasim.model.topology.Roots;
import org.inasim.model.topology.Tree;
import org.inasim.model.workload.JobSpec;
import org.jspecify.annotations.Nullable;

/**
 * Admits jobs, assigns trees, forms sharing groups and orders moves, for both levels of detail. A
 * round costs time for what it changes, not for the size of the cluster.
 */
public final class Scheduler {
  private final ScenarioSpec scenario;
  private final SwitchHealth health;
  private final StepTimings timings;
  private final Placer placer;
  private final TreeAssigner trees;
  private final Fabric fabric;
  private final JobQueue queue;
  private final HostPool hosts;
  private final SharedHosts sharedHosts;
  private final SharingGroups groups;
  private final Moves moves;
  private final @Nullable Migrator migrator;
  private final @Nullable TreeChanges treeChanges;
  private final Fragmentation fragmentation;
  private final Int2ObjectMap<RunningJob> running = new Int2ObjectLinkedOpenHashMap<>();

  private final Int2ObjectMap<Communicator> communicators = new Int2ObjectLinkedOpenHashMap<>();
  private final List<Communicator> moved = new ArrayList<>();

  private final Schedule schedule = new Schedule();
  private long failuresInWarmUp;

  /** Numbers the stays after moves, and the communicators beyond each job's first. */
  private int nextId;

  private long lastRound;

  public Scheduler(ScenarioSpec scenario, Trials trials, Outages outages) {
    this.scenario = scenario;
    Cluster cluster = scenario.cluster();
    this.health = new SwitchHealth(cluster, outages);
    this.timings = scenario.stepTimings();

    this.hosts = new HostPool(cluster);
    this.sharedHosts = new SharedHosts(hosts, scenario.network().gpusPerHost());

    this.fabric = scenario.openNetwork();
    this.groups = new SharingGroups(cluster, scenario.policies(), health, communicators);

    this.fragmentation = new Fragmentation(scenario.warmUpNanos());
    this.nextId = scenario.workload().size();

    Migration migration = scenario.policies().migration();
    long changeCost = scenario.policies().treeChangeNanos();

    RoundView.State state =
        new RoundView.State(cluster, running, communicators, groups.chosen, health);
    try {
      this.queue = new JobQueue(scenario, timings, sharedHosts);
      this.moves = new Moves(migration, hosts, queue.bookings);
      this.placer = new Placer(scenario, state, hosts);
      this.trees = new TreeAssigner(scenario, state, trials, this::changeTree, groups::hasRoomFor);
      boolean everAggregates =
          (migration.isOn() || changeCost > 0) && scenario.sharingPolicy(0).everAggregates();
      Migrator.Resources resources =
          new Migrator.Resources(running, hosts, queue.bookings, fabric, timings, moves);
      this.migrator =
          migration.isOn() ? new Migrator(scenario, state, resources, everAggregates) : null;
      this.treeChanges =
          changeCost > 0 ? new TreeChanges(cluster, groups, changeCost, everAggregates) : null;
    } catch (PolicyException e) {
      throw SimulationException.of("the scheduler", 0, e);
    }
  }

  /** When the next round is due that no job's finish or stop prompts, or {@link Nanos#NEVER}. */
  public long nextAppointment() {
    return Math.min(nextChange(), groups.nextInstallation());
  }

  /** When a job next arrives or ends its pause, or a switch is found failed or back. */
  private long nextChange() {
    return Math.min(Math.min(queue.nextArrival(), health.nextChange()), moves.nextResume());
  }

  /** The mean number of free fragments since the warm-up, if any time has passed. */
  public @Nullable Double freeFragments(long stop) {
    return fragmentation.mean(stop);
  }

  /** Whether every job has finished. */
  public boolean isDone() {
    return queue.isEmpty() && running.isEmpty() && moves.paused().isEmpty();
  }

  /** Whether a round needs to know how far the jobs are. */
  public boolean readsProgress() {
    return migrator != null || treeChanges != null;
  }

  /** The failures of switches that have been detected since the warm-up. */
  public long switchFailures() {
    return health.failures() - failuresInWarmUp;
  }

  /** Whether the run ends with the last round, because that has admitted the last job. */
  public boolean stopsAtAdmission() {
    return scenario.stop().atLastAdmission() && queue.isEmpty();
  }

  /** When the run stopped, once it has and jobs are left. */
  public long stopTime() {
    return stopsAtAdmission() ? lastRound : scenario.stop().timeLimitNanos();
  }

  /** Whether a round needs to know which trees are free. */
  public boolean readsSlots() {
    return trees.readsSlots();
  }

  /** The communicators whose assigned trees cross a resource. */
  public List<Communicator> claimants(int resource) {
    return groups.all.on(resource);
  }

  /** Those that this round has so far moved off a tree, whose slots they may still hold. */
  public List<Communicator> moved() {
    return moved;
  }

  /** The round at time 0, or at an appointment. */
  public Round onAppointment(long now, Poll poll) {
    return recorded(appointment(now, poll), null, 0);
  }

  private Round appointment(long now, Poll poll) {
    if (now > 0 && nextChange() > now) {
      return conclude(now, List.of(), List.of(), false, null); // No policy has anything new to see.
    }
    queue.arriveUntil(now);
    boolean switchesChanged = health.update(now);
    if (now < scenario.warmUpNanos()) {
      failuresInWarmUp = health.failures();
    }
    return round(
        now,
        switchesChanged,
        moves.resume(now, (before, to, firstStep) -> resume(before, to, firstStep, now)),
        poll);
  }

  /** The round when a job ends its stay after so many steps: all of them, or else to move. */
  public Round onLeave(RunningJob job, long steps, long now, Poll poll) {
    running.remove(job.number());
    job.leaveNetwork();
    for (Communicator communicator : job.aggregating()) {
      communicators.remove(communicator.number());
      groups.assign(communicator, null);
    }
    if (steps < job.spec().steps()) {
      moves.onStop(job, steps, now);
    } else {
      queue.finished(job.number(), now);
      sharedHosts.release(job.number(), job.spec(), job.hosts().toIntArray());
      moves.onFinish(job, now);
    }
    return recorded(round(now, false, List.of(), poll), job, steps);
  }

  private Round recorded(Round round, @Nullable RunningJob left, long steps) {
    lastRound = round.time();
    if (scenario.needsIdealReference() || scenario.needsNeverReference()) {
      schedule.add(round, left, steps);
    }
    return round;
  }

  /** Completes the schedule, once the run is over. */
  public void endSchedule() {
    schedule.end(isDone() ? Nanos.NEVER : stopTime());
  }

  /** All decisions so far, if the scenario needs a reference run. */
  public Schedule schedule() {
    return schedule;
  }

  private Round round(long now, boolean switchesChanged, List<RunningJob> resumed, Poll poll) {
    List<Communicator> newcomers = switchesChanged ? displace() : new ArrayList<>();
    newcomers.removeAll(communicatorsOf(resumed));
    newcomers.addAll(communicatorsOf(resumed));
    List<RunningJob> admitted = new ArrayList<>();
    for (JobQueue.Admission next = queue.admit(now, hosts.free());
        next != null;
        next = queue.admit(now, hosts.free())) {
      admitted.add(admit(next, now));
    }
    newcomers.addAll(communicatorsOf(admitted));
    trees.assign(now, newcomers, switchesChanged, poll::isFree);
    if (treeChanges != null) {
      Set<Communicator> exempt = new HashSet<>(newcomers);
      treeChanges.review(
          each -> exempt.contains(each) || !communicators.containsKey(each.number()),
          each -> Math.max(0, each.job().stopsAfter - each.job().stepsDone(now, poll)));
    }
    return conclude(now, admitted, resumed, switchesChanged, poll);
  }

  /** Forms the groups and, if it may ask the jobs, lets the migration policy order moves. */
  private Round conclude(
      long now,
      List<RunningJob> admitted,
      List<RunningJob> resumed,
      boolean switchesChanged,
      @Nullable Poll poll) {
    Set<Communicator> started = new HashSet<>(communicatorsOf(admitted));
    started.addAll(communicatorsOf(resumed));
    groups.settle(started, now);
    if (switchesChanged) {
      communicators.values().forEach(each -> groups.renew(each, now));
    }
    List<Communicator> newRivals = new ArrayList<>();
    List<Communicator> reassigned = groups.regroup(started, newRivals, now);
    moved.clear();
    List<RunningJob> ordered =
        migrator == null || poll == null ? List.of() : migrator.migrate(now, poll);
    fragmentation.note(now, hosts.fragments(false));
    return new Round(
        now,
        admitted,
        resumed,
        reassigned,
        newRivals,
        ordered,
        running.values(),
        moves.paused().values(),
        hosts);
  }

  /** Those that can have trees. */
  static List<Communicator> communicatorsOf(List<RunningJob> jobs) {
    List<Communicator> all = new ArrayList<>(jobs.size());
    jobs.forEach(job -> all.addAll(job.aggregating()));
    return all;
  }

  /**
   * Takes away the trees that cross a failed switch. Returns all that a failure has left without a
   * tree.
   */
  private List<Communicator> displace() {
    List<Communicator> displaced = new ArrayList<>();
    for (Communicator each : communicators.values()) {
      long failedAt = each.tree == null ? Nanos.NEVER : health.downSince(each.tree);
      if (failedAt != Nanos.NEVER) {
        each.displaced = true;
        each.treeLostAt = Math.min(each.treeLostAt, Math.max(failedAt, each.job().start()));
        changeTree(each, null);
      }
      if (each.displaced) {
        displaced.add(each);
      }
    }
    return displaced;
  }

  private RunningJob admit(JobQueue.Admission entry, long now) {
    JobSpec spec = entry.spec();
    StepTiming estimate = timings.of(spec);
    int[] chosen = placer.place(entry, estimate, now);
    long delay =
        scenario
            .noise()
            .startDelay(scenario.seed(), entry.number(), spec.steps(), estimate.neverStep());
    return start(
        entry.number(),
        new RunningJob.Origin(entry.number(), now, 0, 0),
        spec,
        chosen,
        Nanos.plus(now, delay));
  }

  private RunningJob resume(RunningJob before, int[] to, long firstStep, long now) {
    RunningJob.Origin origin =
        new RunningJob.Origin(nextId++, before.admittedAt(), firstStep, before.stoppedAfter);
    return start(before.number(), origin, before.spec(), to, now);
  }

  private RunningJob start(
      int number, RunningJob.Origin origin, JobSpec spec, int[] chosen, long start) {
    sharedHosts.take(number, spec, chosen);
    StepPlan plan = timings.placed(number, spec, chosen, fabric);
    RunningJob job =
        new RunningJob(
            number, origin, spec, plan, nextId, scenario, chosen, hosts.fragmentsOf(chosen), start);
    nextId = Math.addExact(nextId, Math.max(0, job.communicators().size() - 1));
    for (Communicator communicator : job.aggregating()) {
      Roots roots = communicator.roots();
      communicator.displaced = !health.allUp() && health.usable(roots).length < roots.count();
      communicators.put(communicator.number(), communicator);
    }
    running.put(job.number(), job);
    return job;
  }

  private void changeTree(Communicator communicator, @Nullable Tree tree) {
    if (communicator.tree != null && !Tree.same(communicator.tree, tree)) {
      moved.add(communicator);
    }
    groups.assign(communicator, tree);
  }
}
