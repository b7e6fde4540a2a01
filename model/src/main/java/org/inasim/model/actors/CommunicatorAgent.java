package org.inasim.model.actors;

import java.util.List;
import org.inasim.api.Protocol;
import org.inasim.api.SharingPolicy;
import org.inasim.engine.Context;
import org.inasim.model.allreduce.AccessMode;
import org.inasim.model.allreduce.LoneStep;
import org.inasim.model.network.StepClock;
import org.inasim.model.scheduler.Assignment;
import org.inasim.model.step.GraphClock;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * A job's side of one communicator. Its {@link HostPlanner} puts the scheduler's rounds into
 * effect, and its {@link Negotiator} runs the protocol.
 */
final class CommunicatorAgent {
  sealed interface Command extends Message {}

  /** The communicator's trees and group. The first of these starts its hosts. */
  record Assign(Assignment assignment, List<InstalledTree> routes, List<Messenger> group)
      implements Command {
    /** The tree through which the job and its hosts talk. */
    @Nullable InstalledTree route() {
      return routes.isEmpty() ? null : routes.get(0);
    }
  }

  /** Others have moved, which changes its rivals but neither its tree nor its group. */
  record NewRivals(Assignment assignment) implements Command {}

  /**
   * A host's answer to a recall: the first all-reduce it has not begun, and when it began its last.
   */
  record Recalled(long serial, long lastStart) implements Command {}

  /** All hosts are ready for the next all-reduce. */
  enum Ready implements Command {
    INSTANCE
  }

  /** Another job's question. */
  record Ask(Messenger from, Object content) implements Command {}

  /** Anything else from another job's protocol, or from the controller. */
  record Incoming(Object message) implements Command {}

  /** A timer of the protocol, which occupies nobody. */
  record Reminder(Object message) implements Command {}

  /** The fabric says in which order to try the trees. */
  record Ranked(List<Tree> trees, long useBy) implements Command {}

  record SlotReply(Lease lease, boolean granted) implements Command {}

  record SlotTimeout(Lease lease) implements Command {}

  /** The first host must do an all-reduce again. */
  record Redo(HostEntity.Broken attempt) implements Command {}

  /** The first host has a result, and has then passed {@code skipped} steps in closed form. */
  record Done(HostEntity.Sum sum, long skipped) implements Command {}

  final CommunicatorContext comm;
  private final ProgressEstimate progress;
  private final HostPlanner planner;
  private final Negotiator negotiator;
  private final Bookkeeper bookkeeper;
  private final FormerTies former;
  private final AccessMode modeOfProtocol;
  private final @Nullable GraphDriver graph;
  private @Nullable Assign assigned;

  CommunicatorAgent(
      CommunicatorContext comm,
      StepClock clock,
      SharingPolicy policy,
      @Nullable GraphDriver graph,
      RunContext run) {
    this.graph = graph;
    this.comm = comm;
    boolean fastForward =
        run.scenario().fastForward()
            && LoneStep.repeats(comm.pace, comm.recorder.watcher() != null);
    progress =
        new ProgressEstimate(
            comm.number,
            clock,
            comm.pace.asProfiled(),
            graph == null ? null : graph.clock,
            comm.messenger.place);
    planner = new HostPlanner(comm, progress, policy, fastForward);
    negotiator = new Negotiator(comm, progress, planner, policy, run);
    bookkeeper = new Bookkeeper(comm);
    modeOfProtocol =
        AccessMode.of(
            negotiator.protocol.guard.call(
                run.scenario().coordination().protocol().factory()::asks));
    former = new FormerTies(comm.messenger);
  }

  void handle(Message message, Context<Message> context) {
    negotiator.enter(context);
    if (message instanceof Incoming incoming) {
      negotiator.onMessage(incoming.message());
    } else if (message instanceof Ask ask) {
      negotiator.onAsk(ask);
    } else if (message instanceof Done done) {
      onDone(done, context);
      if (planner.isAutonomous()) {
        return; // How many of these come depends on fast-forward, which a protocol must not notice.
      }
    } else if (message instanceof Ready) {
      negotiator.onReady();
    } else if (message instanceof SlotReply reply && reply.lease().isGrant()) {
      planner.onReply(reply, context);
    } else if (message instanceof SlotReply reply) {
      negotiator.onReply(reply);
    } else if (message instanceof Reminder reminder) {
      negotiator.onReminder(reminder.message());
    } else if (message instanceof Ranked ranked) {
      negotiator.requester.onRanked(ranked);
    } else if (message instanceof SlotTimeout timeout) {
      negotiator.requester.onTimeout(timeout.lease());
    } else if (message instanceof Recalled recalled) {
      planner.onRecalled(recalled, negotiator.committed(), context);
    } else if (message instanceof Redo redo) {
      onBroken(redo.attempt(), context);
    } else if (message instanceof Assign assign) {
      onAssign(assign, context);
    } else if (message instanceof NewRivals rivals) {
      negotiator.onNewRivals(rivals.assignment());
      return; // The protocol has nothing new to act on.
    } else {
      throw message.unexpected();
    }
    proceed(context);
  }

  /** Lets the protocol act on whatever has changed. */
  void proceed(Context<Message> context) {
    negotiator.enter(context);
    negotiator.proceed();
  }

  private void onAssign(Assign assign, Context<Message> context) {
    if (assigned == null) {
      for (int rank = 0; rank < comm.hosts.size(); rank++) {
        comm.messenger.setUp(
            context, comm.hosts.get(rank), new HostEntity.Start(comm, rank, clock().copy()));
      }
    }
    leaveAssignment(assign.routes());
    assigned = assign;
    negotiator.onAssigned(assign);
    int groupSize = assign.group().size();
    AccessMode mode =
        AccessMode.of(assign.routes().size(), groupSize, negotiator.policy, modeOfProtocol);
    planner.setTarget(mode, assign.route(), groupSize, context);
  }

  private void leaveAssignment(List<InstalledTree> next) {
    if (assigned != null) {
      former.leave(assigned.group());
      assigned.routes().stream().filter(route -> !next.contains(route)).forEach(former::leave);
    }
    assigned = null;
  }

  private void onBroken(HostEntity.Broken broken, Context<Message> context) {
    planner.noteBegun(broken.slowest().start());
    progress.restart(context.now());
    bookkeeper.onBroken(clock().step(), broken);
    negotiator.release(broken.lease());
    planner.dropIdleGrant(context);
    if (planner.asksOrChanges()) {
      negotiator.protocol.call(Protocol::onBroken);
    }
  }

  private void onDone(Done done, Context<Message> context) {
    HostEntity.Sum sum = done.sum();
    StepClock clock = clock();
    planner.noteBegun(sum.slowest().start());
    bookkeeper.book(clock.step(), sum, progress.complete(sum.end(), sum.slowest().stretch()));
    if (done.skipped() > 0 && planner.plan() instanceof HostPlan.Autonomous plan) {
      bookkeeper.bookSkipped(clock.stepStart(), done.skipped(), plan, negotiator.groupSize());
      plan.step().skip(clock, done.skipped());
    }
    if (graph != null) {
      graph.onEnded(comm.messenger.place, sum.end(), context);
    }
    negotiator.release(sum.lease());
    if (planner.asksOrChanges()) {
      negotiator.protocol.call(Protocol::onEnded);
    }
    planner.onDone(context);
    finishIfDone(context);
    if (graph != null) {
      graph.wakePlanners(context);
    }
  }

  private void finishIfDone(Context<Message> context) {
    if (graph == null && !clock().hasNext()) {
      comm.messenger.setTimer(context, comm.job, clock().stepStart(), JobEntity.Finish.INSTANCE);
    }
  }

  /** Whether its protocol acts on predictions, which other communicators' collectives change. */
  boolean plansAhead() {
    return planner.plan() instanceof HostPlan.Instructed instructed && !instructed.report();
  }

  /** Its plan with the times of the step that has just ended, if the next would go the same way. */
  HostPlan.@Nullable Autonomous lastStep(GraphClock of) {
    if (planner.isAutonomous()
        && planner.plan() instanceof HostPlan.Autonomous plan
        && plan.fastForward()) {
      LoneStep step = comm.recorder.lastStep(of, plan.step(), plan.tree());
      return step == null ? null : new HostPlan.Autonomous(step, plan.grant(), true);
    }
    return null;
  }

  /** Books steps of a graph that its job has passed in closed form. */
  void onSkipped(long start, long steps, HostPlan.Autonomous each) {
    bookkeeper.bookSkipped(start, steps, each, negotiator.groupSize());
    clock().moveTo(clock().step() + steps, start + steps * each.step().nanos());
  }

  /** The clock after the last all-reduce that has ended. */
  StepClock clock() {
    return progress.done();
  }

  /** The tree of the all-reduce that has begun by some time and not ended, if that aggregates. */
  @Nullable Tree treeInUse(long time) {
    Lease lease = progress.inUse(planner.plan(), time, stretch());
    return lease == null ? null : lease.route.tree;
  }

  /** A step that is sure to end at this instant counts, although the job's turn may be to come. */
  long stepsDoneBy(long now) {
    StepClock clock = clock();
    boolean certain =
        comm.carrier == null && clock.hasNext() && clock.index() + 1 == comm.timing.allReduces();
    return certain && progress.endsStepAt(planner.plan(), now, stretch(), comm.outages)
        ? clock.step() + 1
        : clock.stepsDoneBy(now);
  }

  private double stretch() {
    return comm.pace.slowest(clock().step());
  }

  /** The steps of which the protocol has begun to settle an all-reduce. */
  long stepsCommitted() {
    return -Math.floorDiv(-negotiator.committed(), comm.timing.allReduces());
  }

  void stopAfter(long steps, Context<Message> context) {
    progress.stopAfter(steps);
    comm.hosts.forEach(host -> comm.messenger.setUp(context, host, new HostEntity.Stop(steps)));
    finishIfDone(context);
  }

  /** Fails the run if its hosts would wait for ever, now that nothing is left to happen. */
  void onSilence() {
    negotiator.watchdog.onSilence();
  }

  /** The same for a run that stops early, or never falls silent. */
  void failIfStalled(long now) {
    if (isStalled(now)) {
      onSilence();
    }
  }

  boolean isStalled(long now) {
    return !negotiator.requester.busy()
        && negotiator.watchdog.isStalled(now, negotiator.deadlines().round());
  }

  boolean maySendTo(CommunicatorAgent other) {
    return negotiator.maySendTo(other.comm.messenger);
  }

  /** Whether an all-reduce is settled and has not ended. */
  boolean hasPending() {
    return progress.pending() > 0;
  }

  /** Gives up its slots and its group. It still answers its former peers. */
  void leave(Context<Message> context) {
    planner.leave(context);
    leaveAssignment(List.of());
  }

  long earliestFinish(long now) {
    return progress.earliestFinish(planner.plan(), now);
  }

  /**
   * Ties its lane to all that it can reach, given the last assignment that it was sent. Returns
   * whether it has ties besides that assignment's.
   */
  @SuppressWarnings("ReferenceEquality")
  boolean tie(DomainTies ties, @Nullable Assign latest, long now) {
    if (assigned != null && assigned != latest) {
      assigned.group().forEach(peer -> ties.tie(comm.messenger, peer));
      assigned.routes().forEach(ties::tie);
    }
    boolean free = dropFormerTies(now);
    former.tie(ties);
    negotiator.tie(ties);
    return !free || assigned != latest;
  }

  /** Drops the former groups and trees that it is done with, and returns whether that is all. */
  boolean dropFormerTies(long now) {
    if (!former.isEmpty() && negotiator.idle()) {
      former.prune(now);
    }
    return former.isEmpty() && (assigned != null || negotiator.idle());
  }
}
