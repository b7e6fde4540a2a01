package org.inasim.experiments.sweep.work;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.inasim.engine.Executor;
import org.inasim.engine.SequentialExecutor;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.output.CsvWriter;
import org.inasim.experiments.run.Causes;
import org.inasim.experiments.run.StoredRun;
import org.inasim.experiments.settings.EngineSettings;
import org.inasim.experiments.settings.Setting;
import org.inasim.experiments.settings.Settings;
import org.inasim.experiments.settings.SettingsReader;
import org.inasim.experiments.sweep.probe.Probe;
import org.inasim.experiments.sweep.probe.Probes;
import org.inasim.experiments.sweep.probe.Recorder;
import org.inasim.experiments.sweep.store.Measures;
import org.inasim.experiments.sweep.store.RunArchive;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.metrics.Observer;
import org.inasim.model.run.RunResult;
import org.inasim.model.run.Simulation;
import org.inasim.model.trials.TrialCache;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Executes runs: a task and its input files in, the bytes to store out. Safe for several threads.
 */
public final class Runner {
  private final SettingsReader reader;
  private final InputFiles files;
  private final Probes probes;
  private final Actors actors;
  private final TrialCache trials = new TrialCache();

  /** {@code reader} must read from {@code files}. */
  public Runner(SettingsReader reader, InputFiles files, Probes probes, Actors actors) {
    this.reader = reader;
    this.files = files;
    this.probes = probes;
    this.actors = actors;
  }

  /** Runs on the calling thread. Interrupting that cancels the run, which then counts as failed. */
  public RunOutcome attempt(RunTask task) {
    try {
      return new RunOutcome(task.key(), execute(task), task.keepJobs(), null);
    } catch (IOException | BadInputException e) {
      return RunOutcome.failed(task.key(), String.valueOf(e.getMessage()));
    } catch (Throwable e) {
      // Every run needs an outcome, or the sweep would wait for it for ever.
      LoggerFactory.getLogger(Runner.class).debug("The failure in full", e);
      return RunOutcome.failed(task.key(), Causes.describe(e));
    }
  }

  private byte[] execute(RunTask task) throws IOException {
    Settings settings = reader.read(SelfContained.parse(task.settings()));
    if (!RunTask.inputsOf(settings, files).equals(task.inputs())) {
      throw new IOException("its input files have changed since the sweep started");
    }
    List<Probe> chosen = probes.read(Setting.root(SelfContained.parse(task.probes())));
    List<Recorder> recorders =
        chosen.stream().map(probe -> probe.start(settings.scenario())).toList();
    ScenarioSpec scenario = settings.scenario();
    for (Recorder recorder : recorders) {
      scenario = recorder.wrap(scenario);
    }
    RunArchive archive = new RunArchive();
    List<Observer> observers = new ArrayList<>(recorders);
    // A probe may time a policy, and trials cached by other runs would shorten that time.
    TrialCache cache = recorders.isEmpty() ? trials : new TrialCache();
    if (settings.usesActors()) {
      // Starting the actor system is no part of the run's time.
      var unused = actors.get();
    }
    long start = System.nanoTime();
    RunResult result;
    try (CsvWriter jobs = task.keepJobs() ? new CsvWriter(archive.jobs()) : null) {
      if (jobs != null) {
        observers.add(StoredRun.rowsTo(jobs));
      }
      result =
          Simulation.run(
              scenario,
              () -> executor(settings.engine(), task.threads()),
              Observer.all(observers),
              cache,
              false);
    }
    Map<String, @Nullable Number> timings = new LinkedHashMap<>();
    timings.put("wall_seconds", (System.nanoTime() - start) / 1e9);
    timings.put("threads", task.threads());
    timings.put("events", result.execution().events());
    Map<String, @Nullable Number> results = new LinkedHashMap<>(result.summary().values());
    Map<String, List<Double>> series = new TreeMap<>();
    for (Recorder recorder : recorders) {
      results.putAll(recorder.results(result.summary()));
      series.putAll(recorder.series());
      timings.putAll(new TreeMap<>(recorder.timings()));
    }
    return archive.finish(task.key(), new Measures(results, timings), series);
  }

  private Executor executor(EngineSettings engine, int threads) {
    return switch (engine.executor()) {
      case ACTORS -> actors.get().sharing(threads, engine.layout());
      case SEQUENTIAL -> new SequentialExecutor();
    };
  }
}
