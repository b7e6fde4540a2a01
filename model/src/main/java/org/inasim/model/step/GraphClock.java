package org.inasim.model.step;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepProgress;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Pace;
import org.inasim.model.time.Nanos;

/**
 * Where a job is in its step's graph, at either level of detail. It is told when each collective
 * has ended, and says when those that waited for it are ready. All stages end a step together.
 */
public final class GraphClock implements StepProgress {
  /** Hears of times as soon as they are certain. They may lie ahead. */
  public interface Listener {
    /**
     * A communicator's next collective is ready then, in a step that its timing takes to start as
     * given.
     */
    void onReady(int communicator, long time, long stepStart);

    void onStepEnd(long time);
  }

  /** Takes a span in which a stage works inside its hosts. */
  @FunctionalInterface
  public interface Spans {
    void add(int stage, long start, long end);
  }

  private final TimedGraph timed;
  private final StepGraph graph;
  private final Pace pace;
  private long steps;
  private long step;
  private long stepStart;
  private long stepEnd = Nanos.NEVER;
  private long lastStepNanos;
  private long lastEnd;
  private double[] stretches;

  /** For each node, the edges that it still waits for, and when the others pass. */
  private final int[] pending;

  private final long[] ready;

  /**
   * The same times as the job can predict them, since it doesn't know how slow its hosts will be.
   */
  private final long[] expected;

  private final long[] ends;

  /** For each communicator, the place of its next collective. */
  private final int[] next;

  /** A lower bound on the step's end, from the collectives that have ended. */
  private long earliestEnd;

  private final IntArrayList joined = new IntArrayList();

  /** For a job that goes on with step {@code first} of its {@code steps}. */
  public GraphClock(TimedGraph timed, Pace pace, long first, long steps, long start) {
    this.timed = timed;
    this.graph = timed.graph;
    this.pace = pace;
    this.step = first;
    this.steps = steps;
    this.stepStart = start;
    this.stretches = graph.stretches(Pace.AS_PROFILED, 0);
    pending = new int[graph.size()];
    ready = new long[graph.size()];
    expected = pace.asProfiled() ? ready : new long[graph.size()];
    ends = new long[graph.size()];
    next = new int[timed.communicators.size()];
    reset();
  }

  private void reset() {
    System.arraycopy(graph.inDegree, 0, pending, 0, pending.length);
    Arrays.fill(ends, Nanos.NEVER);
    Arrays.fill(next, 0);
    stepEnd = Nanos.NEVER;
    earliestEnd = Nanos.plus(stepStart, timed.shortestStep());
  }

  /** Begins the current step. Times of earlier steps are all lower, so they need no clearing. */
  public void begin(Listener listener) {
    if (!pace.asProfiled()) {
      stretches = graph.stretches(pace, step);
    }
    pass(0, stepStart, listener);
  }

  /** Notes the end of a communicator's current collective. */
  public void complete(int communicator, long end, Listener listener) {
    int node = nodes(communicator)[next[communicator]++];
    lastEnd = end;
    earliestEnd = Math.max(earliestEnd, end + timed.fastestTails[node]);
    pass(node, end, listener);
  }

  private void pass(int first, long end, Listener listener) {
    follow(first, end, end, listener);
    while (!joined.isEmpty()) {
      int node = joined.popInt();
      follow(node, ready[node], expected[node], listener);
    }
  }

  private void follow(int node, long end, long expectedEnd, Listener listener) {
    ends[node] = end;
    for (int edge = graph.firstOut[node]; edge < graph.firstOut[node + 1]; edge++) {
      int to = graph.target[edge];
      expected[to] = Math.max(expected[to], expectedEnd + graph.delay[edge]);
      ready[to] = Math.max(ready[to], end + stretchedDelay(edge));
      if (--pending[to] == 0) {
        onReady(to, listener);
      }
    }
  }

  private long stretchedDelay(int edge) {
    return StepTiming.stretched(graph.delay[edge], stretches[graph.stage[edge]]);
  }

  private void onReady(int node, Listener listener) {
    int communicator = timed.communicatorOf[node];
    if (communicator != StepGraph.NONE) {
      int index = next[communicator];
      long notBefore =
          index == 0
              ? stepStart
              : ends[nodes(communicator)[index - 1]] + timing(communicator).lag(index - 1);
      listener.onReady(communicator, ready[node], startSeenBy(communicator, index, notBefore));
    } else if (node == graph.end()) {
      stepEnd = ready[node];
      listener.onStepEnd(stepEnd);
    } else {
      joined.push(node);
    }
  }

  /**
   * Moves on to the next step, once the current one's end has come. It has yet to {@link #begin}.
   */
  public void endStep() {
    lastStepNanos = stepEnd - stepStart;
    stepStart = stepEnd;
    step++;
    reset();
  }

  /** How many more steps like the last would end by a time. */
  public long repeatsUntil(long time) {
    return Math.max(0, Math.min(stepsLeft(), (time - stepStart) / lastStepNanos));
  }

  /** Between steps, moves past so many that go as the last did. */
  public void skip(long count) {
    step += count;
    stepStart += count * lastStepNanos;
    reset();
  }

  /** Ends after so many steps, unless it does so sooner. They take in the current one. */
  public void stopAfter(long count) {
    steps = Math.min(steps, count);
  }

  /**
   * Sets a communicator's clock so that its timing predicts what the job knows: how late the step
   * is, and when the next collective is ready if nothing else holds that up.
   */
  public void align(int communicator, StepClock clock) {
    if (clock.step() == step) {
      clock.moveTo(step, startSeenBy(communicator, clock.index(), clock.notBefore()));
    } else if (clock.step() == step + 1 && clock.index() == 0) {
      clock.moveTo(step + 1, Math.max(earliestEnd, clock.notBefore()));
    }
  }

  private long startSeenBy(int communicator, int index, long notBefore) {
    long start = earliestEnd - timed.shortestStep();
    if (isForeseen(communicator, step, index)) {
      long offset = timing(communicator).ready(index);
      long known = Math.max(notBefore, expected[nodes(communicator)[index]]);
      return Math.max(notBefore, start + offset) == known ? start : known - offset;
    }
    return start;
  }

  /**
   * Whether a collective waits for no other that has yet to end, but the communicator's own last.
   */
  public boolean isForeseen(int communicator, long ofStep, int index) {
    int[] own = nodes(communicator);
    if (ofStep != step || ends[0] == Nanos.NEVER) {
      return false;
    }
    int node = own[index];
    return pending[node] == 0
        || (pending[node] == 1
            && index > next[communicator]
            && graph.nodes.get(node).edges().stream()
                .anyMatch(edge -> edge.from() == own[index - 1]));
  }

  /** When a communicator's next collective is ready, or {@link Nanos#NEVER} if that is open. */
  public long readyTime(int communicator) {
    int node = nextNode(communicator);
    return node == StepGraph.NONE ? Nanos.NEVER : ready[node];
  }

  private int nextNode(int communicator) {
    int[] own = nodes(communicator);
    int index = next[communicator];
    return index < own.length && pending[own[index]] == 0 ? own[index] : StepGraph.NONE;
  }

  /** A time before which the job can't finish. */
  public long earliestFinish(long now) {
    long end = stepEnd == Nanos.NEVER ? Math.max(now, earliestEnd) : stepEnd;
    for (int communicator = 0; communicator < next.length; communicator++) {
      int node = nextNode(communicator);
      if (node != StepGraph.NONE) {
        end =
            Math.max(
                end, Math.max(now, ready[node] + timed.fastest[node]) + timed.fastestTails[node]);
      }
    }
    return hasNext() ? Nanos.plus(end, stepsLeft() - 1, timed.shortestStep()) : stepStart;
  }

  /** The same between steps, if those up to some time go as the last did. */
  public long earliestFinishAfterRepeats(long until) {
    long count = repeatsUntil(until);
    return Nanos.plus(stepStart + count * lastStepNanos, stepsLeft() - count, timed.shortestStep());
  }

  /**
   * The last time up to {@code now} at which a collective became ready or ended, or a step ended.
   */
  public long lastEventBy(long now) {
    long last = Math.max(lastEnd, lastStepEndBy(now));
    for (int communicator = 0; communicator < next.length; communicator++) {
      last = readyTime(communicator) <= now ? Math.max(last, readyTime(communicator)) : last;
    }
    return last;
  }

  /** Names the spans of the current step that are known. Those of a stage may overlap. */
  public void forEachSpan(Spans spans) {
    for (int node = 0; node < ends.length; node++) {
      for (int edge = graph.firstOut[node];
          ends[node] != Nanos.NEVER && edge < graph.firstOut[node + 1];
          edge++) {
        spans.add(graph.stage[edge], ends[node], ends[node] + stretchedDelay(edge));
      }
    }
  }

  private int[] nodes(int communicator) {
    return timed.communicators.get(communicator).nodes();
  }

  private StepTiming timing(int communicator) {
    return timed.communicators.get(communicator).timing();
  }

  /** The current step, counted from 0. */
  public long step() {
    return step;
  }

  public long stepStart() {
    return stepStart;
  }

  /** The factor on each stage's times in the current step. */
  public double[] stretches() {
    return stretches;
  }

  public long lastStepNanos() {
    return lastStepNanos;
  }

  /** The steps that are not over, the current one included. */
  public long stepsLeft() {
    return steps - step;
  }

  public boolean hasNext() {
    return step < steps;
  }

  @Override
  public long stepsDoneBy(long time) {
    return stepEnd <= time ? step + 1 : step;
  }

  @Override
  public long lastStepEndBy(long time) {
    return stepEnd <= time ? stepEnd : stepStart;
  }

  @Override
  public boolean isOverBy(long time) {
    return stepsDoneBy(time) >= steps;
  }
}
