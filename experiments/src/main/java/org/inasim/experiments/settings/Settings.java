package org.inasim.experiments.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.inasim.experiments.input.InputFiles;
import org.inasim.model.ScenarioSpec;

/**
 * Checked settings, ready to run.
 *
 * @param root every setting, resolved
 * @param dataFiles the job list and profiles whose content the results depend on
 * @param notes what users should know about input that was accepted but has no effect
 */
public record Settings(
    ScenarioSpec scenario,
    EngineSettings engine,
    Setting root,
    List<Path> dataFiles,
    List<String> notes) {

  /** The same, computed on one thread, whatever {@link #render} says. */
  public Settings sequential() {
    EngineSettings oneThread =
        new EngineSettings(EngineSettings.ExecutorName.SEQUENTIAL, engine.layout());
    return new Settings(scenario, oneThread, root, dataFiles, notes);
  }

  /** Whether the run needs an actor system, and so can use several threads. */
  public boolean usesActors() {
    return engine.executor() == EngineSettings.ExecutorName.ACTORS
        && !scenario.coordination().isFree();
  }

  /** HOCON that gives these settings from any folder. Equal settings give equal text. */
  public String render() {
    return render(Set.of());
  }

  /** The same without some top-level keys. */
  public String render(Set<String> leftOut) {
    return render(leftOut, Path::toString);
  }

  /** The same with each path as {@code paths} names it. */
  public String render(Set<String> leftOut, Function<Path, String> paths) {
    return new HoconWriter(paths).render(root, leftOut);
  }

  /** Text that tells settings apart by the content of their data files, wherever those lie. */
  public String renderPortably(Set<String> leftOut, InputFiles files) {
    Function<Path, String> contents =
        path ->
            dataFiles.stream()
                .filter(file -> file.startsWith(path))
                .map(file -> path.relativize(file) + " " + files.sha256(file))
                .collect(Collectors.joining(", "));
    return render(leftOut, contents) + dataFiles.stream().map(files::sha256).toList();
  }
}
