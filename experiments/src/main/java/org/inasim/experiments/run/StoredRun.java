package org.inasim.experiments.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.inasim.engine.Execution;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.output.CsvWriter;
import org.inasim.experiments.output.Json;
import org.inasim.experiments.output.ResultFolder;
import org.inasim.experiments.plugins.Plugins;
import org.inasim.experiments.settings.Settings;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.metrics.JobResult;
import org.inasim.model.metrics.Observer;
import org.inasim.model.network.LinkLoads;
import org.inasim.model.run.RunResult;
import org.inasim.model.run.Simulation;
import org.inasim.model.trials.TrialCache;
import org.jspecify.annotations.Nullable;

/** A run whose files have been written. */
public record StoredRun(RunResult result, Path folder, long wallNanos) {
  /** Only a run with messages has waits, and only one with a migration policy has moves. */
  public static final ResultFolder.Contents FILES =
      new ResultFolder.Contents(
          List.of(
              "scenario.conf",
              "jobs.csv",
              WaitsFile.NAME,
              MovesFile.NAME,
              "execution.json",
              "summary.json"),
          List.of(WaitsFile.NAME, MovesFile.NAME));

  /** Runs a scenario into a folder that was opened for {@link #FILES}. */
  public static StoredRun execute(
      Settings settings,
      InputFiles inputs,
      Plugins plugins,
      int threads,
      Observer observer,
      ResultFolder folder)
      throws IOException {
    Files.writeString(
        folder.stage("scenario.conf"), heading("run", "run", plugins) + settings.render());
    Map<String, Object> execution = Versions.describe(plugins.files());
    execution.put("started_at", Instant.now().toString());
    long start = System.nanoTime();
    RunResult result;
    long wallNanos;
    boolean ideal = settings.scenario().coordination().protocol() == ProtocolName.IDEAL;
    try (Engine engine = new Engine(settings.engine(), threads);
        CsvWriter jobs = new CsvWriter(folder.stage("jobs.csv"));
        WaitsFile waits = ideal ? null : new WaitsFile(folder, "job");
        MovesFile moves =
            settings.scenario().policies().migration().isOn() ? new MovesFile(folder) : null) {
      Observer moveRows = moves == null ? Observer.NONE : moves;
      Observer waitRows = waits == null ? Observer.NONE : waits;
      result =
          Simulation.run(
              settings.scenario(),
              engine,
              Observer.all(List.of(rowsTo(jobs), waitRows, moveRows, observer)),
              new TrialCache(),
              threads > 1);
      wallNanos = System.nanoTime() - start;
      execution.put("executor", engine.executorUsed());
      execution.put("threads", engine.threadsUsed());
    }
    execution.put("wall_seconds", wallNanos / 1e9);
    ProcessHandle.current()
        .info()
        .totalCpuDuration()
        .ifPresent(cpu -> execution.put("cpu_seconds", cpu.toNanos() / 1e9));
    describe(result.execution(), execution);
    execution.put("input_sha256", digests(inputs));
    Json.write(folder.stage("execution.json"), execution);
    Map<String, @Nullable Object> summary = new LinkedHashMap<>(result.summary().values());
    summary.put("wait_by_group_size", result.summary().waitsByGroupSize());
    summary.put(
        "link_loads", result.summary().linkLoads().stream().map(LinkLoads.Level::columns).toList());
    Map<String, String> undefined = new LinkedHashMap<>();
    result.summary().undefined().forEach((key, reason) -> undefined.put(key.key(), reason));
    summary.put("undefined", undefined);
    Json.write(folder.stage("summary.json"), summary);
    folder.commit();
    return new StoredRun(result, folder.path(), wallNanos);
  }

  /** The first line of {@code scenario.conf}. */
  static String heading(String noun, String command, Plugins plugins) {
    String again = plugins.addTo("inasim " + command + " scenario.conf").replaceAll("\\p{Cc}", "?");
    return "# Every setting of this " + noun + ". To repeat it: " + again + "\n";
  }

  /** Writes {@code jobs.csv}. */
  public static Observer rowsTo(CsvWriter jobs) {
    return new Observer() {
      @Override
      public void onResult(JobResult job) {
        jobs.write(JobResult.COLUMNS, job.cells());
      }
    };
  }

  static Map<String, String> digests(InputFiles inputs) {
    Map<String, String> digests = new LinkedHashMap<>();
    inputs.all().forEach(file -> digests.put(file.toString(), inputs.sha256(file)));
    return digests;
  }

  private static void describe(Execution figures, Map<String, Object> values) {
    values.put("events", figures.events());
    values.put("windows", figures.windows());
    values.put("critical_path_events", figures.criticalPath());
    values.put("parallelism", figures.parallelism());
    values.put("horizon_wait_seconds", figures.horizonWaitNanos() / 1e9);
  }
}
