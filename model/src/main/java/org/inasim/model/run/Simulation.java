package org.inasim.model.run;

import java.util.List;
import java.util.function.Supplier;
import org.inasim.engine.Execution;
import org.inasim.engine.Executor;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.actors.ActorSimulation;
import org.inasim.model.ideal.IdealSimulation;
import org.inasim.model.ideal.ReferenceRun;
import org.inasim.model.metrics.Measurements;
import org.inasim.model.metrics.Observer;
import org.inasim.model.metrics.PluggedMeasures;
import org.inasim.model.metrics.ReferenceTimes;
import org.inasim.model.metrics.Summary;
import org.inasim.model.noise.Outages;
import org.inasim.model.scheduler.Schedule;
import org.inasim.model.scheduler.Scheduler;
import org.inasim.model.trials.IdealTrials;
import org.inasim.model.trials.TrialCache;
import org.jspecify.annotations.Nullable;

/** Runs scenarios, at the level of detail that their protocol needs. */
public final class Simulation {
  private Simulation() {}

  /** The same as below on one thread, besides the executor's. */
  public static RunResult run(
      ScenarioSpec scenario, Supplier<Executor> executor, Observer observer) {
    return run(scenario, executor, observer, new TrialCache(), false);
  }

  /**
   * Runs a scenario and its reference runs. Interrupting the calling thread cancels it.
   *
   * @param executor called only if the scenario needs actors, since starting them takes a while
   * @param observer does not see the reference runs
   * @param cache other runs may use it too
   * @param spareThread whether a reference run may go on beside the run
   * @throws org.inasim.engine.SimulationException if the run fails
   */
  public static RunResult run(
      ScenarioSpec scenario,
      Supplier<Executor> executor,
      Observer observer,
      TrialCache cache,
      boolean spareThread) {
    PluggedMeasures measures = scenario.measures().isEmpty() ? null : new PluggedMeasures(scenario);
    Observer all = measures == null ? observer : Observer.all(List.of(observer, measures));
    Outages outages = new Outages(scenario.noise().failures(), scenario.seed());
    Scheduler scheduler = new Scheduler(scenario, new IdealTrials(scenario, cache), outages);
    Schedule schedule = scheduler.schedule();
    try (Replay never = new Replay(() -> ReferenceRun.withoutAggregation(scenario, schedule));
        Replay ideal = new Replay(() -> ReferenceRun.withFreeCoordination(scenario, schedule))) {
      if (spareThread && scenario.needsIdealReference()) {
        ideal.start();
      } else if (spareThread && scenario.needsNeverReference()) {
        never.start();
      }
      Measurements measured = new Measurements(scenario, all);
      Execution execution =
          scenario.coordination().isFree()
              ? new IdealSimulation(scenario, scheduler, outages, all, measured).run()
              : new ActorSimulation(scenario, scheduler, outages, all, measured)
                  .run(executor.get());
      scheduler.endSchedule();
      Summary summary =
          measured.summary(scheduler, never(scenario, never, measured), ideal(scenario, ideal));
      return new RunResult(measures == null ? summary : measures.addTo(summary), execution);
    }
  }

  private static ReferenceTimes never(ScenarioSpec scenario, Replay run, Measurements measured) {
    if (!scenario.needsNeverReference()) {
      return ReferenceTimes.ALONE;
    }
    if (measured.triedToAggregate()) {
      return run.get();
    }
    run.close();
    return ReferenceTimes.AS_RUN;
  }

  private static @Nullable ReferenceTimes ideal(ScenarioSpec scenario, Replay run) {
    if (scenario.needsIdealReference()) {
      return run.get();
    }
    return scenario.coordination().isFree() ? ReferenceTimes.AS_RUN : null;
  }
}
