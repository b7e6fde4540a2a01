package org.inasim.model.actors;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import org.inasim.engine.Context;
import org.inasim.engine.Moment;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.metrics.MessageRecord.Role;
import org.inasim.model.metrics.Observer;
import org.inasim.model.scheduler.Poll;
import org.inasim.model.scheduler.Round;
import org.inasim.model.scheduler.Scheduler;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.SlotTable;
import org.inasim.model.topology.Tree;

/**
 * The scheduler, which is the engine's coordinator. It makes a round whenever a job finishes, moves
 * or arrives, and sends each job what has changed for it.
 */
final class SchedulerEntity extends LogicalProcess {
  sealed interface Command extends Message {}

  /**
   * The start of the run, an arrival, the end of a pause or an installation, or news from the
   * heartbeats.
   */
  enum Appointment implements Command {
    INSTANCE
  }

  /** The last job has been admitted, and all else of that instant has happened. */
  enum Stop implements Command {
    INSTANCE
  }

  /** A job has ended its stay after so many steps: all of them, or else to move. */
  record Left(int job, long steps) implements Command {}

  /** A job's answer to a poll. */
  record PollAnswer(int job, long stepsDone, List<Tree> trees) implements Command {}

  /** The jobs that slept have caught up with a round, and can be told of it. */
  record CaughtUp(Round round) implements Command {}

  private final Observer observer;
  private final Scheduler scheduler;
  private final Directory directory;
  private final LongSet appointments = new LongOpenHashSet();

  /** What prompted the round that waits for the answers to a poll. */
  private Message reason = Appointment.INSTANCE;

  private final SlotTable slotsInUse;
  private final List<Tree> treesInUse = new ArrayList<>();
  private final Int2LongMap stepsDone = new Int2LongOpenHashMap();
  private final Poll answers =
      new Poll() {
        @Override
        public boolean isFree(Tree tree) {
          return slotsInUse.isFree(tree);
        }

        @Override
        public long stepsDone(int job) {
          return stepsDone.get(job);
        }
      };

  private int awaited;
  private long lastRound = -1;
  private boolean stopped;
  private boolean awaitsSleepers;

  SchedulerEntity(
      ScenarioSpec scenario, Observer observer, Scheduler scheduler, Directory directory) {
    super(Role.SCHEDULER, 0);

    this.observer = observer;
    this.scheduler = scheduler;
    this.directory = directory;
    this.slotsInUse = new SlotTable(scenario.cluster());
  }

  boolean awaitsSleepers() {
    return awaitsSleepers;
  }

  long lastRound() {
    return lastRound;
  }

  @Override
  protected void handle(Message message, Context<Message> context) {
    if (message instanceof PollAnswer answer) {
      awaited--;
      stepsDone.put(answer.job(), answer.stepsDone());
      if (scheduler.readsSlots()) {
        treesInUse.addAll(answer.trees());
        answer.trees().forEach(slotsInUse::take);
      }
    } else if (message instanceof CaughtUp caughtUp) {
      announce(caughtUp.round(), context);
      return;
    } else if (message instanceof Stop) {
      stop(context);
      return;
    } else if (!(message instanceof Left || message instanceof Appointment)) {
      throw message.unexpected();
    } else if (stopped || (lastRound >= 0 && scheduler.isDone())) {
      return;
    } else {
      reason = message;
      if (scheduler.readsSlots() || scheduler.readsProgress()) {
        poll(context);
      }
    }
    if (awaited == 0) {
      round(context);
    }
  }

  /** The records need every job as it stands, also one that has just fallen asleep. */
  private void stop(Context<Message> context) {
    awaitsSleepers = directory.rouseAll(context);
    if (awaitsSleepers) {
      context.continueTurn(Stop.INSTANCE);
    } else {
      context.stop();
    }
  }

  private void poll(Context<Message> context) {

    treesInUse.forEach(slotsInUse::release);
    treesInUse.clear();
    stepsDone.clear();
    Message poll = new JobEntity.Poll(reason instanceof Left left ? left.job() : Moment.LAST_TURN);
    for (JobEntity job : directory.running()) {
      job.messenger.setUp(context, job, poll);
      awaited++;
    }
  }

  private void round(Context<Message> context) {
    lastRound = context.now();
    Round round;
    if (reason instanceof Left left) {
      round =
          scheduler.onLeave(
              directory.leave(left.job(), lastRound), left.steps(), lastRound, answers);
    } else {
      appointments.remove(lastRound);
      directory.failIfAllStalled(lastRound);
      round = scheduler.onAppointment(lastRound, answers);
    }
    announce(round, context);
  }

  private void announce(Round round, Context<Message> context) {
    awaitsSleepers = directory.rouse(round, context);
    if (awaitsSleepers) {
      context.continueTurn(new CaughtUp(round));
      return;
    }
    long next = scheduler.nextAppointment();
    if (next != Nanos.NEVER && appointments.add(next)) {
      context.sendToCoordinator(next, Appointment.INSTANCE);
    }
    directory.announce(round, context);
    observer.onRound(round);
    if (scheduler.stopsAtAdmission()) {
      stopped = true;
      context.sendToCoordinator(lastRound, Stop.INSTANCE);
    }
  }
}
