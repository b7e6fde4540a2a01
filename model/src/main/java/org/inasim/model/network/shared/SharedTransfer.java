package org.inasim.model.network.shared;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.IntConsumer;
import org.inasim.model.network.StepTiming;
import org.inasim.model.network.Transfer;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's current collective, as it goes through its phases on shared links. Work is
 * counted in nanoseconds at full speed, so one that is never slowed takes exactly its predicted
 * time.
 */
final class SharedTransfer implements Transfer {

  final int job;

  /** A number from 0 to 1 that is drawn for the job, with which a policy can break a tie. */
  final double tieBreaker;

  private final JobIsolation isolation;
  private final SharedPort port;
  private final StepTiming timing;
  private final double[] bytesBefore;
  private final Reallocation reallocation;

  /** Null unless the switches' memory is pooled. */
  final @Nullable MemoryClaim memory;

  private @Nullable MemoryUse memoryUse;

  @Nullable PhaseMeter meter;

  private int index;
  private long bytes;
  private long latestEnd;
  private long startedAt;
  private long cutAt;
  private List<FlowPhase> phases = List.of();

  /** The index of the next phase. */
  private int next;

  private @Nullable FlowPhase phase;

  /** The work that follows the current phase. */
  private long workAfter;

  /** The flow shares of the earlier phases, and of the current one. */
  private double sentBefore;

  private double sentInPhase;

  private long work;
  private double workLeft;
  private long since;
  private double speed;
  private long endsAt;
  private long reviewAt;

  private final Share share;

  /** The work of the current phase that came before the time that is measured. */
  private double unmeasured;

  SharedTransfer(int job, SharedPort port, double tieBreaker) {
    this.job = job;
    this.share = new Share(this, job);
    this.tieBreaker = tieBreaker;
    this.port = port;
    this.isolation = port.isolation();
    this.timing = port.timing();
    this.reallocation = port.paths.network.linkSharing().newReallocation();
    this.memory = port.paths.usesPools() ? new MemoryClaim(this, timing.allReduces()) : null;
    this.bytesBefore = new double[timing.allReduces() + 1];
    for (int i = 0; i < timing.allReduces(); i++) {
      bytesBefore[i + 1] = bytesBefore[i] + timing.payload(i).bytes();
    }
  }

  @Override
  public void start(long now, int index, long stepStart, @Nullable Tree tree, long cutAt) {
    this.cutAt = Math.max(now, cutAt);
    startedAt = now;
    this.index = index;
    bytes = timing.payload(index).bytes();
    latestEnd = stepStart + timing.latestEnd(index);
    Route route = port.route(index, tree);
    phases = route.phases;
    memoryUse = route.memory;
    next = 0;
    sentBefore = 0;
    sentInPhase = 0;
    workAfter = timing.duration(index, tree != null);
    begin(now, workAfter - route.flowNanos(bytes));
  }

  private void begin(long now, long nanos) {
    work = nanos;
    workLeft = nanos;
    unmeasured = 0;
    workAfter -= nanos;
    since = now;
    speed = 1;
    endsAt = Nanos.plus(now, nanos);
    reviewAt = Nanos.NEVER;
  }

  @Override
  public long due() {
    return Math.min(endsAt, Math.min(reviewAt, cutAt));
  }

  @Override
  public State advance(IntConsumer retimed) {
    long now = due();
    State state = State.UNDER_WAY;
    if (now == endsAt && (now < cutAt || (workAfter == 0 && now > startedAt))) {
      reportWhole(now);
      leave(now);
      if (workAfter == 0) {
        state = State.ENDED;
      } else {
        beginNext(now);
      }
    } else if (now == cutAt) {
      reportPart(now);
      leave(now);
      state = State.CUT;
    } else {
      reallocation.review(share, now);
    }
    reallocation.complete(share, now, retimed);
    if (memory != null) {
      memory.announce(retimed);
    }
    return state;
  }

  private void beginNext(long now) {
    FlowPhase entered = phases.get(next++);
    sentBefore += sentInPhase;
    sentInPhase = entered.flowShare;
    begin(now, entered.nanos(bytes));
    joinLinks(entered, now, reallocation);
    if (memory != null && memoryUse != null) {
      memory.take(memoryUse, now, reallocation);
    }
  }

  private void joinLinks(FlowPhase entered, long now, Reallocation by) {
    phase = entered;
    share.speed = 1;
    share.join(entered.tracked(port.paths.links));
    isolation.onJoined(share, now);
    by.review(share, now);
  }

  /** Joins the links that are tracked now. No speed changes, since none of the others was full. */
  void retrack() {
    if (phase != null) {
      share.leave();
      share.join(phase.tracked(port.paths.links));
    }
  }

  private void leave(long now) {
    leaveLinks(now, reallocation);
    if (memory != null) {
      memory.release(index, now, reallocation);
    }
  }

  boolean endsBy(long now) {
    return endsAt <= now;
  }

  /**
   * Sends the rest of its one phase by other flows, at a speed that a reallocation is about to set.
   * Returns the share of the data that is left.
   */
  double continueAs(FlowPhase other, long now, Reallocation by) {
    double left = workLeft(now) / work;
    reportPart(now);
    leaveLinks(now, by);

    work = Math.max(other.nanos(bytes), phases.get(0).nanos(bytes));
    workLeft = left * work;
    unmeasured = work - workLeft;
    since = now;
    speed = 1;
    endsAt = Nanos.plus(now, Math.max(1, Math.round(workLeft)));
    joinLinks(other, now, by);
    return left;
  }

  private void leaveLinks(long now, Reallocation by) {
    isolation.onLeaving(share, now);
    by.leaving(share);
    share.leave();
    phase = null;
  }

  boolean isOnLinks() {
    return phase != null;
  }

  /** The phase of a transfer that is on the links. */
  FlowPhase phase() {
    return requireNonNull(phase);
  }

  /** The share of a link that it would take at full speed, by itself or in its bundle. */
  double useOf(Link link) {
    double use = 0;
    for (int i = 0; i < share.links.length; i++) {
      use += share.links[i].equals(link) || share.links[i].equals(link.bundle) ? share.uses[i] : 0;
    }
    return use;
  }

  /** Its share of full speed. */
  double speed() {
    return speed;
  }

  /** Changes the speed, unless the phase ends at this very instant. */
  void setSpeed(double granted, long now) {
    if (Math.abs(granted - speed) > Reallocation.ROUNDING * granted && endsAt > now) {
      noteUnmeasured(now);
      workLeft = workLeft(now);
      since = now;
      speed = granted;
      endsAt = granted == 0 ? Nanos.NEVER : Nanos.plus(now, Math.round(workLeft / granted));
    }
  }

  /** Before the speed changes, notes how far the phase was when the measured time began. */
  private void noteUnmeasured(long now) {
    if (meter != null && since < meter.from) {
      unmeasured = work - workLeft(Math.min(now, meter.from));
    }
  }

  /** Tells the meter of a phase that has ended. */
  private void reportWhole(long now) {
    noteUnmeasured(now);
    if (meter == null || phase == null || now <= meter.from) {
      return;
    } else if (unmeasured > 0 || !phases.get(next - 1).equals(phase)) {
      meter.ranPartly(phase, work - unmeasured);
    } else {
      meter.ranWholly(phase, work);
    }
  }

  /** Tells it of a phase that is broken off. */
  void reportPart(long now) {
    noteUnmeasured(now);
    if (meter != null && phase != null) {
      meter.ranPartly(phase, Math.max(0, work - workLeft(now) - unmeasured));
    }
  }

  void reviewAt(long time) {
    reviewAt = time;
  }

  private double workLeft(long now) {
    return Math.max(0, workLeft - speed * (now - since));
  }

  /** How long it could stall from now without delaying its step: negative if it is late already. */
  long slack(long now) {
    return latestEnd - now - Math.round(workLeft(now)) - workAfter;
  }

  /** The share of its step's bytes that the job has sent. */
  double progress(long now) {
    double ofPhase = work == 0 ? 1 : 1 - workLeft(now) / work;
    double sent = bytesBefore[index] + bytes * (sentBefore + sentInPhase * ofPhase) / flowShares();
    return sent / Math.max(1, bytesBefore[timing.allReduces()]);
  }

  /** By how much {@link #progress} grows in a nanosecond. */
  double progressRate() {
    return speed
        * bytes
        * sentInPhase
        / flowShares()
        / Math.max(1, work)
        / Math.max(1, bytesBefore[timing.allReduces()]);
  }

  private double flowShares() {
    double sum = 0;
    for (FlowPhase each : phases) {
      sum += each.flowShare;
    }
    return sum;
  }
}
