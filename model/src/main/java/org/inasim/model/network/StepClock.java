package org.inasim.model.network;

import org.inasim.model.time.Nanos;

/**
 * Where a job or a host is in its steps. All-reduces run one at a time, in order, each no sooner
 * than it is ready, and a step ends when both its compute and its last all-reduce have.
 *
 * <p>The clock moves to the next step as soon as it is told of a step's last all-reduce, so the
 * start of its current step may still lie ahead.
 */
public final class StepClock implements StepProgress {
  private final StepTiming timing;
  private long steps;
  private long step;
  private int index;
  private long stepStart;
  private long previousStepStart;
  private long previousEnd;

  /** When what waits for the previous all-reduce lets the next one start. */
  private long notBefore;

  public StepClock(StepTiming timing, long steps, long start) {
    this(timing, 0, steps, start);
  }

  /** For a job that goes on with step {@code first} of its {@code steps}. */
  public StepClock(StepTiming timing, long first, long steps, long start) {
    this.step = first;
    this.timing = timing;
    this.steps = steps;
    this.stepStart = start;
    this.previousStepStart = start;
    this.previousEnd = start;
    this.notBefore = start;
  }

  /** For a job that waits for an all-reduce to be ready, in a step that starts as given. */
  public static StepClock waiting(StepTiming timing, long steps, long stepStart, int index) {
    StepClock clock = new StepClock(timing, steps, stepStart);
    clock.index = index;
    return clock;
  }

  public StepClock copy() {
    StepClock copy = new StepClock(timing, steps, stepStart);
    copy.step = step;
    copy.index = index;
    copy.previousStepStart = previousStepStart;
    copy.previousEnd = previousEnd;
    copy.notBefore = notBefore;
    return copy;
  }

  /** Ends after so many steps, unless it does so sooner. No all-reduce beyond them has begun. */
  public void stopAfter(long count) {
    steps = Math.min(steps, count);
  }

  public StepTiming timing() {
    return timing;
  }

  /** The step of the next all-reduce, counted from 0. */
  public long step() {
    return step;
  }

  /** The next all-reduce's place in its step. */
  public int index() {
    return index;
  }

  /** The next all-reduce's place among all the job's, counted from 0. */
  public long serial() {
    return step * timing.allReduces() + index;
  }

  /** The start of the next all-reduce's step or, if there is none, the job's finish. */
  public long stepStart() {
    return stepStart;
  }

  public long previousEnd() {
    return previousEnd;
  }

  /** The steps that are not over, the current one included. */
  public long stepsLeft() {
    return steps - step;
  }

  public boolean hasNext() {
    return step < steps;
  }

  /** When the next all-reduce can start. */
  public long nextReady() {
    return Math.max(notBefore, stepStart + timing.ready(index));
  }

  /** The same, if this step's compute times are stretched by a factor. */
  public long nextReady(double stretch) {
    return Math.max(notBefore, stepStart + timing.ready(index, stretch));
  }

  /** When this step's compute ends, if it is stretched by a factor. */
  public long computeEnd(double stretch) {
    return stepStart + timing.compute(stretch);
  }

  /**
   * The clock as its job can know it at {@code now}. Until a stretched step has ended, all that is
   * known is that it has not.
   */
  public StepClock asKnownAt(long now) {
    long predicted = Math.max(Math.max(now, previousEnd), previousStepStart + timing.compute());
    if (stepStart <= predicted) {
      return this;
    }
    StepClock known = copy();
    known.stepStart = predicted;
    return known;
  }

  /** Moves past the next all-reduce, which ends at {@code end}. */
  public void complete(long end) {
    complete(end, 1);
  }

  /** The same, in a step whose slowest host stretches its compute times by a factor. */
  public void complete(long end, double stretch) {
    previousEnd = end;
    notBefore = end + timing.lag(index);
    if (++index == timing.allReduces()) {
      index = 0;
      step++;
      previousStepStart = stepStart;
      stepStart = Math.max(notBefore, computeEnd(stretch));
    }
  }

  /** From the start of a step, moves past whole steps that all go as the one just gone by. */
  public void skip(long count, long stepNanos, long lastEndOffset) {
    if (count > 0) {
      step += count;
      previousStepStart = stepStart + (count - 1) * stepNanos;
      previousEnd = previousStepStart + lastEndOffset;
      notBefore = previousEnd + timing.lag(timing.allReduces() - 1);
      stepStart += count * stepNanos;
    }
  }

  /** For a clock that only counts, while a step's graph says when things happen. */
  public void moveTo(long newStep, long start) {
    step = newStep;
    stepStart = start;
    previousStepStart = start;
  }

  /** The earliest start of the next all-reduce that the previous one allows. */
  public long notBefore() {
    return notBefore;
  }

  @Override
  public boolean isOverBy(long time) {
    return !hasNext() && stepStart <= time;
  }

  @Override
  public long stepsDoneBy(long time) {
    boolean noneEnded = previousStepStart == stepStart;
    return stepStart <= time || noneEnded ? step : step - 1;
  }

  @Override
  public long lastStepEndBy(long time) {
    return stepStart <= time ? stepStart : previousStepStart;
  }

  /** When the current step ends if none of its remaining all-reduces aggregates or waits. */
  public long latestStepEnd() {
    return timing.stepEndByHosts(stepStart, index, nextReady() + timing.duration(index, false));
  }

  /** A lower bound on the finish, if the next all-reduce ends no sooner than given. */
  public long earliestFinish(long nextEnd) {
    long stepEnd = timing.earliestStepEnd(stepStart, index, nextEnd);
    return Nanos.plus(stepEnd, stepsLeft() - 1, timing.shortestStep());
  }
}
