package org.inasim.experiments.report.run;

import static org.inasim.model.metrics.ResultKey.JCT_MAX_NS;
import static org.inasim.model.metrics.ResultKey.JCT_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.JCT_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.JCT_P99_NS;
import static org.inasim.model.metrics.ResultKey.MAKESPAN_NS;
import static org.inasim.model.metrics.ResultKey.QUEUE_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.QUEUE_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.QUEUE_NS;
import static org.inasim.model.metrics.ResultKey.STEP_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_MEAN_NS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.inasim.experiments.report.Axis;
import org.inasim.experiments.report.DisplayUnit;
import org.inasim.experiments.report.Estimate;
import org.inasim.experiments.report.Figure;
import org.inasim.experiments.report.Metric;
import org.inasim.experiments.report.Report;
import org.inasim.experiments.report.ReportItem;
import org.inasim.experiments.report.TableBuilder;
import org.inasim.model.metrics.ResultKey;

/** The distributions of a run's completion times and waits. */
final class TimesSection {
  private final RunFiles run;
  private final List<ReportItem> items = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();

  private TimesSection(RunFiles run) {
    this.run = run;
  }

  static Report.Section of(RunFiles run) {
    return new TimesSection(run).section();
  }

  private Report.Section section() {
    if (!run.isEarlier()) {
      DisplayUnit unit = DisplayUnit.forTime(run.get(JCT_MAX_NS));
      TableBuilder<RunFiles> table = new TableBuilder<>(List.of(run));
      for (ResultKey key : List.of(JCT_MEAN_NS, JCT_MEDIAN_NS, JCT_P99_NS, JCT_MAX_NS)) {
        table.add(Metric.of(key).in(unit), only -> Estimate.of(only.get(key)));
      }
      items.add(
          StoredResults.addColumns(table, List.of(STEP_MEAN_NS))
              .build("times", "How long jobs and their steps took."));
    }
    List<StoredJob> arrived =
        run.measured().stream().filter(job -> job.arrival() <= run.get(MAKESPAN_NS)).toList();
    // The jobs that finish first are no fair sample of all.
    if (arrived.stream().allMatch(StoredJob::finished)) {
      histogram(
          "jct",
          "Each job's JCT, from admission to finish.",
          "JCT",
          arrived.stream().mapToDouble(StoredJob::jct),
          List.of(JCT_MEAN_NS, JCT_MEDIAN_NS),
          "No job finished.");
      histogram(
          "queue-wait",
          "Each job's time from arrival to admission.",
          QUEUE_NS.label(),
          arrived.stream().mapToDouble(job -> (double) (job.start() - job.arrival())),
          List.of(QUEUE_MEAN_NS, QUEUE_MEDIAN_NS),
          "No job waited in the queue.");
    } else {
      remarks.add(
          "The run stopped before every job that had arrived was finished, so the distributions of JCT and of time in the queue are unknown.");
    }
    histogram(
        "coordination-wait",
        "Each job's mean wait for a decision on whether to aggregate.",
        WAIT_MEAN_NS.label(),
        arrived.stream()
            .filter(job -> job.allReduces() > 0)
            .mapToDouble(job -> (double) job.waited() / job.allReduces()),
        List.of(),
        "No job waited for coordination.");
    return new Report.Section("Completion times and waits", String.join(" ", remarks), items);
  }

  /** Adds a distribution with lines at some of the run's results, or a remark if it is all zero. */
  private void histogram(
      String name,
      String caption,
      String label,
      DoubleStream nanos,
      List<ResultKey> lines,
      String remark) {
    double[] values = nanos.toArray();
    double longest = Arrays.stream(values).max().orElse(0);
    if (longest == 0) {
      remarks.add(remark);
      return;
    }
    DisplayUnit unit = DisplayUnit.forTime(longest);
    Axis axis = Axis.linear(label, unit.symbol()).including(0);
    for (ResultKey key : lines) {
      if (run.isDefined(key)) {
        String value = Metric.of(key).in(unit).inWords(Estimate.of(run.get(key)));
        axis = axis.withReference(unit.convert(run.get(key)), key.label() + " " + value);
      }
    }
    items.add(
        new Figure.Histogram(
            name,
            caption,
            axis,
            "Jobs",
            Arrays.stream(values).map(unit::convert).boxed().toList()));
  }
}
