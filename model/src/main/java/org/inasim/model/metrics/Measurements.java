package org.inasim.model.metrics;

import static org.inasim.model.metrics.ResultKey.FINISHED_JOBS;
import static org.inasim.model.metrics.ResultKey.FREE_FRAGMENTS;
import static org.inasim.model.metrics.ResultKey.MAKESPAN_NS;
import static org.inasim.model.metrics.ResultKey.STARTED_JOBS;
import static org.inasim.model.metrics.ResultKey.SWITCH_FAILURES;
import static org.inasim.model.metrics.ResultKey.UNFINISHED_JOBS;
import static org.inasim.model.metrics.ResultKey.WARM_UP_JOBS;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.network.LinkLoads;
import org.inasim.model.network.StepProgress;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.scheduler.Scheduler;
import org.inasim.model.workload.JobSpec;
import org.jspecify.annotations.Nullable;

/**
 * Collects a run's stays and makes its results. Each job's go to the observer in number order, as
 * soon as nothing can change them.
 */
public final class Measurements {
  private final ScenarioSpec scenario;
  private final Observer observer;
  private final ClusterLoad load;
  private final JobSums sums;
  private final JobDistributions distributions = new JobDistributions();

  /** The stays of the jobs whose results have not been passed on. */
  private final Int2ObjectMap<List<Stay>> stays = new Int2ObjectOpenHashMap<>();

  private final Iterator<JobSpec> specs;
  private int passedOn;
  private long finished;
  private long unfinished;
  private long started;
  private long makespan;
  private boolean triedToAggregate;

  public Measurements(ScenarioSpec scenario, Observer observer) {
    this.scenario = scenario;
    this.observer = observer;
    this.load = new ClusterLoad(scenario);
    this.sums = new JobSums(scenario);
    this.specs = scenario.workload().iterator();
  }

  /** Begins the record of a stay. */
  public StayRecorder open(RunningJob job) {
    return new StayRecorder(
        job,
        scenario.coordination().messageBytes(),
        scenario.policies().migration().rules().checkpointEvery(),
        load,
        observer.watches(job.number()) ? observer : null);
  }

  /** Ends it, because the job leaves its hosts or the run stops. */
  public void close(StayRecorder recorder, StepProgress progress, long now, long lastEvent) {
    Stay stay = recorder.close(progress, now);
    stays.computeIfAbsent(stay.job(), job -> new ArrayList<>(1)).add(stay);
    makespan = Math.max(makespan, Math.min(now, lastEvent));
    triedToAggregate |= recorder.triedToAggregate();
    // With messages, a job that has left still answers, so its counts may yet grow.
    if (scenario.coordination().isFree() && !scenario.needsNeverReference()) {
      while (JobResult.finished(stays.getOrDefault(passedOn, List.of()))) {
        passOn(now, ReferenceTimes.ALONE, ReferenceTimes.AS_RUN);
      }
    }
  }

  /** Whether a run without aggregation would differ from this one. */
  public boolean triedToAggregate() {
    return triedToAggregate;
  }

  private void passOn(long stop, ReferenceTimes never, @Nullable ReferenceTimes ideal) {
    List<Stay> own = Objects.requireNonNullElse(stays.remove(passedOn), List.of());
    JobResult job =
        new JobResult(
            scenario,
            passedOn++,
            specs.next(),
            own,
            JobResult.finished(own) ? own.get(own.size() - 1).end() : stop,
            JobResult.jctIn(never, own),
            ideal == null ? null : JobResult.jctIn(ideal, own));
    load.add(job);
    if (!job.warmUp()) {
      sums.add(job);
      distributions.add(job);
      started += own.isEmpty() ? 0 : 1;
      finished += job.finished() ? 1 : 0;
      unfinished += job.finished() ? 0 : 1;
    }
    observer.onResult(job);
  }

  /**
   * The results, once every stay is closed.
   *
   * @param ideal null if the run was not compared with free coordination
   */
  public Summary summary(
      Scheduler scheduler, ReferenceTimes never, @Nullable ReferenceTimes ideal) {
    long end = scheduler.isDone() ? makespan : scheduler.stopTime();
    while (specs.hasNext()) {
      passOn(end, never, ideal);
    }
    ResultValues values = new ResultValues();
    values.put(FINISHED_JOBS, finished);
    values.put(STARTED_JOBS, started);
    values.put(UNFINISHED_JOBS, unfinished);
    values.put(WARM_UP_JOBS, passedOn - finished - unfinished);
    values.put(MAKESPAN_NS, makespan);
    values.put(SWITCH_FAILURES, scheduler.switchFailures());
    values.put(FREE_FRAGMENTS, scheduler.freeFragments(end));
    sums.putInto(values, ideal != null);
    distributions.putInto(values);
    AllReduceTally allReduces = sums.ledger.allReduces;
    AutoSettings.putInto(values, scenario, allReduces.largestGroup());
    List<LinkLoads.Level> levels = load.putInto(values, end);
    return new Summary(
        values.numbers(ResultKey.OF_RUN), values.reasons(), allReduces.rowsByGroupSize(), levels);
  }
}
