package org.inasim.experiments.settings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.input.Wording;
import org.inasim.model.workload.BuiltInModel;
import org.inasim.model.workload.TrainingModel;

/** Finds one scenario's models by name, in its folder of profiles or else built in, each once. */
final class Models {
  private static final String EXTENSION = ".json";

  private static final String TRANSFORMERS = "transformers";

  private final InputFiles files;
  private final Setting speedup;
  private final double computeSpeedup;
  private final TransformerSettings transformers;
  private final Setting drawn;

  /** The files of custom models, which are read whether a job asks for them or not. */
  private final List<Path> shapes = new ArrayList<>();

  /**
   * Names are looked up in this listing and never made into paths, so none can leave the folder.
   */
  private final Map<String, Path> listed = new TreeMap<>();

  private final Map<String, TrainingModel> found = new LinkedHashMap<>();
  private final Map<String, TrainingModel> custom = new TreeMap<>();

  Models(Setting root, InputFiles files, Consumer<String> notes) {
    Setting workload = root.get("workload");
    this.files = files;
    speedup = workload.get("compute-speedup");
    computeSpeedup = speedup.number(0.001, 1e6);
    transformers = new TransformerSettings(root.get("gpu"), computeSpeedup, files, notes);
    drawn = workload.get("models");
    Setting folder = workload.get("profiles");
    if (folder.isSet()) {
      list(folder);
      if (listed.isEmpty()) {
        notes.accept(
            folder.where() + ": the folder has no MODEL.json, so only built-in models are used.");
      }
    }
    Setting described = workload.get("custom-models");
    for (String name : described.names()) {
      if (listed.containsKey(name)) {
        throw described
            .get(name)
            .error("workload.profiles also has a model of this name. Rename one");
      }
      Setting model = described.get(name);
      custom.put(
          name,
          TransformerSettings.describes(model)
              ? transformers.read(name, model)
              : CustomModel.read(name, model, computeSpeedup));
      model.find(TransformerSettings.SHAPE).flatMap(Setting::pathIfRead).ifPresent(shapes::add);
    }
  }

  private void list(Setting folder) {
    try {
      for (Path file : files.list(folder.path())) {
        String name = file.getFileName().toString();
        if (name.toLowerCase(Locale.ROOT).endsWith(EXTENSION)) {
          listed.put(name.substring(0, name.length() - EXTENSION.length()), file);
        }
      }
    } catch (IOException e) {
      throw folder.error(
          "expected a folder of MODEL.json files, but cannot list "
              + Wording.file(folder.path())
              + ": "
              + Wording.reason(e));
    }
  }

  /** The model. {@code error} turns a problem into an error at the place that names it. */
  TrainingModel named(String name, Function<String, BadInputException> error) {
    return found.computeIfAbsent(name, unused -> find(name, error));
  }

  /** The models of {@code workload.models}. */
  List<TrainingModel> drawn() {
    if (drawn.is(TRANSFORMERS)) {
      return TransformerSettings.builtInNames().stream()
          .map(name -> named(name, drawn::error))
          .toList();
    }
    if (!drawn.isList()) {
      throw drawn.expected("a list of one or more models in square brackets, or " + TRANSFORMERS);
    }
    return drawn.list().stream()
        .map(name -> named(name.text("a model's name"), name::error))
        .toList();
  }

  /** The files that the models were read from. */
  List<Path> filesUsed() {
    return Stream.concat(
            found.keySet().stream().filter(listed::containsKey).map(listed::get), shapes.stream())
        .distinct()
        .toList();
  }

  /** Whether the scenario brings models of its own, and none of them has been asked for. */
  boolean leavesOwnUnused() {
    return !(listed.isEmpty() && custom.isEmpty())
        && found.keySet().stream()
            .noneMatch(name -> listed.containsKey(name) || custom.containsKey(name));
  }

  private TrainingModel find(String name, Function<String, BadInputException> error) {
    if (custom.containsKey(name)) {
      return custom.get(name);
    }
    Path file = listed.get(name);
    if (file == null) {
      return BuiltInModel.named(name)
          .<TrainingModel>map(model -> model.profile(computeSpeedup))
          .or(() -> transformers.builtIn(name))
          .orElseThrow(() -> error.apply(unknown(name)));
    }
    try {
      ProfileFile measured =
          files.readSmall(file, ProfileFile.class, content -> ProfileFile.parse(content, file));
      if (!measured.allows(computeSpeedup)) {
        throw speedup.error(
            "a step of " + name + " would take less than 1 ns. Use a smaller speedup");
      }
      return measured.model(name, computeSpeedup);
    } catch (IOException e) {
      throw error.apply("cannot read " + Wording.file(file) + ": " + Wording.reason(e));
    }
  }

  Set<String> names() {
    Set<String> known = new TreeSet<>(listed.keySet());
    known.addAll(custom.keySet());
    BuiltInModel.ALL.forEach(model -> known.add(model.name()));
    known.addAll(TransformerSettings.builtInNames());
    return known;
  }

  private String unknown(String name) {
    return "unknown model %s. %s. inasim list shows the built-in ones, and profiles of your own go in the folder that workload.profiles names"
        .formatted(Wording.quote(name), Wording.choices(name, names()));
  }
}
