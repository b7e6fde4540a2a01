package org.inasim.experiments.papers.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.inasim.experiments.report.Metric;
import org.inasim.experiments.sweep.probe.Probe;
import org.inasim.experiments.sweep.probe.Recorder;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.Stop;
import org.inasim.model.metrics.Scale;
import org.inasim.model.metrics.Summary;
import org.inasim.model.network.DedicatedNetwork;
import org.inasim.model.network.StepTiming;
import org.inasim.model.topology.Cluster;
import org.inasim.model.trials.BestSchedule;
import org.inasim.model.workload.JobSpec;

/**
 * The weighted score of the best possible sharing, and how far the run falls short of it. Both are
 * undefined unless a few jobs run to their ends, side by side and without noise, on one switch.
 */
public final class BestScheduleProbe implements Probe {
  public static final Metric BEST =
      new Metric("best_weighted_score", "Best score, weighted", Scale.SIGNED);
  public static final Metric DISTANCE =
      new Metric("distance_from_best", "Distance from the best score", Scale.SIGNED);

  /** About 200 MB. */
  private static final int MOST_STATES = 1_000_000;

  @Override
  public List<Metric> results() {
    return List.of(BEST, DISTANCE);
  }

  @Override
  public Recorder start(ScenarioSpec scenario) {
    return new Recorder() {
      @Override
      public Map<String, Number> results(Summary summary) {
        OptionalDouble best = isSearchable(scenario) ? bestScore(scenario) : OptionalDouble.empty();
        OptionalDouble own = summary.number("weighted_score");
        return best.isPresent() && own.isPresent()
            ? Map.of(
                BEST.key(),
                best.getAsDouble(),
                DISTANCE.key(),
                best.getAsDouble() - own.getAsDouble())
            : Map.of();
      }
    };
  }

  private static boolean isSearchable(ScenarioSpec scenario) {
    Cluster cluster = scenario.cluster();
    return cluster.height() == 1
        && cluster.copies(1) == 1
        && scenario.network() instanceof DedicatedNetwork
        && scenario.noise().compute().isOff()
        && scenario.noise().failures().isOff()
        && scenario.stop().equals(Stop.WHEN_DONE)
        && scenario.warmUpNanos() == 0
        && scenario.workload().size() <= BestSchedule.MOST_ALL_REDUCES;
  }

  private static OptionalDouble bestScore(ScenarioSpec scenario) {
    List<BestSchedule.JobToSchedule> jobs = new ArrayList<>();
    long hosts = 0;
    double never = 0;
    double always = 0;
    int number = -1;
    for (JobSpec job : scenario.workload()) {
      number++;
      hosts += job.hosts();
      if (job.hosts() > 1) { // A job of one host needs no slot, and gains nothing.
        StepTiming timing = scenario.stepTimings().of(job);
        long delay =
            scenario.noise().startDelay(scenario.seed(), number, job.steps(), timing.neverStep());
        jobs.add(new BestSchedule.JobToSchedule(timing, job.steps(), job.arrivalNanos() + delay));
        never += (double) job.hosts() * job.steps() * timing.neverStep();
        always += (double) job.hosts() * job.steps() * timing.alwaysStep();
      }
    }
    if (hosts > scenario.cluster().hosts() || never <= always) {
      return OptionalDouble.empty();
    }
    OptionalLong jct =
        BestSchedule.weightedJct(jobs, scenario.cluster().slots().perSwitch(), MOST_STATES);
    return jct.isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of((never - (double) jct.getAsLong()) / (never - always));
  }
}
