package org.inasim.experiments.cli;

import static org.inasim.experiments.cli.SummaryText.line;
import static org.inasim.model.metrics.ResultKey.AGGREGATED_ALL_REDUCES;
import static org.inasim.model.metrics.ResultKey.AGGREGATED_DATA_SHARE;
import static org.inasim.model.metrics.ResultKey.ALL_REDUCES;
import static org.inasim.model.metrics.ResultKey.AUTO_CHECKPOINT_BYTES;
import static org.inasim.model.metrics.ResultKey.AUTO_LEAD_NS;
import static org.inasim.model.metrics.ResultKey.AUTO_LEASE_NS;
import static org.inasim.model.metrics.ResultKey.AUTO_RACK_LIMIT;
import static org.inasim.model.metrics.ResultKey.AUTO_TIMEOUT_NS;
import static org.inasim.model.metrics.ResultKey.COORDINATION_MESSAGES;
import static org.inasim.model.metrics.ResultKey.COST;
import static org.inasim.model.metrics.ResultKey.FINISHED_JOBS;
import static org.inasim.model.metrics.ResultKey.JCT_ALONE_NS;
import static org.inasim.model.metrics.ResultKey.JCT_ALWAYS_NS;
import static org.inasim.model.metrics.ResultKey.JCT_NS;
import static org.inasim.model.metrics.ResultKey.LOST_MESSAGES;
import static org.inasim.model.metrics.ResultKey.MAKESPAN_NS;
import static org.inasim.model.metrics.ResultKey.MEASURED_NS;
import static org.inasim.model.metrics.ResultKey.MESSAGES;
import static org.inasim.model.metrics.ResultKey.MOVES;
import static org.inasim.model.metrics.ResultKey.PAUSE_NS;
import static org.inasim.model.metrics.ResultKey.POSSIBLE_JCT_SAVING;
import static org.inasim.model.metrics.ResultKey.QUEUE_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.REBUILT_TREES;
import static org.inasim.model.metrics.ResultKey.RECOVERY_MAX_NS;
import static org.inasim.model.metrics.ResultKey.RECOVERY_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.REDONE_ALL_REDUCES;
import static org.inasim.model.metrics.ResultKey.REPEATED_STEPS;
import static org.inasim.model.metrics.ResultKey.SCORE;
import static org.inasim.model.metrics.ResultKey.SLOWDOWN;
import static org.inasim.model.metrics.ResultKey.STARTED_JOBS;
import static org.inasim.model.metrics.ResultKey.SWITCH_FAILURES;
import static org.inasim.model.metrics.ResultKey.SWITCH_UTILIZATION;
import static org.inasim.model.metrics.ResultKey.TREE_RECOVERY_MAX_NS;
import static org.inasim.model.metrics.ResultKey.TREE_RECOVERY_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.TURNAROUND_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.UNFINISHED_JOBS;
import static org.inasim.model.metrics.ResultKey.WAIT_MAX_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_P99_NS;
import static org.inasim.model.metrics.ResultKey.WARM_UP_JOBS;
import static org.inasim.model.metrics.ResultKey.WEIGHTED_SCORE;
import static org.inasim.model.metrics.ResultKey.WEIGHTED_SLOWDOWN;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.inasim.api.Outcome;
import org.inasim.experiments.output.Numbers;
import org.inasim.experiments.report.Metric;
import org.inasim.model.NamedMeasure;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.metrics.ResultKey;
import org.inasim.model.metrics.Summary;
import org.inasim.model.network.LinkLoads;
import org.inasim.model.network.shared.SharedNetwork;

/** What a run prints below its answer: its jobs, its all-reduces, and whatever else applies. */
final class SummaryDetails {
  private static final List<ResultKey> AUTOMATIC =
      List.of(AUTO_TIMEOUT_NS, AUTO_LEASE_NS, AUTO_LEAD_NS, AUTO_RACK_LIMIT, AUTO_CHECKPOINT_BYTES);

  private final ScenarioSpec scenario;
  private final Summary summary;
  private final ConsoleResults results;

  SummaryDetails(ScenarioSpec scenario, Summary summary) {
    this.scenario = scenario;
    this.summary = summary;
    this.results = new ConsoleResults(summary);
  }

  void print(PrintWriter out) {
    printJobs(out);
    printAllReduces(out);
    printDisruptions(out);
    if (!scenario.policies().migration().prices().byPod().isEmpty()) {
      line(out, COST.label(), String.format(Locale.ROOT, "%,.2f", results.number(COST)));
    }
    printMeasures(out);
    String automatic =
        AUTOMATIC.stream()
            .filter(results::has)
            .map(key -> key.meaning().replace("`", "") + " = " + results.show(key))
            .collect(Collectors.joining(", "));
    if (!automatic.isEmpty()) {
      line(out, "Auto", "the largest values chosen: " + automatic);
    }
    for (ResultKey key : List.of(POSSIBLE_JCT_SAVING, SWITCH_UTILIZATION)) {
      if (!summary.whyUndefined(key).equals(summary.whyUndefined(WEIGHTED_SCORE))) {
        summary
            .whyUndefined(key)
            .ifPresent(why -> line(out, "Left out", key.key() + ", since " + why));
      }
    }
  }

  private void printJobs(PrintWriter out) {
    line(
        out,
        "Jobs",
        results.show(FINISHED_JOBS)
            + " finished"
            + unfinished()
            + (results.number(WARM_UP_JOBS) > 0
                ? " (and " + results.show(WARM_UP_JOBS) + " in the warm-up)"
                : "")
            + " on "
            + Numbers.grouped(scenario.cluster().hosts())
            + " hosts, in "
            + Numbers.duration(
                Math.max(
                    results.number(MAKESPAN_NS),
                    results.number(MEASURED_NS) == 0
                        ? 0
                        : results.number(MEASURED_NS) + (double) scenario.warmUpNanos()))
            + " of simulated time");
    if (results.has(QUEUE_MEAN_NS)) {
      String turnaround =
          results.has(TURNAROUND_MEAN_NS)
              ? ", " + results.show(TURNAROUND_MEAN_NS) + " from arrival to finish"
              : "";
      line(out, "Mean times", results.show(QUEUE_MEAN_NS) + " in the queue" + turnaround);
    } else {
      summary
          .whyUndefined(QUEUE_MEAN_NS)
          .ifPresent(why -> line(out, "Mean times", "undefined, since " + why));
    }
    line(out, SCORE.label(), score());
    if (scenario.network().loadsLinks() && results.has(SLOWDOWN)) {
      line(
          out,
          SLOWDOWN.label(),
          bothWeightings(SLOWDOWN, WEIGHTED_SLOWDOWN) + " (1 is a job alone, without aggregation)");
    }
    for (LinkLoads.Level level : summary.linkLoads()) {
      line(
          out,
          level.level() == 0 ? "Link load" : "",
          (level.level() == 0 ? "hosts' links" : "uplinks of level " + level.level())
              + ": mean "
              + Numbers.percent(level.meanLoad())
              + ", busiest "
              + Numbers.percent(level.busiestLoad()));
    }
  }

  private String unfinished() {
    long running = (long) (results.number(STARTED_JOBS) - results.number(FINISHED_JOBS));
    return results.number(UNFINISHED_JOBS) == 0
        ? ""
        : ", "
            + Numbers.grouped(running)
            + " running and "
            + Numbers.grouped((long) results.number(UNFINISHED_JOBS) - running)
            + " yet to start";
  }

  private String score() {
    if (results.has(SCORE) || results.has(WEIGHTED_SCORE)) {
      return bothWeightings(SCORE, WEIGHTED_SCORE)
          + " (0 is never aggregating, 1 is always and alone)";
    }
    String why = "undefined, since " + summary.whyUndefined(SCORE).orElseThrow();
    String rate = scenario.network().loadsLinks() ? "network.link-rate" : "cluster.bandwidth";
    boolean noDifference =
        results.number(JCT_NS) > 0 && results.number(JCT_ALWAYS_NS) == results.number(JCT_ALONE_NS);
    return noDifference
        ? why
            + ". Jobs of three or more hosts may gain with a lower "
            + rate
            + " or a higher workload.compute-speedup"
            + (scenario.network().gpusPerHost() > 1
                ? ", if their models all-reduce: see inasim check"
                : "")
        : why;
  }

  private String bothWeightings(ResultKey plain, ResultKey weighted) {
    return results.show(plain) + " unweighted, " + results.show(weighted) + " weighted by hosts";
  }

  private void printAllReduces(PrintWriter out) {
    line(
        out,
        AGGREGATED_ALL_REDUCES.label(),
        results.show(AGGREGATED_ALL_REDUCES)
            + " of "
            + results.show(ALL_REDUCES)
            + (results.number(ResultKey.OTHER_COLLECTIVES) > 0
                ? " collectives that may aggregate. Another "
                    + results.show(ResultKey.OTHER_COLLECTIVES)
                    + " crossed hosts, but may not or would be slower for it"
                : scenario.network().aggregatedKinds().size() > 1 ? " collectives" : " all-reduces")
            + dataAggregated());
    String reasons =
        Arrays.stream(Outcome.values())
            .map(ResultKey::counting)
            .filter(key -> key != AGGREGATED_ALL_REDUCES && results.number(key) > 0)
            .map(key -> results.show(key) + " " + key.label().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(", "));
    if (!reasons.isEmpty()) {
      line(out, "Why not", reasons);
    }
    if (scenario.coordination().protocol() == ProtocolName.IDEAL) {
      return;
    }
    if (results.number(ALL_REDUCES) > 0) {
      line(
          out,
          "Waits",
          String.format(
              "mean %s, median %s, p99 %s, max %s",
              results.show(WAIT_MEAN_NS),
              results.show(WAIT_MEDIAN_NS),
              results.show(WAIT_P99_NS),
              results.show(WAIT_MAX_NS)));
    }
    line(
        out,
        MESSAGES.label(),
        results.show(MESSAGES)
            + ", of which "
            + results.show(COORDINATION_MESSAGES)
            + " to coordinate"
            + (results.number(LOST_MESSAGES) > 0
                ? " (" + results.show(LOST_MESSAGES) + " lost)"
                : ""));
  }

  /** With limited memory, an all-reduce that aggregates may do so only in part. */
  private String dataAggregated() {
    return scenario.network() instanceof SharedNetwork shared
            && shared.memory().isLimited()
            && results.has(AGGREGATED_DATA_SHARE)
        ? "; the switches summed " + results.show(AGGREGATED_DATA_SHARE) + " of the data"
        : "";
  }

  private void printDisruptions(PrintWriter out) {
    if (scenario.policies().migration().isOn()) {
      line(
          out,
          MOVES.label(),
          results.show(MOVES)
              + ", with "
              + results.show(PAUSE_NS)
              + " of pauses and "
              + Numbers.count((long) results.number(REPEATED_STEPS), "step")
              + " repeated");
    }
    if (results.number(SWITCH_FAILURES) + results.number(REDONE_ALL_REDUCES) > 0) {
      line(
          out,
          "Failures",
          Numbers.count((long) results.number(SWITCH_FAILURES), "switch failure") + " detected");
      printRecovery(out, REDONE_ALL_REDUCES, RECOVERY_MEAN_NS, RECOVERY_MAX_NS);
      printRecovery(out, REBUILT_TREES, TREE_RECOVERY_MEAN_NS, TREE_RECOVERY_MAX_NS);
    }
  }

  private void printRecovery(PrintWriter out, ResultKey count, ResultKey mean, ResultKey max) {
    if (results.number(count) > 0) {
      line(
          out,
          "",
          count.label().toLowerCase(Locale.ROOT)
              + ": "
              + results.show(count)
              + ", recovery mean "
              + results.show(mean)
              + ", max "
              + results.show(max));
    }
  }

  private void printMeasures(PrintWriter out) {
    String label = "Measures";
    for (String key : summary.values().keySet()) {
      if (NamedMeasure.isResultKey(key)) {
        double value = summary.number(key).orElse(Double.NaN);
        line(out, label, key + " = " + Metric.ofMeasure(key).inWords(value));
        label = "";
      }
    }
  }
}
