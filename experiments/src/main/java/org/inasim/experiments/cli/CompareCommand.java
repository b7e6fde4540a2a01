package org.inasim.experiments.cli;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigValueFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.output.ReportFiles;
import org.inasim.experiments.output.ResultFolder;
import org.inasim.experiments.run.Comparison;
import org.inasim.experiments.run.StoredComparison;
import org.inasim.experiments.settings.Settings;
import org.inasim.experiments.settings.SettingsReader;
import org.inasim.model.coordination.NamedProtocol;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code inasim compare}. */
@Command(
    name = "compare",
    header = "Compare the coordination protocols on one scenario.",
    description = {
      "",
      "Runs the scenario under ideal and under every other protocol, those of plug-ins too, whichever it names, with the same jobs and the same noise. With trees.choices above 1, job-lock is left out.",
      "",
      "Prints a table, and writes comparison.csv (every result, a row for each protocol), waits.csv, scenario.conf and execution.json.",
      ""
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  inasim compare conf/quick-start.conf",
      "  inasim compare conf/quick-start.conf --set noise.jitter=5%%",
      "  inasim compare conf/noisy.conf --out results/noisy"
    })
final class CompareCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;
  @Mixin private ScenarioOptions given = new ScenarioOptions();
  @Mixin private CommonOptions options = new CommonOptions();

  @Option(names = "--report", description = "Also write report.html, with figures and tables.")
  private boolean report;

  @Override
  public Integer call() throws IOException {
    CommandLine console = requireNonNull(spec).commandLine();
    int threads = options.threads();
    InputFiles inputs = new InputFiles();
    SettingsReader reader = options.plugins().reader(inputs);
    Config written = given.load(inputs, options);
    Config config =
        reader
            .resolve(written)
            .withValue("coordination.compare-with-ideal", ConfigValueFactory.fromAnyRef(true));
    Settings settings = reader.read(written);
    Map<String, Settings> variants = new LinkedHashMap<>();
    List<NamedProtocol> leftOut = new ArrayList<>();
    for (NamedProtocol protocol : reader.protocols(settings)) {
      if (protocol.pinsTrees() && settings.scenario().policies().treeChoices() > 1) {
        leftOut.add(protocol);
      } else {
        var name = ConfigValueFactory.fromAnyRef(protocol.key());
        variants.put(protocol.key(), reader.read(config.withValue("coordination.protocol", name)));
      }
    }
    Path out = given.out();
    boolean draws = report || (out != null && ReportFiles.hasReport(out));
    StoredComparison comparison;
    try (ResultFolder folder = given.openFolder("compare", StoredComparison.FILES, inputs)) {
      given.printNotes(settings, inputs, console.getErr());
      leftOut.forEach(protocol -> Findings.note(console.getErr(), Comparison.leftOut(protocol)));
      long jobs = (long) variants.size() * settings.scenario().workload().size();
      try (Progress progress = new Progress(console.getErr(), "Jobs", jobs)) {
        comparison =
            StoredComparison.execute(
                settings, variants, inputs, options.plugins(), threads, progress::ofJobs, folder);
      }
    }
    ComparisonText.print(comparison, console.getOut());
    return ReportCommand.drawIf(draws, comparison.folder(), console);
  }
}
