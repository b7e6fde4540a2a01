package org.inasim.model.ideal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.inasim.engine.SimulationException;
import org.inasim.model.allreduce.LoneStep;
import org.inasim.model.metrics.StayRecorder;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Outages;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.step.GraphClock;
import org.inasim.model.time.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * A job at the ideal level whose step is a graph. Its own event is the end of its step, or of its
 * sleep.
 */
final class GraphJob extends Scheduled implements GraphClock.Listener {
  final GraphClock clock;
  final List<IdealRunner> runners = new ArrayList<>();
  final RunningJob stay;
  private final StayRecorder recorder;
  private final EventQueue queue;
  private final long latestStart;

  /** Each runner's part in the step that the job repeats, while it sleeps. */
  private @Nullable List<LoneStep> repeated;

  private long repeatsUntil;

  GraphJob(RunningJob stay, GraphClock clock, StayRecorder recorder, EventQueue queue) {
    super(stay.number(), -1);
    this.stay = stay;
    this.clock = clock;
    this.recorder = recorder;
    this.queue = queue;
    this.latestStart = stay.timing().latestStart();
    eventTime = Nanos.NEVER;
  }

  void beginStep() {
    if (clock.stepStart() >= latestStart) {
      throw new SimulationException("job " + job, clock.stepStart(), StepTiming.TOO_LATE, null);
    }
    eventTime = Nanos.NEVER;
    queue.update(this);
    clock.begin(this);
  }

  @Override
  public void onReady(int communicator, long time, long stepStart) {
    IdealRunner runner = runners.get(communicator);
    runner.clock.moveTo(clock.step(), stepStart);
    runner.eventTime = time;
    queue.update(runner);
  }

  @Override
  public void onStepEnd(long time) {
    recorder.bookStep(clock);
    eventTime = time;
    queue.update(this);
  }

  boolean sleeps() {
    return repeated != null;
  }

  /** Whether its event is the end of its stay. */
  boolean finishes() {
    return !sleeps() && clock.stepsLeft() <= 1;
  }

  /** Between steps, sleeps through those that would go like the last. Returns whether it does. */
  boolean trySleep(boolean slotsSettled) {
    List<LoneStep> parts = slotsSettled ? lastStep() : null;
    long end = clock.stepStart();
    repeatsUntil =
        stay.isolation().endStep(end - clock.lastStepNanos(), end, parts != null, Nanos.NEVER);
    if (recorder.endOfRepeats(clock, repeatsUntil) == end) {
      return false;
    }
    repeated = parts;
    stay.isolation().fallBehind();
    awaitWake();
    return true;
  }

  private void awaitWake() {
    eventTime = recorder.endOfRepeats(clock, repeatsUntil);
    queue.update(this);
  }

  /**
   * Whether it sleeps, and can tell how far it is at a time. At a step's end, turns decide that.
   */
  boolean sleepsThrough(long time) {
    return sleeps() && (time - clock.stepStart()) % clock.lastStepNanos() != 0;
  }

  long stepsDoneBy(long time) {
    return sleeps() ? clock.step() + clock.repeatsUntil(time) : clock.stepsDoneBy(time);
  }

  /** Makes it leave after so many steps, which take in the current one. */
  void stopAfter(long steps) {
    clock.stopAfter(steps);
    if (sleeps()) {
      awaitWake();
    }
  }

  /** Each runner's part in the last step, if the job would repeat that alone. */
  private @Nullable List<LoneStep> lastStep() {
    if (!LoneStep.repeats(stay.pace(), recorder.watcher() != null)
        || !runners.stream().allMatch(IdealRunner::steady)) {
      return null;
    }
    List<LoneStep> parts = new ArrayList<>();
    for (IdealRunner runner : runners) {
      LoneStep part =
          requireNonNull(runner.recorder)
              .lastStep(clock, runner.loneStep(), runner.communicator.tree());
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return parts;
  }

  /** Passes the steps that end by a time, and before any failure, and begins any next. */
  void wake(long time, Outages outages) {
    List<LoneStep> parts = requireNonNull(repeated);
    repeated = null;
    long start = clock.stepStart();
    long until = Math.min(Math.min(time, repeatsUntil), latestStart);
    for (IdealRunner runner : runners) {
      until = Math.min(until, outages.intactUntil(runner.communicator.tree(), start));
    }
    long count = recorder.repeatStep(clock, until);
    for (IdealRunner runner : runners) {
      LoneStep part = parts.get(runner.place);
      IdealCommunicator communicator = runner.communicator;
      requireNonNull(runner.recorder)
          .bookSteps(start, count, part, communicator.tree(), communicator.groupSize);
      runner.clock.moveTo(clock.step(), clock.stepStart());
    }
    if (clock.hasNext()) {
      beginStep();
    }
  }

  /** Whose event comes first: its own, or a runner's. */
  Scheduled earliest() {
    Scheduled first = this;
    for (IdealRunner runner : runners) {
      first = runner.isBefore(first) ? runner : first;
    }
    return first;
  }
}
