package org.inasim.model.ideal;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import org.inasim.engine.Moment;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.ideal.IdealJobs.Running;
import org.inasim.model.metrics.ReferenceTimes;
import org.inasim.model.metrics.Stay;
import org.inasim.model.metrics.StayRecorder;
import org.inasim.model.metrics.TimeAccount;
import org.inasim.model.network.StepProgress;
import org.inasim.model.noise.Outages;
import org.inasim.model.scheduler.ReplayScheduler;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.scheduler.Schedule;
import org.inasim.model.scheduler.Schedule.Entry;
import org.inasim.model.scheduler.Schedule.Placement;
import org.inasim.model.time.Nanos;
import org.inasim.model.workload.JobSpec;
import org.jspecify.annotations.Nullable;

/**
 * Replays a run's schedule with one thing changed. Each job starts when it did, on the hosts that
 * it had. A second run that scheduled for itself would measure mostly chance, since a nanosecond
 * can reverse two finishes, and with them every later placement.
 */
public final class ReferenceRun {
  /** A stay of the schedule, and how far its replay is. */
  private static final class Replayed {
    final Placement placement;

    /** The trees of each communicator that has had any, by its place. */
    final Map<Integer, IntList> roots = new TreeMap<>();

    @Nullable RunningJob stay;
    boolean toStop;
    boolean fillsSpan;

    Replayed(Placement placement) {
      this.placement = placement;
    }
  }

  /** What some steps took here, and what they would have taken alone without aggregation. */
  private record Timing(long nanos, long aloneNanos) {}

  private final ScenarioSpec scenario;
  private final Schedule run;
  private final boolean aggregates;
  private final ReplayScheduler scheduler;
  private final IdealJobs jobs;

  /** Each job's stays that have not ended. If it is slower here, the later ones wait. */
  private final Int2ObjectMap<Deque<Replayed>> open = new Int2ObjectLinkedOpenHashMap<>();

  private final Int2ObjectMap<Timing> byStay = new Int2ObjectOpenHashMap<>();

  private boolean stopped;

  private ReferenceRun(ScenarioSpec scenario, Schedule run, boolean aggregates) {
    this.scenario = scenario;
    this.aggregates = aggregates;
    this.scheduler = new ReplayScheduler(scenario);
    this.run = run;
    Outages outages = new Outages(scenario.noise().failures(), scenario.seed());
    this.jobs = new IdealJobs(scenario, outages, StayRecorder::new);
  }

  /**
   * Each job gets the trees that it had, and does its steps even if its successor has begun. If it
   * is done early, it does as many more as fit into its span, so that its neighbours still meet it.
   */
  public static ReferenceTimes withFreeCoordination(ScenarioSpec scenario, Schedule run) {
    return new ReferenceRun(scenario, run, true).replay();
  }

  /**
   * Jobs are much slower here, and overlapping their successors would overstate contention. So each
   * stays for as long as it did, and then finishes its step.
   */
  public static ReferenceTimes withoutAggregation(ScenarioSpec scenario, Schedule run) {
    run.awaitTrees(); // Until then, nobody may need this run.
    return new ReferenceRun(scenario, run, false).replay();
  }

  private ReferenceTimes replay() {
    long before = Nanos.NEVER;
    Entry entry;
    for (int i = 0; (entry = run.entry(i)) != null; i++) {
      if (!aggregates && before < entry.time()) {
        endSpans(i, entry.time());
      }
      before = entry.time();
      runUntil(entry.time(), entry.turn());
      apply(entry);
    }
    if (run.stopTime() != Nanos.NEVER) {
      runUntil(run.stopTime(), Moment.LAST_TURN);
      stopUnfinished();
    }
    runUntil(Nanos.NEVER - 1, Moment.LAST_TURN);
    return this::nanos;
  }

  /** Keeps the stays that ended at this time from beginning another step at it. */
  private void endSpans(int firstEntry, long time) {
    runUntil(time - 1, Moment.LAST_TURN);
    Entry entry;
    for (int i = firstEntry; (entry = run.entry(i)) != null && entry.time() == time; i++) {
      Placement left = entry.left();
      if (left != null) {
        stop(left);
      }
    }
  }

  private void runUntil(long time, int turn) {
    for (Running ended = jobs.runUntil(time, turn);
        ended != null;
        ended = jobs.runUntil(time, turn)) {
      measure(ended);
      scheduler.leave(ended.stay());
      Replayed next = successor(ended);
      // A job that leaves in the very turn in which it did is regrouped with that round's changes.
      boolean partOfRound = next == null && jobs.now() == time && ended.stay().number() == turn;
      if (!partOfRound) {
        jobs.apply(scheduler.regroup(jobs.now()));
      }
      if (next != null && next.toStop && !next.fillsSpan) {
        stop(next.placement);
      }
    }
  }

  /** Starts what follows a stay, if anything does: more steps on its hosts, or one that waits. */
  private @Nullable Replayed successor(Running ended) {
    Deque<Replayed> stays = open.get(ended.stay().number());
    Replayed replayed = stays.element();
    long spare = replayed.placement.endedAt() - jobs.now();
    long meanStep =
        (jobs.now() - ended.stay().start())
            / (ended.progress().stepsDoneBy(jobs.now()) - ended.stay().firstStep());
    if (!replayed.fillsSpan && spare >= meanStep) {
      replayed.fillsSpan = true;
      start(replayed, replayed.placement.firstStep() + spare / meanStep);
      return replayed;
    }
    stays.remove();
    if (stays.isEmpty()) {
      open.remove(ended.stay().number());
      return null;
    }
    start(stays.element());
    return stays.element();
  }

  private void apply(Entry entry) {
    for (Placement placement : entry.started()) {
      Deque<Replayed> stays = open.computeIfAbsent(placement.job(), job -> new ArrayDeque<>(1));
      stays.add(new Replayed(placement));
      if (stays.size() == 1) {
        start(stays.element());
      }
    }
    if (aggregates) {
      entry.trees().forEach(this::assign);
    }
    jobs.apply(scheduler.regroup(jobs.now()));
    if (aggregates) {
      entry.ordered().forEach(this::stop);
    }
  }

  private void start(Replayed replayed) {
    start(replayed, aggregates ? replayed.placement.steps() : JobSpec.ENDLESS);
  }

  private void start(Replayed replayed, long steps) {
    long start = Math.max(jobs.now(), replayed.placement.start());
    RunningJob stay = scheduler.start(replayed.placement, start, steps);
    replayed.stay = stay;
    replayed.roots.forEach(
        (place, roots) -> scheduler.assign(stay.communicators().get(place), roots));
  }

  private void assign(Schedule.Trees trees) {
    Replayed replayed = find(trees.of());
    if (replayed != null) {
      replayed.roots.put(trees.communicator(), trees.roots());
      if (replayed.stay != null) {
        scheduler.assign(replayed.stay.communicators().get(trees.communicator()), trees.roots());
      }
    }
  }

  /** Ends a stay as the run did, but not before its current step. */
  private void stop(Placement placement) {
    Replayed replayed = find(placement);
    if (replayed == null || (replayed.fillsSpan && !stopped)) {
      return;
    }
    replayed.toStop = true;
    if (replayed.stay != null) {
      long steps = jobs.stepsDone(placement.job()) + 1;
      if (aggregates && placement.left()) {
        steps = Math.max(steps, placement.leftAfter());
      } else if (aggregates && !stopped) {
        steps = scenario.policies().migration().rules().stopAfter(steps);
      }
      jobs.stopAfter(placement.job(), steps);
    }
  }

  /** Returns null for a stay that has already ended here. */
  private @Nullable Replayed find(Placement placement) {
    Deque<Replayed> stays = open.get(placement.job());
    return stays == null
        ? null
        : stays.stream().filter(stay -> stay.placement.equals(placement)).findAny().orElse(null);
  }

  /** Stays that the run cut off count their completed steps here too, or else their first. */
  private void stopUnfinished() {
    stopped = true;
    for (Running running : jobs.upToDate()) {
      Deque<Replayed> stays = open.get(running.stay().number());
      if (!stays.element().placement.left()) {
        measure(running);
      }
      if (!stays.getLast().placement.left()) {
        stop(stays.getLast().placement);
      }
    }
  }

  private void measure(Running running) {
    StepProgress clock = running.progress();
    TimeAccount account = running.recorder().account(clock, jobs.now());
    if (account.steps() > 0) {
      long nanos = clock.lastStepEndBy(jobs.now()) - running.stay().start();
      byStay.putIfAbsent(running.stay().id(), new Timing(nanos, account.alone()));
    }
  }

  /** If the stay did other steps here, it is scaled by what the two sets of steps take alone. */
  private long nanos(Stay stay) {
    if (stay.done().steps() == 0) {
      return 0;
    }
    Timing here = requireNonNull(byStay.get(stay.id()));
    return BigInteger.valueOf(here.nanos())
        .multiply(BigInteger.valueOf(stay.done().alone()))
        .divide(BigInteger.valueOf(here.aloneNanos()))
        .longValueExact();
  }
}
