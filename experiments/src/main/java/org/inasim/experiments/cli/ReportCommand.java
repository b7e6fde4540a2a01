package org.inasim.experiments.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.Wording;
import org.inasim.experiments.output.FolderUpdate;
import org.inasim.experiments.report.Report;
import org.inasim.experiments.report.ReportSource;
import org.inasim.experiments.report.run.ComparisonReport;
import org.inasim.experiments.report.run.RunReport;
import org.inasim.experiments.report.write.ReportWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code inasim report}. */
@Command(
    name = "report",
    header = "Draw a result folder's report, without simulating.",
    description = {
      "",
      "Writes report.html, which works offline, with its figures in figures/ (SVG and PDF) and its tables in tables/ (CSV, Markdown and LaTeX).",
      ""
    })
final class ReportCommand implements Callable<Integer> {

  @Spec private @Nullable CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "A folder of results.")
  private @Nullable Path folder;

  @Override
  public Integer call() {
    return draw(requireNonNull(folder), requireNonNull(spec).commandLine());
  }

  /** Ends a run or a comparison: draws its report if one is wanted, and returns the exit status. */
  static int drawIf(boolean wanted, Path folder, picocli.CommandLine console) {
    if (wanted) {
      return draw(folder, console);
    }
    mentionBackups(folder, console.getErr());
    return 0;
  }

  static void mentionBackups(Path folder, PrintWriter err) {
    Path backups = folder.resolve(FolderUpdate.BACKUPS);
    if (Files.isDirectory(backups)) {
      Findings.note(
          err,
          backups
              + " has copies of replaced files that inasim had no record of. Delete it unless you had edited one.");
    }
  }

  /** Writes a folder's report, says where it is, and returns the exit status. */
  static int draw(Path folder, picocli.CommandLine console) {
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(
          folder
              + (Files.exists(folder) ? " is not a folder" : ": no such folder")
              + ". Name the folder that holds the results.");
    }
    // These are the kinds of folder that have reports. The first to recognize a folder reads it.
    ReportSource source =
        Stream.of(BuiltInExtensions.extensions().report(), new RunReport(), new ComparisonReport())
            .filter(kind -> kind.recognizes(folder))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        folder
                            + " holds no results of inasim. Name a folder that --out named, or one under results/."));
    Report report = source.read(folder, warning -> Findings.note(console.getErr(), warning));
    try {
      console.getOut().printf("%-14s%s%n", "Report", ReportWriter.write(report, folder));
      mentionBackups(folder, console.getErr());
      return 0;
    } catch (IOException e) {
      console
          .getErr()
          .println(
              "inasim: the results are in "
                  + folder
                  + ", but their report cannot be written: "
                  + Wording.reason(e));
      return Failures.FAILED;
    }
  }
}
