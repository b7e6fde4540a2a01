package org.inasim.model.step;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Cluster;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.TrainingModel;
import org.jspecify.annotations.Nullable;

/** How a job picks its ratio of compression, from what its step would take alone at each. */
final class RatioChoice {
  private final Compression compression;
  private final Cluster cluster;
  private final StepPlanner planner;
  private final IdentityHashMap<TrainingModel, Map<Double, TrainingModel>> compressed =
      new IdentityHashMap<>();

  RatioChoice(Compression compression, Cluster cluster, StepPlanner planner) {
    this.compression = compression;
    this.cluster = cluster;
    this.planner = planner;
  }

  /**
   * The plan with the least ratio that keeps the budget, or else the one with the shortest step.
   */
  StepPlan choose(JobSpec job, StepPlanner.@Nullable Site site) {
    if (!planner.sendsGradients(job)) {
      StepPlan plain = planner.plan(job, site);
      return plain.with(
          new Compression.Choice(null, compression.budget().nanos(() -> predict(plain, site))));
    }
    long budget =
        compression.budget().nanos(() -> predict(plan(job, Double.POSITIVE_INFINITY, site), site));
    StepPlan best = null;
    long shortest = Nanos.NEVER;
    for (double ratio : compression.ratios()) {
      StepPlan plan = plan(job, ratio, site).with(new Compression.Choice(ratio, budget));
      long step = predict(plan, site);
      if (step <= budget) {
        return plan;
      } else if (step < shortest) {
        best = plan;
        shortest = step;
      }
    }
    return requireNonNull(best);
  }

  private StepPlan plan(JobSpec job, double ratio, StepPlanner.@Nullable Site site) {
    TrainingModel model =
        compressed
            .computeIfAbsent(job.model(), plain -> new HashMap<>())
            .computeIfAbsent(ratio, key -> compression.apply(job.model(), key));
    return planner.plan(
        new JobSpec(model, job.hosts(), job.gpus(), job.steps(), job.arrivalNanos()), site);
  }

  /** A job that has its hosts also knows how its own collectives slow each other. */
  private long predict(StepPlan plan, StepPlanner.@Nullable Site site) {
    boolean aggregates = compression.countsOnAggregation();
    return site == null
        ? plan.chainNanos(aggregates)
        : plan.aloneNanos(aggregates, cluster, site.hosts());
  }
}
