package org.inasim.experiments.cli;

import com.typesafe.config.Config;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.output.ResultFolder;
import org.inasim.experiments.settings.Hocon;
import org.inasim.experiments.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of a command that reads one scenario and writes one folder of results. */
final class ScenarioOptions {
  @Parameters(
      arity = "0..1",
      paramLabel = "SCENARIO.conf",
      description = "The scenario (default: the defaults alone).")
  private @Nullable Path scenario;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write (default: a new folder under results/).")
  private @Nullable Path out;

  @Option(
      names = "--overwrite",
      description = "Replace the files that this command wrote before, and nothing else.")
  private boolean overwrite;

  @Nullable Path out() {
    return out;
  }

  boolean overwrite() {
    return overwrite;
  }

  Config load(InputFiles inputs, CommonOptions options) {
    return new Hocon(inputs).load(scenario, options.assignments());
  }

  ResultFolder openFolder(String command, ResultFolder.Contents files, InputFiles inputs) {
    if (out != null) {
      return ResultFolder.at(out, files, overwrite, inputs.all());
    }
    String stem =
        scenario == null
            ? command
            : scenario.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    return ResultFolder.fresh(Path.of("results"), stem, files);
  }

  void printNotes(Settings settings, InputFiles inputs, PrintWriter err) {
    settings.notes().forEach(note -> Findings.note(err, note));
    if (scenario != null && new Hocon(inputs).file(scenario).root().isEmpty()) {
      Findings.note(err, scenario + " sets nothing, so the defaults apply.");
    }
  }
}
