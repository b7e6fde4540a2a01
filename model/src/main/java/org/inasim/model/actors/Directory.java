package org.inasim.model.actors;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.inasim.engine.Context;
import org.inasim.engine.Moment;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.allreduce.Attempt;
import org.inasim.model.scheduler.Assignment;
import org.inasim.model.scheduler.Communicator;
import org.inasim.model.scheduler.Round;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.FatTree;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/** The scheduler's directory of entities: all hosts and switches, and the jobs that it admitted. */
final class Directory {
  /** A communicator, and the last assignment that it was sent. */
  private static final class Entry {
    final CommunicatorAgent agent;
    CommunicatorAgent.@Nullable Assign latest;

    Entry(CommunicatorAgent agent) {
      this.agent = agent;
    }

    List<InstalledTree> routes() {
      return latest == null ? List.of() : latest.routes();
    }
  }

  private final RunContext run;
  private final List<HostEntity> hosts = new ArrayList<>();
  private final List<SwitchEntity> switches = new ArrayList<>();
  private final Int2ObjectMap<JobEntity> running = new Int2ObjectLinkedOpenHashMap<>();
  private final Int2ObjectMap<Entry> communicators = new Int2ObjectLinkedOpenHashMap<>();

  /** Those of jobs that have finished or stopped to move, but may have messages under way. */
  private final Deque<CommunicatorAgent> leaving = new ArrayDeque<>();

  Directory(RunContext run) {
    this.run = run;
    ScenarioSpec scenario = run.scenario();
    FatTree fatTree = scenario.cluster().fatTree();
    for (int host = 0; host < fatTree.hosts(); host++) {
      hosts.add(new HostEntity(host));
    }
    for (int i = 0; i < fatTree.switches(); i++) {
      switches.add(new SwitchEntity(fatTree.hosts() + i, scenario.cluster()));
    }
  }

  List<HostEntity> hosts() {
    return hosts;
  }

  List<SwitchEntity> switches() {
    return switches;
  }

  List<JobEntity> running() {
    return List.copyOf(running.values());
  }

  /** Wakes the jobs that a round concerns, and returns whether any of them slept. */
  boolean rouse(Round round, Context<Message> context) {
    Set<JobEntity> concerned = new LinkedHashSet<>();
    for (int number : round.regrouping().concerned()) {
      Entry entry = communicators.get(number);
      if (entry != null) {
        concerned.add(running.get(entry.agent.comm.jobNumber));
      }
    }
    return rouse(concerned, context);
  }

  boolean rouseAll(Context<Message> context) {
    return rouse(running.values(), context);
  }

  private static boolean rouse(Collection<JobEntity> jobs, Context<Message> context) {
    boolean slept = false;
    for (JobEntity job : jobs) {
      slept |= job.graph != null && job.graph.rouse(context);
    }
    for (JobEntity job : jobs) {
      if (!slept && job.graph != null) {
        job.graph.onCaughtUp();
      }
    }
    return slept;
  }

  /** Begins the stays that a round started, and sends out its assignments and orders. */
  void announce(Round round, Context<Message> context) {
    round.regrouping().replan();
    for (RunningJob stay : round.started()) {
      JobEntity job = new JobEntity(stay, hosts::get, run);
      running.put(stay.number(), job);
      job.agents.forEach(agent -> communicators.put(agent.comm.number, new Entry(agent)));
    }
    round.regrouping().assigned().forEach(communicator -> assign(communicator, context));
    for (Communicator communicator : round.newRivals()) {
      CommunicatorContext comm = communicators.get(communicator.number()).agent.comm;
      comm.messenger.local(
          context,
          comm.job,
          context.now(),
          new CommunicatorAgent.NewRivals(communicator.assignment()));
    }
    for (RunningJob stay : round.started()) {
      JobEntity job = running.get(stay.number());
      if (job.graph != null) {
        job.messenger.local(context, job, context.now(), JobEntity.Begin.INSTANCE);
      }
    }
    Message leave = new JobEntity.Leave(run.scenario().policies().migration().rules());
    for (RunningJob stay : round.ordered()) {
      JobEntity job = running.get(stay.number());
      job.messenger.setUp(context, job, leave);
    }
  }

  private void assign(Communicator communicator, Context<Message> context) {
    Entry entry = communicators.get(communicator.number());
    Assignment assignment = communicator.assignment();
    CommunicatorContext comm = entry.agent.comm;
    List<InstalledTree> routes =
        assignment.trees().stream()
            .map(
                tree ->
                    InstalledTree.find(entry.routes(), tree).orElseGet(() -> install(comm, tree)))
            .toList();
    List<Messenger> group =
        assignment
            .group()
            .intStream()
            .mapToObj(n -> communicators.get(n).agent.comm.messenger)
            .toList();
    entry.latest = new CommunicatorAgent.Assign(assignment, routes, group);
    comm.messenger.setUp(context, comm.job, entry.latest);
  }

  private InstalledTree install(CommunicatorContext comm, Tree tree) {
    return new InstalledTree(comm, tree, node -> switches.get(node - hosts.size()));
  }

  RunningJob leave(int number, long now) {
    JobEntity job = running.remove(number);
    for (CommunicatorAgent agent : job.agents) {
      communicators.remove(agent.comm.number);
      run.fabric().disconnect(agent.comm.number);
      leaving.add(agent);
    }
    // The sequential executor never calls tie(), which would otherwise drop the former ties.
    if (leaving.size() > communicators.size()) {
      communicators.values().forEach(other -> other.agent.dropFormerTies(now));
      leaving.removeIf(left -> left.dropFormerTies(now));
    }
    record(job, now);
    return job.stay;
  }

  private void record(JobEntity job, long now) {
    run.measurements().close(job.recorder, job.progress(), now, job.lastEventBy(now));
  }

  Moment earliestFinish(long now) {
    Moment earliest = Moment.endOf(Nanos.NEVER);
    for (JobEntity job : running.values()) {
      earliest = earliest.earlier(new Moment(job.earliestFinish(now), job.stay.number()));
    }
    return earliest;
  }

  /**
   * A group's trees are connected by their slots, so tying those ties the group. Returns whether
   * any job also has former ties.
   */
  boolean tie(DomainTies ties, long now) {
    boolean former = false;
    for (Entry entry : communicators.values()) {
      entry.routes().forEach(ties::tie);
      ties.tieLinks(entry.agent.comm);
      former |= entry.agent.tie(ties, entry.latest, now);
    }
    leaving.removeIf(agent -> !agent.tie(ties, null, now));
    return former;
  }

  /** Switches that go on failing prompt rounds for ever, even if no job can go on. */
  void failIfAllStalled(long now) {
    if (running.values().stream().allMatch(job -> job.isStalled(now))) {
      failIfStalled(now);
    }
  }

  /** Fails the run for a job that waits, unless one that goes on could yet set it going. */
  private void failIfStalled(long now) {
    List<JobEntity> stalled = new ArrayList<>();
    List<CommunicatorAgent> awake = new ArrayList<>();
    for (JobEntity job : running.values()) {
      if (job.isStalled(now)) {
        stalled.add(job);
      } else {
        awake.addAll(job.agents);
      }
    }
    for (int i = 0; i < awake.size(); i++) {
      CommunicatorAgent sender = awake.get(i);
      stalled.removeIf(
          job -> job.agents.stream().anyMatch(sender::maySendTo) && awake.addAll(job.agents));
    }
    stalled.forEach(job -> job.agents.forEach(agent -> agent.failIfStalled(now)));
  }

  /** Ends the records of the jobs that are running when the run stops. */
  void closeAll(long stop) {
    failIfStalled(stop);
    for (JobEntity job : running.values()) {
      for (CommunicatorAgent agent : job.agents) {
        Attempt unfinished = HostWork.underWay(agent.comm);
        if (unfinished != null) {
          agent.comm.recorder.bookUnfinished(unfinished, stop, agent.comm.outages);
        }
      }
      record(job, stop);
    }
  }

  boolean isEmpty() {
    return running.isEmpty();
  }
}
