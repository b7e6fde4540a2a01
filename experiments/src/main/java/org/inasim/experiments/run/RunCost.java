package org.inasim.experiments.run;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.inasim.experiments.settings.Settings;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.network.shared.SharedNetwork;
import org.inasim.model.step.CommunicatorPlan;
import org.inasim.model.step.StepPlan;
import org.inasim.model.step.StepTimings;
import org.inasim.model.workload.DrawnWorkload;
import org.inasim.model.workload.JobSpec;

/**
 * An estimate of a run's work, from its settings alone. It orders a sweep's runs, balances shards,
 * and warns of a large run. It is never shown as a time: how many steps are fast-forwarded, and how
 * many jobs meet on shared links, change that by orders of magnitude and show only in the run.
 *
 * @param work in units of one all-reduce at the ideal level on the dedicated network
 */
public record RunCost(double work, boolean sendsMessages) {
  private static final int SAMPLED_JOBS = 200;
  private static final double PER_JOB = 300;
  private static final double PER_JOB_WITH_TRIALS = 10_000;
  private static final double PER_HOST_WITH_MESSAGES = 8;
  private static final double PER_PHASE_ON_SHARED_LINKS = 30;
  private static final double WORTH_A_WARNING = 6e8;

  public static RunCost of(Settings settings) {
    ScenarioSpec scenario = settings.scenario();
    boolean messages = scenario.coordination().protocol() != ProtocolName.IDEAL;
    double perJob =
        settings.root().get("trees").get("policy").is("mina") ? PER_JOB_WITH_TRIALS : PER_JOB;
    int most = scenario.workload() instanceof DrawnWorkload ? SAMPLED_JOBS : Integer.MAX_VALUE;
    StepTimings timings = scenario.stepTimings();
    Map<Integer, Integer> phasesByHosts = new HashMap<>();
    double sum = 0;
    int seen = 0;
    for (Iterator<JobSpec> jobs = scenario.workload().iterator();
        seen < most && jobs.hasNext();
        seen++) {
      JobSpec job = jobs.next();
      StepPlan plan = timings.unplaced(job);
      double perStep = 0;
      for (CommunicatorPlan each : plan.communicators()) {
        int phases =
            phasesByHosts.computeIfAbsent(each.groups().width(), hosts -> phases(scenario, hosts));
        double perCollective =
            (messages ? PER_HOST_WITH_MESSAGES * each.hosts().length : 1)
                + PER_PHASE_ON_SHARED_LINKS * phases;
        perStep += perCollective * each.timing().allReduces();
      }
      sum += perJob + mostSteps(scenario, job, plan) * perStep;
    }
    return new RunCost(1 + sum * scenario.workload().size() / Math.max(1, seen), messages);
  }

  /** How often an all-reduce among so many hosts can change the rates on shared links. */
  private static int phases(ScenarioSpec scenario, int hosts) {
    return scenario.network() instanceof SharedNetwork shared && hosts > 1
        ? shared.algorithms().get(0).allReduce(hosts, hosts, shared.sparsity()).size()
        : 0;
  }

  /** Those of a job's steps that can start before the time limit. */
  public static double mostSteps(ScenarioSpec scenario, JobSpec job, StepPlan plan) {
    double left = Math.max(0, scenario.stop().timeLimitNanos() - job.arrivalNanos());
    return Math.min((double) job.steps(), Math.ceil(left / (double) plan.timing().compute()));
  }

  /** What to tell someone who may be about to wait long. */
  public Optional<String> warning() {
    return work < WORTH_A_WARNING
        ? Optional.empty()
        : Optional.of(
            "this run is large, and may take long unless most steps can be skipped as repeats. If it does, "
                + (sendsMessages ? "set coordination.protocol=ideal, " : "")
                + "set a time-limit, or use fewer jobs.");
  }
}
