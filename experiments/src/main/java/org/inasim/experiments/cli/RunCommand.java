package org.inasim.experiments.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.output.ReportFiles;
import org.inasim.experiments.output.ResultFolder;
import org.inasim.experiments.report.run.RunReportFiles;
import org.inasim.experiments.run.RunCost;
import org.inasim.experiments.run.StoredRun;
import org.inasim.experiments.settings.Settings;
import org.inasim.model.metrics.Observer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code inasim run}. */
@Command(
    name = "run",
    header = "Simulate one scenario.",
    description = {
      "",
      "A scenario is a HOCON file that changes some of the defaults, which are MINA on 1,024 hosts with 1,000 drawn jobs. 'inasim settings' prints them all.",
      "",
      "The run prints a summary and writes summary.json, jobs.csv (a row for each job), waits.csv (unless coordination is ideal), scenario.conf (every setting, to run it again) and execution.json.",
      ""
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  A small, contended cluster:",
      "    inasim run conf/quick-start.conf",
      "  The same if coordination were free, or if hosts were slow to answer:",
      "    inasim run conf/quick-start.conf --set coordination.protocol=ideal",
      "    inasim run conf/quick-start.conf --set 'coordination.host-overhead=50 us'",
      "  A timeline of the first 200 ms, for ui.perfetto.dev:",
      "    inasim run conf/quick-start.conf --trace trace.json --trace-until 200ms",
      "  Your own jobs (columns model, hosts or gpus, steps and, if you like, arrival):",
      "    inasim run --set workload.jobs=my-jobs.csv --out results/mine"
    })
final class RunCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  @Mixin private ScenarioOptions given = new ScenarioOptions();
  @Mixin private CommonOptions options = new CommonOptions();

  @Option(names = "--report", description = "Also write report.html, with figures and tables.")
  private boolean report;

  @Mixin private TraceOptions trace = new TraceOptions();

  @Override
  public Integer call() throws IOException {
    CommandLine console = requireNonNull(spec).commandLine();
    int threads = options.threads();
    InputFiles inputs = new InputFiles();
    Settings settings = options.plugins().reader(inputs).read(given.load(inputs, options));
    trace.check(settings.scenario(), given, inputs);
    Path out = given.out();
    boolean draws = report || (out != null && ReportFiles.hasReport(out));
    if (draws && out != null) {
      ReportFiles.requireRoom(out, RunReportFiles::includes);
    }
    StoredRun run;
    String traced = null;
    try (ResultFolder folder = given.openFolder("run", StoredRun.FILES, inputs);
        TraceFile file = trace.open(settings.scenario(), given, inputs)) {
      given.printNotes(settings, inputs, console.getErr());
      RunCost.of(settings).warning().ifPresent(note -> Findings.note(console.getErr(), note));
      try (Progress progress =
          new Progress(console.getErr(), "Jobs", settings.scenario().workload().size())) {
        if (file == null) {
          run =
              StoredRun.execute(
                  settings, inputs, options.plugins(), threads, progress.ofJobs(), folder);
        } else {
          // Threads would report events in another order each time.
          Observer both = Observer.all(List.of(progress.ofJobs(), file.timeline()));
          run =
              StoredRun.execute(
                  settings.sequential(), inputs, options.plugins(), threads, both, folder);
          traced = file.commit();
        }
      }
    }
    new SummaryText(settings.scenario(), run).print(console.getOut());
    if (traced != null) {
      SummaryText.line(console.getOut(), "Trace", traced);
    }
    return ReportCommand.drawIf(draws, run.folder(), console);
  }
}
