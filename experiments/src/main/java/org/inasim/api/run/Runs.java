package org.inasim.api.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.inasim.experiments.run.Causes;
import org.inasim.experiments.run.Engine;
import org.inasim.experiments.settings.Settings;
import org.inasim.model.metrics.JobResult;
import org.inasim.model.metrics.Observer;
import org.inasim.model.metrics.Summary;
import org.inasim.model.run.Simulation;
import org.inasim.model.trials.TrialCache;
import org.jspecify.annotations.Nullable;

/** Runs checked settings, and keeps the results in memory. */
final class Runs {
  private Runs() {}

  static RunResults execute(Settings settings, int threads) {
    List<JobResults> jobs = new ArrayList<>();
    Observer collector =
        new Observer() {
          @Override
          public void onResult(JobResult job) {
            Map<String, @Nullable Object> row = job.columns();
            List<String> keys = jobs.isEmpty() ? List.copyOf(row.keySet()) : jobs.get(0).keys();
            jobs.add(new JobResults(keys, row));
          }
        };
    Engine engine = new Engine(settings.engine(), threads);
    try (engine) {
      Summary summary =
          Simulation.run(settings.scenario(), engine, collector, new TrialCache(), threads > 1)
              .summary();
      return new RunResults(summary, jobs, settings.notes());
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new RunFailedException(Causes.describe(e), e);
    } finally {
      engine.awaitThreads();
    }
  }
}
