package org.inasim.model.actors;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.inasim.engine.Context;
import org.inasim.model.allreduce.LoneStep;
import org.inasim.model.metrics.StayRecorder;
import org.inasim.model.noise.Outages;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.step.GraphClock;
import org.jspecify.annotations.Nullable;

/**
 * The part of a job that runs its step's graph. When a collective has ended, it sets the timers of
 * the hosts whose compute waited for it. That is the job's own program, so it takes no time and is
 * not counted among the messages.
 */
final class GraphDriver implements GraphClock.Listener {
  final GraphClock clock;
  private final List<CommunicatorAgent> agents;
  private final LogicalProcess job;
  private final Messenger messenger;
  private final StayRecorder recorder;
  private final Outages outages;
  private final RunningJob stay;
  private final boolean fastForward;

  /**
   * It sleeps no further than this, unless rounds poll all jobs and so the horizon is the limit.
   */
  private final long lastSleep;

  private final boolean polled;

  /** Each communicator's part in the step that the job repeats, while it sleeps. */
  private @Nullable List<HostPlan.Autonomous> repeated;

  private long wakeAt;

  /** Whether it is catching up with a round. */
  private boolean roused;

  private long lastTimer = -1;
  private @Nullable Context<Message> context;

  /** Takes the list that the job's agents will be in. */
  GraphDriver(
      RunningJob stay,
      GraphClock clock,
      List<CommunicatorAgent> agents,
      LogicalProcess job,
      Messenger messenger,
      StayRecorder recorder,
      RunContext run) {
    this.clock = clock;
    this.agents = agents;
    this.job = job;
    this.messenger = messenger;
    this.recorder = recorder;
    this.outages = run.outages();
    this.stay = stay;
    this.fastForward =
        run.scenario().fastForward() && LoneStep.repeats(stay.pace(), recorder.watcher() != null);
    this.lastSleep =
        Math.min(run.scenario().stop().timeLimitNanos() - 1, stay.timing().latestStart());
    this.polled = run.polled();
  }

  void beginStep(Context<Message> current) {
    context = current;
    clock.begin(this);
    wakePlanners(current);
  }

  void onEnded(int communicator, long end, Context<Message> current) {
    context = current;
    clock.complete(communicator, end, this);
  }

  void wakePlanners(Context<Message> current) {
    // Those that can aggregate come first, and no others plan.
    for (int i = 0; i < agents.size() && agents.get(i).comm.aggregates; i++) {
      if (agents.get(i).plansAhead()) {
        agents.get(i).proceed(current);
      }
    }
  }

  @Override
  public void onReady(int communicator, long time, long stepStart) {
    CommunicatorContext comm = agents.get(communicator).comm;
    Message due = new HostEntity.Due(clock.step(), stepStart);
    for (HostEntity host : comm.hosts) {
      comm.messenger.setTimer(requireNonNull(context), host, time, due);
    }
  }

  @Override
  public void onStepEnd(long time) {
    recorder.bookStep(clock);
    messenger.setTimer(requireNonNull(context), job, time, JobEntity.StepEnd.INSTANCE);
  }

  /** Ends the current step, and returns whether there is another. */
  boolean nextStep(Context<Message> current) {
    clock.endStep();
    if (clock.hasNext() && !(fastForward && trySleep(current))) {
      beginStep(current);
    }
    return clock.hasNext();
  }

  /** Sleeps through the steps that would go like the last, short of any failure. */
  private boolean trySleep(Context<Message> current) {
    List<HostPlan.Autonomous> parts = lastStep();
    long end = clock.stepStart();
    long limit = polled ? Math.min(lastSleep, current.horizon() - 1) : lastSleep;
    long until = stay.isolation().endStep(end - clock.lastStepNanos(), end, parts != null, limit);
    if (parts == null) {
      return false;
    }

    for (HostPlan.Autonomous part : parts) {
      until = Math.min(until, outages.intactUntil(part.tree(), clock.stepStart()));
    }
    wakeAt = recorder.endOfRepeats(clock, until);
    if (wakeAt == clock.stepStart()) {
      return false;
    }
    repeated = parts;
    stay.isolation().fallBehind();
    if (wakeAt != lastTimer) {
      lastTimer = wakeAt;
      messenger.setTimer(current, job, wakeAt, JobEntity.Wake.INSTANCE);
    }
    return true;
  }

  /** Each communicator's part in the last step, if the job would repeat that alone. */
  private @Nullable List<HostPlan.Autonomous> lastStep() {
    List<HostPlan.Autonomous> parts = new ArrayList<>();
    for (CommunicatorAgent agent : agents) {
      HostPlan.Autonomous part = agent.lastStep(clock);
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return parts;
  }

  /**
   * For the scheduler: if the job sleeps, has it go on from the start of the step that it is in
   * now. Returns whether it slept.
   */
  boolean rouse(Context<Message> current) {
    if (repeated != null) {
      roused = true;
      wakeAt = recorder.endOfRepeats(clock, Math.min(wakeAt, current.now() - 1));
      current.resume(messenger.lane, job, wakeAt, JobEntity.Wake.INSTANCE);
    }
    return repeated != null;
  }

  /**
   * Books the steps that it has slept through, unless the timer is of an earlier sleep. Returns
   * whether they were its last.
   */
  boolean onWake(Context<Message> current) {
    List<HostPlan.Autonomous> parts = repeated;
    lastTimer = current.now() == lastTimer ? -1 : lastTimer;
    if (parts != null && current.now() == wakeAt) {
      repeated = null;
      if (!roused) {
        stay.isolation().catchUp();
      }
      long start = clock.stepStart();
      long count = recorder.repeatStep(clock, wakeAt);
      for (int i = 0; i < agents.size(); i++) {
        agents.get(i).onSkipped(start, count, parts.get(i));
      }
      if (!clock.hasNext()) {
        return true;
      }
      beginStep(current);
    }
    return false;
  }

  /** For the scheduler, once the job is awake in the round's instant. */
  void onCaughtUp() {
    roused = false;
    stay.isolation().catchUp();
  }

  long earliestFinish(long now) {
    return repeated != null ? clock.earliestFinishAfterRepeats(wakeAt) : clock.earliestFinish(now);
  }
}
