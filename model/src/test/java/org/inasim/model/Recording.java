package org.inasim.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.inasim.engine.ActorExecutor;
import org.inasim.engine.Executor;
import org.inasim.model.metrics.AllReduceRecord;
import org.inasim.model.metrics.JobResult;
import org.inasim.model.metrics.Observer;
import org.inasim.model.metrics.Summary;
import org.inasim.model.run.RunResult;
import org.inasim.model.run.Simulation;
import org.inasim.model.trials.TrialCache;

/**
 * All that a run reported.
 *
 * @param allReduces in order of job, then of time; empty unless the run was watched
 */
public record Recording(RunResult result, List<JobResult> jobs, List<AllReduceRecord> allReduces) {
  public static Recording of(ScenarioSpec scenario, Executor executor, boolean watch) {
    List<JobResult> jobs = new ArrayList<>();
    List<AllReduceRecord> allReduces = Collections.synchronizedList(new ArrayList<>());
    Observer observer =
        new Observer() {
          @Override
          public void onResult(JobResult job) {
            jobs.add(job);
          }

          @Override
          public boolean watches(int job) {
            return watch;
          }

          @Override
          public void onAllReduce(AllReduceRecord allReduce) {
            allReduces.add(allReduce);
          }
        };
    RunResult result =
        Simulation.run(
            scenario,
            () -> executor,
            observer,
            new TrialCache(),
            executor instanceof ActorExecutor);
    allReduces.sort(Comparator.comparingInt(AllReduceRecord::job));
    return new Recording(result, jobs, allReduces);
  }

  public Summary summary() {
    return result.summary();
  }

  /** The jobs' rows, which unlike their results can be compared. */
  public List<Map<String, Object>> rows() {
    return jobs.stream().map(JobResult::columns).toList();
  }

  public List<Object> column(String name) {
    return jobs.stream().map(job -> job.columns().get(name)).toList();
  }
}
