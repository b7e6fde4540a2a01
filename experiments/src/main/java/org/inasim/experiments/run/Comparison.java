package org.inasim.experiments.run;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.inasim.experiments.settings.Settings;
import org.inasim.model.coordination.NamedProtocol;
import org.inasim.model.metrics.Observer;
import org.inasim.model.metrics.Summary;
import org.inasim.model.run.Simulation;
import org.inasim.model.trials.TrialCache;

/** Runs one scenario under every protocol. */
public final class Comparison {

  private Comparison() {}

  /** Says why a protocol that pins trees can't run a scenario whose jobs choose among them. */
  public static String leftOut(NamedProtocol protocol) {
    return protocol.key()
        + " is left out: it locks one tree for life, and trees.choices is above 1.";
  }

  /**
   * Runs the protocols side by side, which gains more than threads do within a run. Both maps are
   * by their names.
   *
   * @param observers makes one for each run; they are called from several threads
   */
  public static Map<String, Summary> run(
      Map<String, Settings> settings, int threads, Supplier<Observer> observers) {
    TrialCache cache = new TrialCache();
    Map<String, Summary> summaries = new HashMap<>();

    int each = Math.max(1, threads / settings.size());
    ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, settings.size()));
    try {
      CompletionService<Map<String, Summary>> runs = new ExecutorCompletionService<>(pool);
      for (String protocol : settings.keySet()) {
        Settings own = requireNonNull(settings.get(protocol));
        var unused = runs.submit(() -> Map.of(protocol, runOne(cache, own, each, observers.get())));
      }
      for (int i = 0; i < settings.size(); i++) {
        summaries.putAll(runs.take().get());
      }
      return summaries;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the comparison was cancelled");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw new IllegalStateException(e.getCause());
    } finally {
      pool.shutdownNow();
    }
  }

  private static Summary runOne(TrialCache cache, Settings given, int threads, Observer observer) {
    Settings settings = threads == 1 ? given.sequential() : given;
    try (Engine engine = new Engine(settings.engine(), threads)) {
      return Simulation.run(settings.scenario(), engine, observer, cache, threads > 1).summary();
    }
  }
}
