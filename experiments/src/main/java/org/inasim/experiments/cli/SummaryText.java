package org.inasim.experiments.cli;

import static org.inasim.model.metrics.ResultKey.COMPRESSION_RATIO;
import static org.inasim.model.metrics.ResultKey.COORDINATION_DELAY_NS;
import static org.inasim.model.metrics.ResultKey.COORDINATION_OVERHEAD;
import static org.inasim.model.metrics.ResultKey.JCT_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.JCT_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.JCT_NS;
import static org.inasim.model.metrics.ResultKey.JCT_P99_NS;
import static org.inasim.model.metrics.ResultKey.JCT_SAVING;
import static org.inasim.model.metrics.ResultKey.OVER_BUDGET_JOBS;
import static org.inasim.model.metrics.ResultKey.POSSIBLE_JCT_SAVING;
import static org.inasim.model.metrics.ResultKey.STEP_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.WEIGHTED_COORDINATION_OVERHEAD;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.inasim.experiments.output.Numbers;
import org.inasim.experiments.report.JctAccount;
import org.inasim.experiments.report.ResultGroups;
import org.inasim.experiments.run.StoredRun;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.coordination.NamedProtocol;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.metrics.ResultKey;
import org.inasim.model.metrics.Summary;
import org.inasim.model.network.DedicatedNetwork;

/** What a run prints: the answer first, then where the time went, then the details. */
final class SummaryText {

  private final ScenarioSpec scenario;
  private final NamedProtocol protocol;
  private final StoredRun run;
  private final Summary summary;
  private final ConsoleResults results;

  SummaryText(ScenarioSpec scenario, StoredRun run) {
    this.scenario = scenario;
    this.protocol = scenario.coordination().protocol();
    this.run = run;
    this.summary = run.result().summary();
    this.results = new ConsoleResults(summary);
  }

  void print(PrintWriter out) {
    line(out, "JCT", jct());
    line(out, JCT_SAVING.label(), saving());
    line(out, "Coordination", coordination());
    line(out, "Network", network());
    if (scenario.compression().isOn() && results.has(COMPRESSION_RATIO)) {
      printCompression(out);
    }
    if (results.number(JCT_NS) > 0) {
      printAccount(out);
    }
    new SummaryDetails(scenario, summary).print(out);
    line(
        out,
        "Results",
        run.folder() + " (took " + Numbers.duration((double) run.wallNanos()) + ")");
  }

  static void line(PrintWriter out, String label, String text) {
    out.printf("%-14s%s%n", label, text);
  }

  private String jct() {
    if (results.has(JCT_MEAN_NS)) {
      return "a job takes "
          + results.show(JCT_MEAN_NS)
          + " on average from its start (median "
          + results.show(JCT_MEDIAN_NS)
          + ", p99 "
          + results.show(JCT_P99_NS)
          + ")";
    }
    String step =
        results.has(STEP_MEAN_NS)
            ? "a step takes " + results.show(STEP_MEAN_NS) + " on average; "
            : "";
    return step
        + "no mean JCT, since "
        + summary.whyUndefined(JCT_MEAN_NS).orElse("no job was measured");
  }

  private String saving() {
    if (!results.has(JCT_SAVING)) {
      return "undefined, since no job completed a step";
    }
    String bound =
        " if every all-reduce aggregated"
            + (scenario.network().loadsLinks() ? " and no job slowed another" : "");
    return results.show(JCT_SAVING)
        + (results.number(JCT_SAVING) < 0 ? " (a net loss)" : "")
        + " by aggregation"
        + (scenario.compression().isOn() ? " on top of compression" : "")
        + ", weighted by hosts"
        + (results.has(POSSIBLE_JCT_SAVING)
            ? " (" + results.show(POSSIBLE_JCT_SAVING) + bound + ")"
            : "");
  }

  private String coordination() {
    String name = protocol.key();
    if (protocol == ProtocolName.IDEAL) {
      return name + " costs nothing: no waits, no messages";
    } else if (results.number(JCT_NS) == 0) {
      return name + "; no job completed a step";
    }
    String waits =
        name + "'s waits are " + results.shareOfJct(COORDINATION_DELAY_NS) + " of the JCT";
    if (!results.has(COORDINATION_OVERHEAD)) {
      return waits
          + "; no overhead is measured, since "
          + summary.whyUndefined(COORDINATION_OVERHEAD).orElseThrow();
    } else if (results.number(COORDINATION_OVERHEAD) >= 0) {
      return name
          + " adds "
          + results.show(COORDINATION_OVERHEAD)
          + " to the JCT that free coordination gives ("
          + results.show(WEIGHTED_COORDINATION_OVERHEAD)
          + " weighted)";
    }
    return waits
        + ", yet the JCT is "
        + Numbers.percent(-results.number(COORDINATION_OVERHEAD))
        + " shorter than with free coordination"
        + (protocol.bypassesSharingPolicy() ? " (it bypasses the sharing policy)" : "");
  }

  private String network() {
    return scenario.network() instanceof DedicatedNetwork dedicated
        ? "dedicated, as in the papers: no contention, and aggregating multiplies the bandwidth by a fixed "
            + Numbers.exact(dedicated.aggregationSpeedup()).replaceFirst("\\.0$", "")
        : "shared: jobs contend for links, and aggregation gains by sending less";
  }

  private void printCompression(PrintWriter out) {
    line(
        out,
        "Compression",
        "mean ratio "
            + results.show(COMPRESSION_RATIO)
            + "; "
            + Numbers.count((long) results.number(OVER_BUDGET_JOBS), "job")
            + " over budget");
    line(out, "", ResultGroups.COMPRESSION_NOTE);
  }

  /** Every nanosecond is shown, so that the parts add up. */
  private void printAccount(PrintWriter out) {
    int width =
        Stream.concat(Stream.of(JCT_NS), JctAccount.PARTS.stream())
            .mapToInt(key -> seconds(key).length())
            .max()
            .orElseThrow();
    String format = "%-29s%" + width + "s s%s%n";
    out.println();
    out.printf(format, JCT_NS.label(), seconds(JCT_NS), "   unweighted");
    for (ResultKey part : JctAccount.PARTS) {
      out.printf(
          format,
          "  " + part.label(),
          seconds(part),
          String.format(" %8s", results.shareOfJct(part)));
    }
    out.println();
  }

  private String seconds(ResultKey key) {
    return new BigDecimal(results.exact(key), 9).toPlainString();
  }
}
