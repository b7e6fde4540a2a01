package org.inasim.model.actors;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.inasim.engine.Context;
import org.inasim.engine.SimulationException;
import org.inasim.model.MoveRules;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.metrics.MessageRecord.Role;
import org.inasim.model.metrics.StayRecorder;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepProgress;
import org.inasim.model.network.StepTiming;
import org.inasim.model.scheduler.Communicator;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.step.GraphClock;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * A job during one stay. It answers the scheduler, and ends the stay. A {@link CommunicatorAgent}
 * on the first host of each communicator does all that concerns its collectives.
 */
final class JobEntity extends LogicalProcess {
  sealed interface Command extends Message {}

  /**
   * The scheduler asks how far the job is, and on which trees it is aggregating.
   *
   * @param turn the last job whose events of this instant have happened
   */
  record Poll(int turn) implements Command {}

  /** The job is to stop for a move, as soon as the rules let it. */
  record Leave(MoveRules rules) implements Command {}

  /** The communicators of a step's graph have their assignments. */
  enum Begin implements Command {
    INSTANCE
  }

  /** A step of its graph has ended. */
  enum StepEnd implements Command {
    INSTANCE
  }

  /** It has slept through some steps of its graph. */
  enum Wake implements Command {
    INSTANCE
  }

  /** Its last step has ended. */
  enum Finish implements Command {
    INSTANCE
  }

  final RunningJob stay;
  final List<CommunicatorAgent> agents = new ArrayList<>(1);
  final Messenger messenger;
  final StayRecorder recorder;
  final @Nullable GraphDriver graph;
  private final long latestStart;

  JobEntity(RunningJob stay, IntFunction<HostEntity> hostOfNumber, RunContext run) {
    super(Role.JOB, stay.number());
    this.stay = stay;
    ScenarioSpec scenario = run.scenario();
    recorder = run.measurements().open(stay);
    messenger = new Messenger(stay, this, recorder, scenario);
    latestStart = stay.timing().latestStart();
    GraphClock clock = stay.newGraphClock();
    graph =
        clock == null ? null : new GraphDriver(stay, clock, agents, this, messenger, recorder, run);
    for (Communicator each : stay.communicators()) {
      CommunicatorContext comm =
          new CommunicatorContext(
              each,
              this,
              each.hosts().intStream().mapToObj(hostOfNumber).toList(),
              graph == null ? messenger : new Messenger(messenger, each, recorder, scenario),
              recorder.of(each),
              run);
      agents.add(
          new CommunicatorAgent(
              comm, stay.newClock(each), each.newSharingPolicy(scenario), graph, run));
    }
  }

  @Override
  protected void handle(Message message, Context<Message> context) {
    if (context.now() >= latestStart) {
      throw new SimulationException(name(), context.now(), StepTiming.TOO_LATE, null);
    }
    if (message instanceof Message.For named) {
      agents.get(named.communicator().place).handle(named.message(), context);
    } else if (message instanceof Poll poll) {
      onPoll(poll.turn(), context);
    } else if (message instanceof Leave leave) {
      onLeave(leave.rules(), context);
    } else if (message instanceof Finish) {
      finish(context);
    } else if (graph == null) {
      agents.get(0).handle(message, context);
    } else if (message instanceof Begin) {
      graph.beginStep(context);
    } else if (message instanceof Wake) {
      if (graph.onWake(context)) {
        finish(context);
      }
    } else if (!(message instanceof StepEnd)) {
      throw message.unexpected();
    } else if (!graph.nextStep(context)) {
      finish(context);
    }
  }

  private void onPoll(int turn, Context<Message> context) {
    long now = context.now();
    List<Tree> inUse = new ArrayList<>(1);
    for (CommunicatorAgent agent : agents) {
      Tree tree = agent.treeInUse(stay.number() <= turn ? now : now - 1);
      if (tree != null) {
        inUse.add(tree);
      }
    }
    messenger.sendToScheduler(
        context, new SchedulerEntity.PollAnswer(stay.number(), stepsDoneBy(now), inUse));
    agents.forEach(agent -> agent.proceed(context));
  }

  private long stepsDoneBy(long now) {
    return graph == null ? agents.get(0).stepsDoneBy(now) : graph.clock.stepsDoneBy(now);
  }

  /** The job first completes its current step, and any later one that it has begun to settle. */
  private void onLeave(MoveRules rules, Context<Message> context) {
    long steps = stepsDoneBy(context.now()) + 1;
    for (CommunicatorAgent agent : agents) {
      steps = Math.max(steps, agent.stepsCommitted());
    }
    if (graph != null) {
      graph.clock.stopAfter(rules.stopAfter(steps));
    }
    for (CommunicatorAgent agent : agents) {
      if (agent.clock().hasNext()) {
        agent.stopAfter(rules.stopAfter(steps), context);
      }
      agent.proceed(context);
    }
  }

  private void finish(Context<Message> context) {
    agents.forEach(agent -> agent.leave(context));
    messenger.lane.close();
    messenger.sendToScheduler(
        context, new SchedulerEntity.Left(stay.number(), progress().stepsDoneBy(context.now())));
  }

  /** Whether it waits for its protocol, and for no all-reduce that could wake that. */
  boolean isStalled(long now) {
    return agents.stream().anyMatch(agent -> agent.isStalled(now))
        && agents.stream()
            .noneMatch(agent -> agent.hasPending() || !agent.comm.messenger.quiet(now));
  }

  StepProgress progress() {
    return graph == null ? agents.get(0).clock() : graph.clock;
  }

  long earliestFinish(long now) {
    return graph == null ? agents.get(0).earliestFinish(now) : graph.earliestFinish(now);
  }

  /**
   * The last time up to {@code now} at which a collective became ready or ended, or a step ended.
   */
  long lastEventBy(long now) {
    if (graph != null) {
      return graph.clock.lastEventBy(now);
    }
    StepClock clock = agents.get(0).clock();
    long ready = clock.hasNext() ? clock.nextReady(stay.pace().slowest(clock.step())) : Nanos.NEVER;
    return ready <= now && clock.hasNext()
        ? ready
        : Math.max(clock.previousEnd(), clock.lastStepEndBy(now));
  }
}
