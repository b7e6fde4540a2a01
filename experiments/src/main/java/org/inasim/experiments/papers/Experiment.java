package org.inasim.experiments.papers;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigUtil;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.input.Wording;
import org.inasim.experiments.output.PartialFile;
import org.inasim.experiments.settings.Hocon;
import org.inasim.experiments.settings.SettingsReader;

/**
 * The experiments that come with the program. Each is a sweep file under {@code conf/experiments}.
 */
public enum Experiment {
  LARGE_SCALE_SIMULATION("MINA against the baseline on ten mixes of job sizes"),
  ABLATION_STUDY("what each of MINA's three policies adds"),
  SHARING("how well two, three and four jobs share one tree"),
  TREE_BUILDING("score and wall time by the number of candidate trees"),
  TREE_CONFLICTS("how fragments and jobs without a tree go together"),
  JOB_PLACEMENT("placement policies in oversubscribed clusters"),
  ACCELERATE_EFFECTIVENESS("each model's step time by bandwidth"),
  SHARING_OVERHEAD("consensus rounds and policy calls, and their cost"),
  CLUSTER_STATE("a map of the hosts under the baseline and MINA"),
  HOST_MIXES("the ten mixes as distributions"),
  COORDINATION_COST("net JCT saved, and where each protocol breaks even"),
  COORDINATION_SCALE("waits and messages by group size and cluster size"),
  POLICIES("the gain-aware policies against MINA's, and against the best schedule"),
  FABRIC("aggregation against routing, link sharing and collectives"),
  MIGRATION("what moving jobs gains, and where it stops paying"),
  SHARP_TODAY("what SHARP saves today's transformers, and what sharing its trees adds"),
  VALIDATION("the hardware presets against measurements of real clusters");

  public static final String ALL = "all";

  private static final Path FOLDER = InputFiles.BUILT_IN.resolve("conf/experiments");

  private final String summary;

  Experiment(String summary) {
    this.summary = summary;
  }

  public String key() {
    return Wording.key(this);
  }

  public String summary() {
    return summary;
  }

  public boolean isOfPapers() {
    return compareTo(COORDINATION_COST) < 0;
  }

  public boolean hasEditions() {
    return isOfPapers() && this != ACCELERATE_EFFECTIVENESS && this != HOST_MIXES;
  }

  /** The experiment with this name, or the papers' ten for {@link #ALL}. */
  public static List<Experiment> named(String name) {
    List<Experiment> found =
        Arrays.stream(values())
            .filter(one -> name.equals(ALL) ? one.isOfPapers() : one.key().equals(name))
            .toList();
    if (found.isEmpty()) {
      List<String> names =
          Stream.concat(Arrays.stream(values()).map(Experiment::key), Stream.of(ALL)).toList();
      throw new BadInputException(
          "unknown experiment "
              + Wording.quote(name)
              + ". "
              + (name.endsWith(".conf")
                  ? "Run a file of your own with inasim sweep"
                  : Wording.choices(name, names))
              + ".");
    }
    return found;
  }

  public Path file(Edition edition) {
    return (hasEditions() ? FOLDER.resolve(edition.key()) : FOLDER).resolve(key() + ".conf");
  }

  /** The assignments that make it small. The published values would then mislead, so they go. */
  public List<String> quick(Edition edition) {
    InputFiles files = new InputFiles();
    Config config = new SettingsReader(files).resolvePartly(new Hocon(files).file(file(edition)));
    List<String> assignments = new ArrayList<>(config.getStringList("vars.quick"));
    String title =
        "Quick trial, too small to draw conclusions from: " + config.getString("sweep.title");
    assignments.add("sweep.title=" + ConfigUtil.quoteString(title));
    assignments.add("sweep.report.options.published=null");
    return assignments;
  }

  /**
   * Copies experiments' files, with those that they include but for presets, and returns the
   * experiments' own.
   *
   * @throws BadInputException before writing any, if that would replace a file that differs
   */
  public static List<Path> copy(List<Experiment> experiments, Edition edition, Path folder)
      throws IOException {
    InputFiles files = new InputFiles();
    experiments.forEach(one -> new Hocon(files).file(one.file(edition)));
    Map<Path, byte[]> copies = new LinkedHashMap<>();
    for (Path file : files.all().stream().filter(one -> one.startsWith(FOLDER)).toList()) {
      Path target = folder.resolve(FOLDER.relativize(file));
      byte[] content = files.read(file, byte[].class, InputStream::readAllBytes);
      if (Files.exists(target) && !Arrays.equals(Files.readAllBytes(target), content)) {
        throw new BadInputException(
            "--copy: " + target + " exists, and differs. Move it, or choose another folder.");
      }
      copies.put(target, content);
    }
    for (Map.Entry<Path, byte[]> copy : copies.entrySet()) {
      if (!Files.exists(copy.getKey())) {
        PartialFile.create(copy.getKey(), copy.getValue());
      }
    }
    return experiments.stream()
        .map(one -> folder.resolve(FOLDER.relativize(one.file(edition))))
        .toList();
  }
}
