package org.inasim.experiments.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.inasim.experiments.output.Numbers;
import org.inasim.experiments.papers.Experiment;
import org.inasim.experiments.papers.check.Check;
import org.inasim.experiments.papers.check.Reference;
import org.inasim.experiments.papers.check.Tolerances;
import org.inasim.experiments.report.Report;
import org.inasim.experiments.report.write.IndexPage;
import org.inasim.experiments.report.write.TextTable;
import org.inasim.experiments.sweep.Sweeps;
import org.inasim.experiments.sweep.plan.SweepPlan;
import org.inasim.experiments.sweep.results.SweepResults;
import org.inasim.experiments.sweep.store.SweepFolder;
import picocli.CommandLine;

/** Checks experiments, runs them one after another, and prints what came of them. */
final class ExperimentConsole {
  private record Planned(Experiment experiment, SweepPlan plan, Optional<Tolerances> tolerances) {}

  private final CommandLine console;
  private final PrintWriter out;
  private final Sweeps sweeps;
  private final SweepOptions options;

  ExperimentConsole(CommandLine console, Sweeps sweeps, SweepOptions options) {
    this.console = console;
    this.out = console.getOut();
    this.sweeps = sweeps;
    this.options = options;
  }

  /** Returns the exit status. */
  int run(ExperimentRequest request, Path folder) {
    boolean finishes = options.shard().isEmpty() && !options.dryRun();
    List<Planned> all = plan(request);
    if (request.isAll() && !options.dryRun()) {
      for (Planned planned : all) {
        new SweepFolder(folder.resolve(planned.experiment().key())).requireRoom();
      }
      IndexPage.remove(folder);
    }
    List<IndexPage.Entry> reports = new ArrayList<>();
    List<Check> checks = new ArrayList<>();
    int status = 0;
    for (Planned planned : all) {
      String name = planned.experiment().key();
      out.printf("%s%n%n", planned.plan().manifest().title());
      Consumer<SweepResults> show =
          results -> {
            planned.tolerances().ifPresent(tolerances -> checks.addAll(tolerances.check(results)));
            if (!results.isEmpty()) {
              Report report = BuiltInExtensions.extensions().report().of(results);
              reports.add(new IndexPage.Entry(name, report));
              out.println(TextTable.paragraph(report.answer()));
              report.tables().stream().limit(1).map(TextTable::of).forEach(out::println);
            }
          };
      status =
          Math.max(
              status,
              new SweepConsole(console, show)
                  .run(
                      sweeps,
                      planned.plan(),
                      request.isAll() ? folder.resolve(name) : folder,
                      options));
      out.println();
    }
    if (finishes && request.isAll()) {
      try {
        Path index =
            IndexPage.write(
                "The experiments of MINA's " + request.edition().key() + " edition",
                request.plugins().addTo(request.command(Experiment.ALL, true)),
                reports,
                folder);
        out.printf("%-14s%s%n", "Index", index);
      } catch (IOException e) {
        status = new SweepConsole(console).cannotWrite(folder, e);
      }
    }
    return checks.isEmpty() ? status : Math.max(status, printVerdicts(checks));
  }

  /** Under {@code --reference}, all means those that have tolerances. */
  private List<Planned> plan(ExperimentRequest request) {
    Optional<Reference> authors = request.authors();
    List<Planned> all = new ArrayList<>();
    for (Experiment experiment : Experiment.named(request.name())) {
      SweepPlan plan = sweeps.plan(request.sweep(experiment, authors));
      Optional<Tolerances> tolerances =
          authors.map(files -> new Tolerances(experiment, request.edition(), plan, files));
      boolean unchecked = tolerances.filter(Tolerances::isEmpty).isPresent();
      if (unchecked && !request.isAll()) {
        Findings.note(
            console.getErr(),
            experiment.key() + " has no tolerances in this edition, so nothing is checked.");
      }
      if (!unchecked || !request.isAll()) {
        all.add(new Planned(experiment, plan, tolerances));
      }
    }
    return all;
  }

  private int printVerdicts(List<Check> checks) {
    long failed = checks.stream().filter(check -> !check.passes()).count();
    out.println();
    out.println(TextTable.of(Check.table(checks)));
    out.printf(
        "%-14s%s of %s within tolerance%n",
        "Reference",
        Numbers.grouped(checks.size() - failed),
        Numbers.count(checks.size(), "figure"));
    return failed == 0 ? 0 : Failures.FAILED;
  }
}
