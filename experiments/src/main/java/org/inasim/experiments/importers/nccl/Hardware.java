package org.inasim.experiments.importers.nccl;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigRenderOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.input.Wording;
import org.inasim.experiments.output.Numbers;
import org.inasim.experiments.settings.Hocon;
import org.inasim.experiments.settings.Setting;
import org.inasim.experiments.settings.SettingsReader;
import org.jspecify.annotations.Nullable;

/**
 * What is taken as known of a cluster: the nearest preset, its hosts in the logs, and the user's
 * word.
 */
final class Hardware {
  /** The GPUs that each preset stands for. */
  private static final Map<String, Pattern> PRESETS =
      new TreeMap<>(
          Map.of(
              "dgx-a100", Pattern.compile("\\bA[18]00\\b"),
              "dgx-h100", Pattern.compile("\\bH[128]00\\b"),
              "dgx-b200", Pattern.compile("\\bB200\\b")));

  /** Those among them whose memory or peak is not that of the preset's own GPU. */
  private static final Pattern OTHER_SPEED = Pattern.compile("(?i)\\b(H200|PCIe|NVL)\\b");

  private static final Pattern MEMORY = Pattern.compile("\\b([1-9]\\d{0,3})GB\\b");

  /** A setting that is not fitted, and where its value comes from. */
  record Fact(String value, String source) {}

  final String gpu;
  final String preset;

  /** Whether the preset is that of this GPU's generation. */
  final boolean recognized;

  /** By key. */
  final Map<String, Fact> facts = new LinkedHashMap<>();

  /** All settings, resolved. */
  final Config config;

  private final Config given;

  Hardware(
      List<NcclTest> tests,
      @Nullable String like,
      List<String> assignments,
      Consumer<String> notes) {
    List<String> models =
        tests.stream().flatMap(test -> test.devices().models()).distinct().toList();
    if (models.stream().map(model -> presetOf(model).orElse(model)).distinct().count() > 1) {
      throw new BadInputException(
          "the logs are from different GPUs: "
              + Wording.quoteAll(models, 4)
              + ". Import each cluster by itself.");
    }
    gpu = models.get(0);
    preset = choose(like);
    recognized = presetOf(gpu).equals(Optional.of(preset));

    InputFiles files = new InputFiles();
    Hocon hocon = new Hocon(files);
    SettingsReader reader = new SettingsReader(files);
    Config original = hocon.file(InputFiles.BUILT_IN.resolve("conf/presets/" + preset + ".conf"));
    given = hocon.load(null, assignments);
    Config stated = reader.resolve(given.withFallback(original));
    reader.read(
        hocon
            .text("workload.jobs = [{ model = bert-base-4, hosts = 1, steps = 1 }]", "")
            .withFallback(stated));
    hosts(tests, stated, notes);
    Matcher memory = MEMORY.matcher(gpu);
    if (memory.find()) {
      facts.put("gpu.memory", new Fact(memory.group(1) + " GiB", "from the GPU's name"));
    }
    given.entrySet().stream()
        .map(Map.Entry::getKey)
        .sorted()
        .forEach(
            key ->
                facts.put(
                    key,
                    new Fact(
                        stated.getValue(key).render(ConfigRenderOptions.concise()),
                        "given with --set")));
    config =
        hocon
            .text(
                facts.entrySet().stream()
                    .map(fact -> fact.getKey() + " = " + fact.getValue().value())
                    .collect(Collectors.joining("\n")),
                "the logs")
            .withFallback(stated);
  }

  private static Optional<String> presetOf(String model) {
    return PRESETS.entrySet().stream()
        .filter(entry -> entry.getValue().matcher(model).find())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private String choose(@Nullable String like) {
    if (like != null && !PRESETS.containsKey(like)) {
      throw new BadInputException("--like: " + Wording.unknown(like, PRESETS.keySet()) + ".");
    }
    return like != null
        ? like
        : presetOf(gpu)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "no preset has the GPU "
                            + Wording.quote(gpu)
                            + ". Name the nearest with --like, for what the logs can't tell. Choose from: "
                            + String.join(", ", PRESETS.keySet())
                            + "."));
  }

  private void hosts(List<NcclTest> tests, Config stated, Consumer<String> notes) {
    int seen = tests.stream().mapToInt(test -> test.devices().gpusPerHost()).max().orElseThrow();
    int usual = stated.getInt("network.host.gpus");
    boolean isGiven = given.hasPath("network.host.gpus");
    if (isGiven && usual < seen) {
      throw new BadInputException(
          "--set: network.host.gpus is "
              + usual
              + ", but the logs use "
              + seen
              + " GPUs of a host.");
    } else if (!isGiven && seen < usual) {
      notes.accept(
          "no test used more than "
              + Numbers.count(seen, "GPU")
              + " of a host, so the hosts have no more. If they do, add --set network.host.gpus="
              + usual
              + ".");
    }
    int gpus = isGiven ? usual : seen;
    facts.put("network.host.gpus", new Fact(String.valueOf(gpus), "the most that a test used"));
    facts.put(
        "network.link-rate",
        new Fact(stated.getString("network.link-rate"), "assumed: the preset's"));

    List<Integer> up = new ArrayList<>(stated.getIntList("cluster.up-links"));
    up.set(0, Math.min(up.get(0), gpus));
    facts.put(
        "cluster.up-links",
        new Fact(
            up.toString(),
            "assumed: " + Numbers.count(up.get(0), "rail") + ", and no oversubscription"));
    List<Integer> down = new ArrayList<>(stated.getIntList("cluster.down-links"));
    int top = down.size() - 1;
    int below = down.subList(0, top).stream().reduce(1, (a, b) -> a * b);
    int hosts = tests.stream().mapToInt(test -> test.devices().hosts()).max().orElseThrow();
    down.set(top, Math.max(down.get(top), (hosts + below - 1) / below));
    facts.put(
        "cluster.down-links",
        new Fact(down.toString(), "assumed: " + below * down.get(top) + " hosts"));
  }

  /** Whether the preset's {@code gpu} block describes this GPU. */
  boolean computesLikePreset() {
    return recognized && !OTHER_SPEED.matcher(gpu).find();
  }

  /** The constants that are left to fit. */
  List<Constant> unknowns() {
    boolean hasNvls = !config.getString("network.host.reduction").equals("gpus");
    return Arrays.stream(Constant.values())
        .filter(constant -> !given.hasPath(constant.key))
        .filter(constant -> hasNvls || constant != Constant.SWITCH_EFFICIENCY)
        .toList();
  }

  /** The bytes a second of the links that so many GPUs of a host can use, one each. */
  static double lineRate(Config config, int gpus) {
    return Setting.root(config).get("network").get("link-rate").rate()
        * Math.min(gpus, config.getIntList("cluster.up-links").get(0));
  }
}
