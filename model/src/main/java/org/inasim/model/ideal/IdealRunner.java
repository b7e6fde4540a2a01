package org.inasim.model.ideal;

import static java.util.Objects.requireNonNull;

import java.util.function.IntConsumer;
import org.inasim.api.JobStatus;
import org.inasim.api.Outcome;
import org.inasim.engine.SimulationException;
import org.inasim.model.PolicyException;
import org.inasim.model.allreduce.Attempt;
import org.inasim.model.allreduce.LoneStep;
import org.inasim.model.allreduce.Status;
import org.inasim.model.allreduce.Transmission;
import org.inasim.model.metrics.CollectiveRecorder;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Outage;
import org.inasim.model.noise.Pace;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.SlotTable;
import org.jspecify.annotations.Nullable;

/**
 * Runs one communicator's collectives at the ideal level, and with them its job, unless a {@link
 * GraphJob} says when they are ready. Its clock moves past an all-reduce as soon as its end is
 * known, which is at its start unless other jobs can slow it.
 */
final class IdealRunner extends Scheduled implements JobStatus {
  /**
   * The events that others can notice. The end of an all-reduce that does not aggregate, or of any
   * step but the last, changes nothing that they see.
   */
  enum Event {
    START,
    /** Something is due in an all-reduce on shared links. */
    TRANSFER,
    /** The end of an all-reduce that holds slots, or that a graph waits for. */
    RELEASE,
    /** A failed switch is detected, and the hosts do the stalled all-reduce again. */
    RESTART,
    /** The end of its stay: it has finished, or stops to move. */
    FINISH,
    /** The finish of a job whose steps are run only when somebody needs to know of them. */
    WAKE
  }

  final StepClock clock;
  final IdealCommunicator communicator;
  private final Pace pace;
  private final long latestStart;

  /** A job in a trial has none. */
  final @Nullable CollectiveRecorder recorder;

  final @Nullable GraphJob graph;

  Event event = Event.START;

  /** Whether its communicator holds slots. Hundreds of peers read it, so it is kept here too. */
  private boolean aggregating;

  private double stretch = 1;

  /** The last all-reduce to start, which is booked once it has ended. */
  private @Nullable Attempt unbooked;

  private Outcome outcome = Outcome.NO_TREE;
  private int groupSizeAtStart;
  private long lastStart;
  private @Nullable Outage brokenBy;

  /** While the end of that all-reduce is open, the clock as it is predicted to stand after it. */
  private @Nullable StepClock afterOpenEnd;

  IdealRunner(
      int job,
      int place,
      StepClock clock,
      IdealCommunicator communicator,
      Pace pace,
      @Nullable CollectiveRecorder recorder,
      @Nullable GraphJob graph) {
    super(job, place);
    this.graph = graph;
    this.clock = clock;
    this.communicator = communicator;
    this.pace = pace;
    this.recorder = recorder;
    this.lastStart = clock.stepStart();
    this.latestStart = clock.timing().latestStart();
    checkCountable(lastStart);
    awaitNext();
  }

  /**
   * Starts the next all-reduce, on the tree whose slots its communicator holds, if there is one.
   */
  void start(Outcome decided) {
    aggregating = communicator.held != null;
    checkCountable(eventTime);
    book(eventTime);
    unbooked =
        recorder == null
            ? null
            : Attempt.first(clock, stretch, eventTime, eventTime, communicator.held);
    outcome = decided;
    groupSizeAtStart = communicator.groupSize;
    lastStart = eventTime;
    transmit();
  }

  void releaseSlots(SlotTable slots) {
    communicator.releaseSlots(slots);
    aggregating = false;
  }

  /** Has the hosts do a stalled all-reduce again, once its slots are released. */
  void redo() {
    if (recorder != null && unbooked != null) {
      recorder.bookBroken(unbooked, requireNonNull(brokenBy));
      unbooked = unbooked.redone(eventTime, brokenBy);
    }
    outcome = Outcome.TIMED_OUT;
    transmit();
  }

  private void transmit() {
    Transmission.End end =
        communicator.transmission.start(
            eventTime, clock.index(), clock.stepStart(), communicator.held);
    if (end == null || end.brokenBy() != null) {
      afterOpenEnd = clock.copy();
      afterOpenEnd.complete(eventTime + clock.timing().duration(clock.index(), aggregating()));
    }
    await(end);
  }

  /** Does what is due on the shared links, and names the jobs whose events that moves. */
  void advance(IntConsumer retimed) {
    checkCountable(eventTime);
    await(communicator.transmission.advance(retimed));
  }

  void retime() {
    eventTime = communicator.transmission.due();
  }

  private void await(Transmission.@Nullable End end) {
    if (end == null) {
      event = Event.TRANSFER;
      retime();
    } else if (end.brokenBy() != null) {
      brokenBy = end.brokenBy();
      event = Event.RESTART;
      eventTime = end.time();
    } else {
      afterOpenEnd = null;
      clock.complete(end.time(), stretch);
      if (aggregating() || graph != null) {
        event = Event.RELEASE;
        eventTime = end.time();
      } else {
        awaitNext();
      }
    }
  }

  private void checkCountable(long now) {
    if (now >= latestStart) {
      throw new SimulationException("job " + job, now, StepTiming.TOO_LATE, null);
    }
  }

  void awaitNext() {
    if (graph != null) {
      event = Event.START;
      eventTime = Nanos.NEVER;
    } else if (clock.hasNext()) {
      stretch = clock.index() == 0 ? pace.slowest(clock.step()) : stretch;
      event = Event.START;
      eventTime = clock.nextReady(stretch);
    } else {
      event = Event.FINISH;
      eventTime = clock.stepStart();
    }
  }

  /** Makes the job leave after so many steps, which take in the current one. */
  void stopAfter(long steps) {
    clock.stopAfter(steps);
    if (afterOpenEnd != null) {
      afterOpenEnd.stopAfter(steps);
    }
    if (graph == null && event == Event.START && !clock.hasNext()) {
      awaitNext();
    }
  }

  /** Books the last all-reduce, if it has ended by {@code now}. */
  void book(long now) {
    if (unbooked != null
        && recorder != null
        && afterOpenEnd == null
        && clock.previousEnd() <= now) {
      recorder.book(unbooked, clock.previousEnd(), outcome, groupSizeAtStart);
      unbooked = null;
    }
  }

  /** The all-reduce that has begun and is not booked. */
  @Nullable Attempt underWay() {
    return unbooked;
  }

  /** Whether all its steps go alike, as long as no round concerns it and no other job slows it. */
  boolean steady() {
    return !communicator.mode.asks()
        && LoneStep.repeats(pace, recorder != null && recorder.watcher() != null);
  }

  LoneStep loneStep() {
    try {
      return communicator.loneStep();
    } catch (PolicyException e) {
      throw SimulationException.of("job " + job, eventTime, e);
    }
  }

  /** Passes the all-reduces that end by {@code until}, for a steady job. */
  void fastForward(long until) {
    LoneStep step = loneStep();
    passRestOfStep(step, until);
    if (clock.index() == 0 && clock.hasNext()) {
      long start = clock.stepStart();
      requireNonNull(recorder)
          .bookSteps(
              start,
              step.fastForward(clock, until),
              step,
              communicator.tree(),
              communicator.groupSize);
      passRestOfStep(step, until);
    }
    awaitNext();
  }

  private void passRestOfStep(LoneStep step, long until) {
    long start = clock.stepStart();
    long room = Math.min(until, latestStart) - start;
    for (int index = clock.index();
        index < clock.timing().allReduces() && step.end(index) <= room;
        index++) {
      requireNonNull(recorder)
          .bookPassed(start, step, index, communicator.tree(), communicator.groupSize);
      clock.complete(start + step.end(index));
    }
  }

  /** The time of the last start or end, of an all-reduce or a step, up to {@code now}. */
  long lastEventBy(long now) {
    long end = clock.previousEnd();
    return Math.max(Math.max(end <= now ? end : 0, lastStart), clock.lastStepEndBy(now));
  }

  /**
   * What policies may know at {@code now}, which with noise or shared links is less than the truth.
   */
  Status predicted(long now) {
    StepClock known = afterOpenEnd != null ? afterOpenEnd : clock.asKnownAt(now);
    if (graph != null) {
      known = known.copy();
      graph.clock.align(place, known);
    }
    return Status.of(communicator.number, known, aggregating()).asOf(now);
  }

  @Override
  public int job() {
    return communicator.number;
  }

  @Override
  public StepTiming timing() {
    return clock.timing();
  }

  @Override
  public boolean aggregating() {
    return aggregating;
  }

  @Override
  public long nextStart() {
    return clock.hasNext() ? clock.nextReady() : Nanos.NEVER;
  }

  @Override
  public int nextIndex() {
    return clock.index();
  }

  @Override
  public long stepStart() {
    return clock.stepStart();
  }

  @Override
  public long stepsLeft() {
    return clock.stepsLeft();
  }
}
