package org.inasim.experiments.sweep.plan;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigRenderOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.plugins.Plugins;
import org.inasim.experiments.run.ModelRevision;
import org.inasim.experiments.run.RunCost;
import org.inasim.experiments.settings.Hocon;
import org.inasim.experiments.settings.Setting;
import org.inasim.experiments.settings.Settings;
import org.inasim.experiments.settings.SettingsReader;
import org.inasim.experiments.sweep.probe.Probe;
import org.inasim.experiments.sweep.probe.Probes;
import org.inasim.experiments.sweep.results.Family;
import org.inasim.experiments.sweep.results.ResultCatalog;
import org.inasim.experiments.sweep.results.Tables;
import org.inasim.experiments.sweep.store.Find;
import org.inasim.experiments.sweep.store.Manifest;
import org.inasim.experiments.sweep.store.Run;
import org.inasim.experiments.sweep.work.Actors;
import org.inasim.experiments.sweep.work.RunTask;
import org.inasim.experiments.sweep.work.Runner;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.metrics.ResultKey;

/**
 * A sweep whose every point has been checked. To save memory, a point's settings are composed anew
 * for each task.
 */
public final class SweepPlan {

  /** A run of less work takes milliseconds, and gains less from actors than they cost to spawn. */
  private static final double WORTH_ACTORS = 1e6;

  /** Enough to reverse finishes that are close, and too little to matter by itself. */
  private static final String NUDGE = "noise.start-skew = 0.001\n";

  private static final ConfigRenderOptions CONCISE = ConfigRenderOptions.concise();

  private final InputFiles files;
  private final Plugins plugins;
  private final SettingsReader reader;
  private final Composer composer;
  private final Grid grid;
  private final String probes;
  private final double[] costs;

  /** Each point's data files when it was checked. A folder of profiles may gain one later. */
  private final List<Map<String, String>> inputs = new ArrayList<>();

  private final Map<String, Path> inputsByDigest = new HashMap<>();

  private final Manifest manifest;

  /**
   * Reads and checks a sweep.
   *
   * @throws BadInputException at the first thing that is wrong
   */
  public SweepPlan(SweepFile file, InputFiles files, Plugins plugins, Probes known) {
    this.files = files;
    this.plugins = plugins;
    reader = plugins.reader(files);
    composer = new Composer(file.path(), file.assignments(), new Hocon(files), reader);
    Setting sweep = composer.sweep();
    List<String> resultKeys =
        new ArrayList<>(ResultKey.OF_RUN.stream().map(ResultKey::key).toList());
    resultKeys.addAll(plugins.resultKeys());
    List<String> context = new ArrayList<>();
    if (!plugins.files().isEmpty()) {
      context.add(plugins.fingerprint());
    }
    for (Probe probe : known.read(sweep.get("probes"))) {
      resultKeys.addAll(probe.resultKeys());
    }
    probes = sweep.get("probes").value().render(CONCISE);
    context.addAll(
        List.of("model revision " + ModelRevision.current(), probes, String.join(",", resultKeys)));
    boolean keepJobs = sweep.get("keep-jobs").flag();
    String title = sweep.get("title").isSet() ? sweep.get("title").text("a title") : file.name();
    boolean hasBaseline = sweep.get("baseline").isSet();
    Optional<SearchedAxis> searched =
        Optional.of(sweep.get("find"))
            .filter(Setting::isSet)
            .map(
                block ->
                    SearchedAxis.read(
                        block, new ResultCatalog(resultKeys, known, Find.NONE), hasBaseline));
    Replications replications =
        Replications.read(
            sweep.get("replications"),
            new ResultCatalog(
                resultKeys, known, searched.map(SearchedAxis::find).orElse(Find.NONE)),
            hasBaseline);
    Set<String> taken = Tables.ownColumns(resultKeys, searched.isPresent());
    Grid whole = new Grid(sweep, replications.most(), searched, taken::contains);
    grid =
        searched
                .filter(
                    axis ->
                        axis.find().whole()
                            && isValid(whole.at(whole.cells().get(0), axis.fraction())))
                .isPresent()
            ? new Grid(
                sweep, replications.most(), searched.map(SearchedAxis::divisible), taken::contains)
            : whole;
    Baseline baseline = new Baseline(grid);
    PlanNotes notes = new PlanNotes(grid);
    costs = new double[grid.cells().size()];
    List<Manifest.Point> points = check(context, baseline, replications.least(), notes);
    List<String> identity =
        new ArrayList<>(List.of(replications + " " + grid.find() + " " + keepJobs));
    grid.axes().forEach(axis -> identity.add(axis.name()));
    points.forEach(
        point ->
            identity.add(
                Run.digest(point.labels())
                    + point.digest()
                    + point.seed()
                    + " "
                    + point.baseline()));
    manifest =
        new Manifest(
            Manifest.FORMAT_VERSION,
            Run.digest(identity),
            title,
            plugins.addTo(file.command()),
            composer.render(),
            ModelRevision.current(),
            plugins.files(),
            replications.least(),
            replications.precision(),
            grid.find(),
            keepJobs,
            baseline.describe(),
            sweep.get("report").value().render(CONCISE),
            notes.all(!baseline.describe().isEmpty()),
            List.copyOf(resultKeys),
            grid.axes(),
            points);
    searched.ifPresent(this::requireOnlyAmountsVary);
  }

  /** A search's further runs take their seed and their files from the last point of its scan. */
  private void requireOnlyAmountsVary(SearchedAxis searched) {
    for (Manifest.Point point : manifest.points()) {
      Manifest.Point first = manifest.scan(point).get(0);
      if (point.seed() != first.seed()
          || !inputs.get(point.number()).equals(inputs.get(first.number()))) {
        throw searched
            .block()
            .get("key")
            .error(
                "this chooses the seed or an input file, but a search needs an amount. Make it an axis");
      }
    }
  }

  private List<Manifest.Point> check(
      List<String> context, Baseline baseline, int replications, PlanNotes notes) {
    List<Manifest.Point> points = new ArrayList<>();

    Map<Map<String, String>, Map<String, String>> alike = new HashMap<>();

    for (Grid.Cell cell : grid.cells()) {
      Settings settings = read(cell);
      // An axis over the engine is there to compare executions, so each must really take place.
      Set<String> irrelevant =
          Composer.variesEngine(cell.changes()) ? Set.of("seed") : Set.of("seed", "engine");
      List<String> parts = new ArrayList<>(context);
      parts.add(settings.renderPortably(irrelevant, files));
      Manifest.Point point =
          new Manifest.Point(
              points.size(),
              cell.labels(),
              grid.values(cell),
              Run.digest(parts),
              settings.scenario().seed(),
              baseline.of(cell),
              needsNudge(settings),
              replications);
      costs[point.number()] = RunCost.of(settings).work();
      points.add(point);
      inputs.add(alike.computeIfAbsent(RunTask.inputsOf(settings, files), first -> first));
      settings.dataFiles().forEach(file -> inputsByDigest.put(files.sha256(file), file));
      notes.add(cell, point, settings);
    }
    return List.copyOf(points);
  }

  private boolean isValid(Grid.Cell cell) {
    try {
      var unused = reader.read(composer.compose(cell.changes()));
      return true;
    } catch (BadInputException refused) {
      return false;
    }
  }

  private Settings read(Grid.Cell cell) {
    Config config = composer.compose(cell.changes());
    try {
      return reader.read(config);
    } catch (BadInputException e) {
      throw cell.levels().isEmpty()
          ? e
          : new BadInputException(
              e.getMessage() + " (At the point " + grid.describe(cell) + ".)", e);
    }
  }

  public Plugins plugins() {
    return plugins;
  }

  public Manifest manifest() {
    return manifest;
  }

  /** The {@code sweep.report} block, with the lines on which it was written. */
  public Setting report() {
    return composer.sweep().get("report");
  }

  /** A run's expected work, in no particular unit. */
  public double cost(Run run) {
    return costs[run.point().number()];
  }

  /** The same for a run of each of a family's points. */
  public double cost(Family family) {
    return family.points().stream().mapToDouble(point -> costs[point.number()]).sum();
  }

  /** Executes this plan's tasks, with the input files as they were when it was checked. */
  public Runner runner(Probes known, Actors actors) {
    return new Runner(reader, files, known, actors);
  }

  /**
   * A run's task. Unless the file chooses, it has the fastest executor: an actor for each domain,
   * or the sequential one for a tiny run.
   */
  public RunTask task(Run run, int threads) {
    return task(run, threads, Path::toString, inputs.get(run.point().number()));
  }

  /** The same for another machine. It names its files below {@link InputFiles#SENT}. */
  public RunTask portableTask(Run run, int threads) {
    SentPaths sent = new SentPaths(inputs.get(run.point().number()));
    return task(run, threads, sent::name, sent.inputs());
  }

  /** The content of the data file with this SHA-256, if the sweep has one. */
  public Optional<byte[]> input(String digest) {
    return Optional.ofNullable(inputsByDigest.get(digest)).map(files::bytes);
  }

  private RunTask task(
      Run run, int threads, Function<Path, String> paths, Map<String, String> digests) {
    Grid.Cell cell = grid.cells().get(run.point().number());
    Settings settings =
        read(
            grid.find().asks()
                ? grid.at(cell, manifest.label(run.point(), grid.find().axis()))
                : cell);
    Setting engine = settings.root().get("engine");
    boolean choosesLayout = !engine.get("layout").isDefault();
    boolean chooses = choosesLayout || !engine.get("executor").isDefault();
    boolean actors = settings.usesActors() && (chooses || cost(run) > WORTH_ACTORS);
    // Of two values for one key, the later counts.
    String text =
        settings.render(Set.of("seed"), paths)
            + "seed = "
            + run.seed()
            + "\n"
            + (run.isNudged() ? NUDGE : "")
            + (actors ? "" : "engine.executor = sequential\n")
            + (choosesLayout ? "" : "engine.layout = domain\n");
    return new RunTask(run.key(), text, digests, probes, manifest.keepJobs(), actors ? threads : 1);
  }

  /**
   * With the same jobs in every replication, all could be equal, however much chance moves the
   * result. A skew of the jobs' starts brings that chance out, unless the user has set one.
   */
  private static boolean needsNudge(Settings settings) {
    ScenarioSpec scenario = settings.scenario();
    return !scenario.workload().dependsOnSeed() && scenario.noise().startSkew() == 0;
  }
}
