package org.inasim.experiments.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.inasim.experiments.input.Wording;
import org.inasim.experiments.output.ExitHook;
import org.inasim.experiments.output.Numbers;
import org.inasim.experiments.output.ReportFiles;
import org.inasim.experiments.output.Shell;
import org.inasim.experiments.sweep.Listener;
import org.inasim.experiments.sweep.SweepOutcome;
import org.inasim.experiments.sweep.Sweeps;
import org.inasim.experiments.sweep.plan.Shard;
import org.inasim.experiments.sweep.plan.SweepFile;
import org.inasim.experiments.sweep.plan.SweepPlan;
import org.inasim.experiments.sweep.report.SweepReport;
import org.inasim.experiments.sweep.results.SweepResults;
import org.inasim.experiments.sweep.store.SweepFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Runs a sweep for a user: shows its progress and failures, and prints what came of it. */
final class SweepConsole implements Listener {
  private static final int MOST_FAILURES = 20;

  private final PrintWriter out;
  private final PrintWriter err;
  private final @Nullable Consumer<SweepResults> headline;
  private volatile @Nullable Progress progress;
  private int failures;

  SweepConsole(CommandLine console) {
    this(console, null);
  }

  /** {@code headline} prints the results, instead of a line for each point. */
  SweepConsole(CommandLine console, @Nullable Consumer<SweepResults> headline) {
    this.headline = headline;
    out = console.getOut();
    err = console.getErr();
  }

  /** Returns the exit status. */
  int run(Sweeps sweeps, SweepFile file, Path folder, SweepOptions options) {
    return run(sweeps, sweeps.plan(file), folder, options);
  }

  int run(Sweeps sweeps, SweepPlan plan, Path folder, SweepOptions options) {
    Optional<Shard> shard = options.shard();
    plan.manifest().notes().forEach(note -> Findings.note(err, note));
    if (options.dryRun()) {
      plan.manifest()
          .points()
          .forEach(point -> line("Point " + point.number(), plan.manifest().describe(point)));
      line("Sweep", SweepReport.size(plan.manifest()));
      return 0;
    }
    ExitHook onInterrupt =
        new ExitHook(
            () -> {
              endProgress();
              err.println(
                  "inasim: stopped. The finished runs are saved, and the same command goes on from there.");
            });
    failures = 0;
    try {
      SweepOutcome outcome = sweeps.run(plan, folder, shard, this);
      endProgress();
      print(outcome);
      if (outcome.missing() == 0) {
        return 0;
      }
      err.println(
          "inasim: "
              + Numbers.count(outcome.missing(), "run")
              + " failed: see "
              + folder.resolve(SweepFolder.EXECUTION)
              + ". The same command tries only those again.");
      return Failures.FAILED;
    } catch (IOException e) {
      endProgress();
      return cannotWrite(folder, e);
    } finally {
      endProgress();
      onInterrupt.remove();
    }
  }

  int cannotWrite(Path folder, IOException e) {
    err.println(
        "inasim: cannot write to "
            + folder
            + ": "
            + Wording.reason(e).replaceFirst("\\.$", "")
            + ". The runs saved so far are kept, and the same command goes on from there.");
    return Failures.FAILED;
  }

  @Override
  public void onStart(int toExecute, int reused) {
    if (toExecute > 0) {
      boolean later = progress != null;
      endProgress();
      err.println(
          "inasim: "
              + Numbers.count(toExecute, later ? "more run" : "run")
              + " to do"
              + (reused > 0 ? ", " + Numbers.grouped(reused) + " stored already." : "."));
      progress = new Progress(err, "Runs", toExecute);
    }
  }

  @Override
  public void onProgress(int done) {
    Progress shown = progress;
    if (shown != null) {
      shown.show(done);
    }
  }

  @Override
  public void onFailure(SweepOutcome.Failure failure) {
    if (++failures <= MOST_FAILURES) {
      Optional.ofNullable(progress).ifPresent(Progress::wipe);
      err.println("inasim: a run failed (" + failure.run() + "): " + failure.reason());
      err.println("  To repeat it: " + failure.command());
    }
  }

  private synchronized void endProgress() {
    Optional.ofNullable(progress).ifPresent(Progress::close);
    progress = null;
  }

  void print(SweepOutcome outcome) {
    outcome.results().ifPresent(headline != null ? headline : this::printPoints);

    line(
        "Sweep",
        outcome
            .results()
            .map(SweepReport::size)
            .orElseGet(() -> SweepReport.size(outcome.manifest())));
    line(
        "Runs",
        Numbers.grouped(outcome.executed())
            + " executed, "
            + Numbers.grouped(outcome.reused())
            + " reused"
            + (outcome.missing() > 0
                ? ", " + Numbers.grouped(outcome.missing()) + " without results"
                : ""));
    line("Results", outcome.folder().toString());
    if (outcome.results().isPresent() && outcome.manifest().find().asks()) {
      line("Crossings", outcome.folder().resolve(SweepFolder.FOUND).toString());
    }
    ReportCommand.mentionBackups(outcome.folder(), err);
    if (outcome.results().isEmpty()) {
      line(
          "To finish",
          outcome.manifest().command()
              + " "
              + Shell.command(List.of("--out", outcome.folder().toString())));
    } else if (ReportFiles.hasReport(outcome.folder())) {
      line("Report", outcome.folder().resolve(ReportFiles.PAGE).toString());
    }
  }

  private void printPoints(SweepResults results) {
    if (!results.isEmpty()) {
      BuiltInExtensions.extensions().report().printed(results).forEach(out::println);
    }
  }

  private void line(String name, String text) {
    out.printf("%-14s%s%n", name, text);
  }
}
