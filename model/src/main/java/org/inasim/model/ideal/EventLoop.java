package org.inasim.model.ideal;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;
import org.inasim.api.Decision;
import org.inasim.api.Outcome;
import org.inasim.api.SharingPolicy;
import org.inasim.engine.Moment;
import org.inasim.engine.SimulationException;
import org.inasim.model.allreduce.AccessMode;
import org.inasim.model.allreduce.Status;
import org.inasim.model.ideal.IdealRunner.Event;
import org.inasim.model.noise.Outages;
import org.inasim.model.scheduler.Assignment;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.SlotTable;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs' all-reduces in order of time, then of job number.
 *
 * <p>With fast-forward, a job sleeps while no other can affect it. If a round needs to know where
 * it stands, it is woken: what has ended passes in closed form, and the rest event by event.
 */
final class EventLoop {
  private static final int EVENTS_BETWEEN_CANCELLATION_CHECKS = 1 << 16;

  private final SlotTable slots;
  private final Outages outages;
  private boolean noisy;
  private final boolean fastForward;
  final EventQueue queue = new EventQueue();

  /** Jobs that aggregate on a tree that is no longer theirs. Nobody is sure to be alone then. */
  private final Set<IdealRunner> onOldTrees = new HashSet<>();

  /** By the numbers of their communicators. */
  private final Int2ObjectMap<IdealRunner> jobs = new Int2ObjectOpenHashMap<>();

  private final IntConsumer retimed = this::retime;
  private long events;

  /** Takes whether noise or shared links can make what policies predict differ from the truth. */
  EventLoop(Cluster cluster, Outages outages, boolean noisy, boolean fastForward) {
    this.outages = outages;
    this.noisy = noisy;
    this.slots = new SlotTable(cluster);
    this.fastForward = fastForward;
  }

  long events() {
    return events;
  }

  void add(IdealRunner job) {
    jobs.put(job.communicator.number, job);
    queue.add(job);
  }

  /** Adds a job whose runners have been added, and begins its first step. */
  void add(GraphJob job) {
    noisy = true; // Its communicators' clocks don't know when they are ready.
    queue.add(job);
    job.beginStep();
  }

  IdealRunner runner(int communicator) {
    return jobs.get(communicator);
  }

  private void remove(IdealRunner job) {
    queue.remove(job);
    jobs.remove(job.communicator.number);
  }

  private void retime(int number) {
    IdealRunner job = jobs.get(number);
    job.retime();
    queue.update(job);
  }

  /** Makes a job that is awake leave after so many steps. */
  void stopAfter(IdealRunner job, long steps) {
    job.stopAfter(steps);
    queue.update(job);
  }

  boolean isFree(Tree tree) {
    return slots.isFree(tree);
  }

  /** Gives a job that is awake other trees. Returns whether it still holds an old one. */
  boolean assign(IdealRunner job, Assignment assignment) {
    job.communicator.assign(assignment.trees(), assignment.group().size());
    return job.communicator.holdsOldTree() && onOldTrees.add(job);
  }

  /**
   * Runs the events up to job {@code turn}'s at {@code until}, but stops at a job's finish, and
   * returns that.
   */
  @Nullable Scheduled runUntil(long until, int turn) {
    while (!queue.isEmpty() && queue.first().isDueBy(until, turn)) {
      Scheduled first = queue.first();
      if ((first instanceof IdealRunner runner && run(runner))
          || (first instanceof GraphJob job && run(job))) {
        return first;
      }
    }
    return null;
  }

  /** Handles an event, and returns whether it was the job's finish. */
  private boolean run(IdealRunner job) {
    if (job.event == Event.FINISH) {
      remove(job);
      job.book(job.eventTime);
      return true;
    } else if (job.event == Event.WAKE) {
      wake(job, job.eventTime, Moment.LAST_TURN);
      return false;
    } else if (fastForward && maySleep(job)) {
      sleep(job);
    } else {
      handle(job);
    }
    queue.update(job);
    return false;
  }

  private boolean run(GraphJob job) {
    if (job.sleeps()) {
      wake(job, job.eventTime, Moment.LAST_TURN);
    } else if (job.finishes()) {
      queue.remove(job);
      job.runners.forEach(this::remove);
      return true;
    } else {
      endStep(job);
    }
    return false;
  }

  private void endStep(GraphJob job) {
    countEvent();
    job.clock.endStep();
    if (!(fastForward && job.trySleep(onOldTrees.isEmpty()))) {
      job.beginStep();
    }
  }

  /** If the job sleeps, runs its events that are due by the turn of a job at {@code now}. */
  void wake(GraphJob job, long now, int turn) {
    for (boolean behind = job.sleeps(); behind; ) {
      Scheduled next = job.earliest();
      if (job.sleeps()) {
        job.wake(job.isDueBy(now, turn) ? now : now - 1, outages);
      } else if (!next.isDueBy(now, turn) || (next instanceof GraphJob && job.finishes())) {
        behind = false;
        job.stay.isolation().catchUp();
      } else if (next instanceof IdealRunner runner) {
        run(runner);
      } else {
        endStep(job);
      }
    }
  }

  private void countEvent() {
    if (++events % EVENTS_BETWEEN_CANCELLATION_CHECKS == 0
        && Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the run was cancelled");
    }
  }

  private void handle(IdealRunner job) {
    countEvent();
    if (job.event == Event.START) {
      start(job);
    } else if (job.event == Event.TRANSFER) {
      job.advance(retimed);
    } else {
      release(job);
    }
  }

  private void release(IdealRunner job) {
    job.releaseSlots(slots);
    if (!onOldTrees.isEmpty()) {
      onOldTrees.remove(job);
    }
    if (job.event == Event.RESTART) {
      job.redo();
    } else {
      long now = job.eventTime;
      job.awaitNext();
      if (job.graph != null) {
        job.book(now);
        queue.update(job);
        job.graph.clock.complete(job.place, now, job.graph);
      }
    }
  }

  private void start(IdealRunner job) {
    AccessMode mode = job.communicator.mode;
    Outcome wanted =
        mode.asks() || mode.holdsGrant() ? Outcome.of(decide(job)) : mode.withoutSlots();
    job.start(
        wanted == Outcome.AGGREGATED ? job.communicator.takeSlots(slots, job.eventTime) : wanted);
  }

  private Decision decide(IdealRunner job) {
    long now = job.eventTime;
    SharingPolicy policy = job.communicator.policy;
    List<IdealRunner> peers = job.communicator.peers;
    try {
      if (!noisy) {
        return policy.decide(now, job, peers);
      }
      List<Status> known = new ArrayList<>(peers.size());
      for (int i = 0; i < peers.size(); i++) {
        known.add(peers.get(i).predicted(now));
      }
      return policy.decide(now, job.predicted(now), known);
    } catch (RuntimeException e) {
      throw SimulationException.of("job " + job.job, now, e);
    }
  }

  private boolean maySleep(IdealRunner job) {
    return job.event == Event.START
        && job.graph == null
        && job.steady()
        && job.communicator.port.isolation().isComplete()
        && job.clock.stepsLeft() > 1
        && onOldTrees.isEmpty()
        && job.loneStep().isOnCourse(job.clock);
  }

  private static void sleep(IdealRunner job) {
    job.book(job.eventTime);
    job.event = Event.WAKE;
    job.eventTime =
        Nanos.plus(job.clock.stepStart(), job.clock.stepsLeft(), job.loneStep().nanos());
  }

  /** If the job sleeps, runs its events that are due by the turn of a job at {@code now}. */
  void wake(IdealRunner job, long now, int turn) {
    if (job.event != Event.WAKE) {
      return;
    }
    long intact = outages.intactUntil(job.communicator.tree(), job.clock.stepStart());
    job.fastForward(Math.min(intact, now - 1));
    while (job.event != Event.FINISH && job.isDueBy(now, turn)) {
      handle(job);
    }
    queue.update(job);
  }
}
