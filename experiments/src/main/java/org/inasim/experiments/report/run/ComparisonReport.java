package org.inasim.experiments.report.run;

import static org.inasim.model.metrics.ResultKey.AGGREGATED_DATA_SHARE;
import static org.inasim.model.metrics.ResultKey.ALL_REDUCES;
import static org.inasim.model.metrics.ResultKey.BUSIEST_HOST_SHARE;
import static org.inasim.model.metrics.ResultKey.COMPLETED_STEPS;
import static org.inasim.model.metrics.ResultKey.COORDINATION_MESSAGES;
import static org.inasim.model.metrics.ResultKey.COORDINATION_OVERHEAD;
import static org.inasim.model.metrics.ResultKey.JCT_IDEAL_NS;
import static org.inasim.model.metrics.ResultKey.JCT_SAVING;
import static org.inasim.model.metrics.ResultKey.LOST_MESSAGES;
import static org.inasim.model.metrics.ResultKey.RECOVERY_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.REDONE_ALL_REDUCES;
import static org.inasim.model.metrics.ResultKey.SCORE;
import static org.inasim.model.metrics.ResultKey.SLOWDOWN;
import static org.inasim.model.metrics.ResultKey.STARTED_JOBS;
import static org.inasim.model.metrics.ResultKey.SWITCH_FAILURES;
import static org.inasim.model.metrics.ResultKey.TREE_RECOVERY_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.UNFINISHED_JOBS;
import static org.inasim.model.metrics.ResultKey.WAIT_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_P99_NS;
import static org.inasim.model.metrics.ResultKey.WEIGHTED_COORDINATION_OVERHEAD;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.inasim.api.Outcome;
import org.inasim.experiments.report.EarlierResults;
import org.inasim.experiments.report.Estimate;
import org.inasim.experiments.report.Figure;
import org.inasim.experiments.report.JctAccount;
import org.inasim.experiments.report.Metric;
import org.inasim.experiments.report.Report;
import org.inasim.experiments.report.ReportItem;
import org.inasim.experiments.report.ReportSource;
import org.inasim.experiments.report.ResultGroups;
import org.inasim.experiments.report.Table;
import org.inasim.experiments.report.TableBuilder;
import org.inasim.experiments.run.Comparison;
import org.inasim.experiments.run.StoredComparison;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.metrics.ResultKey;

/** The report of {@code inasim compare}: the protocols side by side. */
public final class ComparisonReport implements ReportSource {
  @Override
  public boolean recognizes(Path folder) {
    return Files.exists(folder.resolve(StoredComparison.TABLE));
  }

  @Override
  public Report read(Path folder) {
    StoredScenario scenario = StoredScenario.read(folder);
    List<StoredProtocol> runs =
        StoredProtocol.readAll(folder.resolve(StoredComparison.TABLE), scenario.choosesTrees());
    List<String> notes = new ArrayList<>(List.of(bypassNote(runs, folder)));
    List<Report.Section> sections = new ArrayList<>(List.of(results(runs)));
    if (runs.get(0).isEarlier()) {
      notes.add(EarlierResults.NOTE);
    } else {
      sections.add(account(runs));
    }
    if (scenario.sharesLinks()) {
      sections.add(links(runs));
    }
    sections.addAll(List.of(waits(runs), outcomes(runs)));
    StoredResults.measures(byProtocol(runs)).ifPresent(sections::add);
    return new Report(
        "The coordination protocols on one scenario",
        answer(runs, scenario),
        scenario.facts(
            "each protocol, with the same jobs and the same noise"
                + (scenario.choosesTrees()
                    ? ". " + Comparison.leftOut(ProtocolName.JOB_LOCK)
                    : "")),
        scenario.text(),
        "inasim compare " + StoredScenario.NAME,
        notes,
        sections);
  }

  private static String answer(List<StoredProtocol> runs, StoredScenario scenario) {
    boolean stopped = any(runs, UNFINISHED_JOBS);
    ResultKey key = ResultGroups.ranking(stopped);
    if (!runs.stream().allMatch(run -> run.isDefined(key))) {
      return "The runs stopped with jobs unfinished, and have no times for a step to compare.";
    }
    if (stopped
        && ResultGroups.startedDifferentJobs(
            runs.stream()
                .filter(run -> run.has(STARTED_JOBS))
                .mapToDouble(run -> run.get(STARTED_JOBS)))) {
      return "The runs" + ResultGroups.DIFFERENT_JOBS;
    }
    List<StoredProtocol> ranked =
        runs.stream()
            .filter(run -> !run.isIdeal())
            .sorted(Comparator.comparingDouble(run -> run.get(key)))
            .toList();
    StoredProtocol best = ranked.get(0);
    StoredProtocol worst = ranked.get(ranked.size() - 1);
    String noun = Metric.of(key).noun();
    String ranking =
        best.get(key) == worst.get(key)
            ? "Every protocol has a %s of %s.".formatted(noun, best.inWords(key))
            : "The %s is lowest under %s (%s) and highest under %s (%s), in one run of each, so a small difference may be chance."
                .formatted(noun, best.name(), best.inWords(key), worst.name(), worst.inWords(key));
    return ranking + best.savingAndCost(scenario, true, "Under " + best.name() + ",");
  }

  private static String bypassNote(List<StoredProtocol> runs, Path folder) {
    Set<String> bypassing = new HashSet<>();
    Stream.of(ProtocolName.values())
        .filter(ProtocolName::bypassesSharingPolicy)
        .forEach(builtIn -> bypassing.add(builtIn.key()));
    Path execution = folder.resolve(StoredComparison.EXECUTION);
    if (Files.exists(execution)) {
      RunFiles.readJson(execution)
          .path(StoredComparison.BYPASSING)
          .forEach(name -> bypassing.add(name.asText()));
    }
    List<String> names =
        runs.stream().map(StoredProtocol::name).filter(bypassing::contains).toList();
    return "Under "
        + String.join(", ", names).replaceFirst(", (?!.*, )", " and ")
        + ", jobs bypass the sharing policy, which decides in the run with free coordination. So the overhead there also counts the change of policy, and can be below 0.";
  }

  private static Report.Section results(List<StoredProtocol> runs) {
    boolean stopped = any(runs, UNFINISHED_JOBS);
    List<ResultKey> keys =
        new ArrayList<>(
            List.of(
                ResultGroups.ranking(stopped),
                JCT_SAVING,
                WEIGHTED_COORDINATION_OVERHEAD,
                COORDINATION_OVERHEAD,
                SCORE));
    if (stopped) {
      keys.addAll(List.of(STARTED_JOBS, UNFINISHED_JOBS));
    } else {
      keys.add(1, JCT_IDEAL_NS);
    }
    return new Report.Section(
        "Results",
        "Under ideal, coordination is free. Each protocol's run places its jobs for itself, so the runs also differ by chance.",
        List.of(
            bars(
                runs,
                "net-saving",
                "The job completion time (JCT) saved against never aggregating, net of coordination.",
                Metric.of(JCT_SAVING),
                List.of(JCT_SAVING)),
            table(
                runs,
                "results",
                "The overhead is the JCT over that of the protocol's own schedule with free coordination, less 1. Weighted figures count a job once for each of its hosts.",
                keys)));
  }

  private static Report.Section account(List<StoredProtocol> runs) {
    boolean stopped = any(runs, UNFINISHED_JOBS);
    JctAccount<StoredProtocol> account =
        new JctAccount<>(
            runs,
            stopped,
            (run, key) -> Estimate.of(run.get(key) / (stopped ? run.get(COMPLETED_STEPS) : 1)));
    return new Report.Section(
        JctAccount.TITLE,
        "",
        List.of(
            account.figure("account", "", categories(runs)),
            account.table("account", "", byProtocol(runs))));
  }

  private static Report.Section links(List<StoredProtocol> runs) {
    List<ResultKey> keys = new ArrayList<>(List.of(SLOWDOWN, AGGREGATED_DATA_SHARE));
    ResultGroups.LINK_LOADS.stream()
        .filter(key -> runs.stream().anyMatch(run -> run.isDefined(key)))
        .forEach(keys::add);
    return new Report.Section(
        "Shared links",
        "",
        List.of(
            table(
                runs,
                "links",
                "Slowdown is the JCT over that of each job alone without aggregation.",
                keys)));
  }

  private static Report.Section waits(List<StoredProtocol> runs) {
    Metric wait =
        new Metric(WAIT_NS.key(), "Wait", WAIT_NS.scale())
            .fittedTo(runs.stream().mapToDouble(run -> run.get(WAIT_P99_NS)));
    TableBuilder<StoredProtocol> table = byProtocol(runs);
    ResultGroups.WAITS.forEach(
        key -> table.add(Metric.of(key).in(wait.unit()), run -> Estimate.of(run.get(key))));
    String caption = "The wait from an all-reduce being ready to its start.";
    List<ResultKey> messages = new ArrayList<>(List.of(COORDINATION_MESSAGES, BUSIEST_HOST_SHARE));
    if (any(runs, LOST_MESSAGES)) {
      messages.add(1, LOST_MESSAGES);
    }
    return new Report.Section(
        "Waits and messages",
        "",
        List.of(
            bars(runs, "wait", caption, wait, List.of(WAIT_MEAN_NS, WAIT_MEDIAN_NS, WAIT_P99_NS)),
            table.build("waits", caption),
            table(
                runs,
                "messages",
                "The busiest host spends that share of its time on coordination messages.",
                messages)));
  }

  private static Report.Section outcomes(List<StoredProtocol> runs) {
    List<ResultKey> counts = new ArrayList<>(List.of(ALL_REDUCES));
    Arrays.stream(Outcome.values()).map(ResultKey::counting).forEach(counts::add);
    List<ReportItem> tables = new ArrayList<>();
    tables.add(
        table(
            runs,
            "outcomes",
            "The all-reduces that aggregated, and why the others did not.",
            counts));
    if (any(runs, SWITCH_FAILURES) || any(runs, REDONE_ALL_REDUCES)) {
      tables.add(
          table(
              runs,
              "recovery",
              "The mean time from a switch's failure until the hosts had redone the all-reduce, and until the job had a tree again.",
              List.of(SWITCH_FAILURES, RECOVERY_MEAN_NS, TREE_RECOVERY_MEAN_NS)));
    }
    return new Report.Section("All-reduces", "", tables);
  }

  private static boolean any(List<StoredProtocol> runs, ResultKey key) {
    return runs.stream().anyMatch(run -> run.get(key) > 0);
  }

  /** A bar for each of some results, in the unit of the axis. */
  private static Figure bars(
      List<StoredProtocol> runs, String name, String caption, Metric axis, List<ResultKey> keys) {
    List<Figure.BarSeries> series = new ArrayList<>();
    for (ResultKey key : keys) {
      series.add(
          new Figure.BarSeries(
              key.weightedLabel(),
              runs.stream().map(run -> axis.convert(Estimate.of(run.get(key)))).toList()));
    }
    return new Figure.Bars(name, caption, categories(runs), axis.axis().including(0), series);
  }

  private static Figure.Categories categories(List<StoredProtocol> runs) {
    return new Figure.Categories("Protocol", runs.stream().map(StoredProtocol::name).toList());
  }

  private static Table table(
      List<StoredProtocol> runs, String name, String caption, List<ResultKey> keys) {
    return StoredResults.addColumns(byProtocol(runs), keys).build(name, caption);
  }

  private static TableBuilder<StoredProtocol> byProtocol(List<StoredProtocol> runs) {
    return new TableBuilder<>(runs).addText("Protocol", StoredProtocol::name);
  }
}
