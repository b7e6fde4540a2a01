package org.inasim.experiments.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigResolveOptions;
import java.util.ArrayList;
import java.util.List;
import org.inasim.experiments.input.InputFiles;
import org.inasim.model.NamedMeasure;
import org.inasim.model.Policies;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.Stop;
import org.inasim.model.coordination.Coordination;
import org.inasim.model.coordination.NamedProtocol;
import org.inasim.model.network.Network;
import org.inasim.model.noise.Noise;
import org.inasim.model.step.Compression;
import org.inasim.model.topology.Cluster;
import org.inasim.model.workload.Workload;

/**
 * Checks configurations and makes scenarios of them. One reader serves any number of them, also
 * from several threads, and reads each file that they name once.
 */
public final class SettingsReader {
  private static final String VARIABLES = "vars";

  private static final Config REFERENCE = resource("reference.conf");

  private final Config defaults;
  private final PolicySettings policies;
  private final InputFiles files;

  public SettingsReader(InputFiles files) {
    this(reference(), PolicySettings.builtIn(), files);
  }

  /** A reader that knows these policies, and the keys that {@code defaults} has. */
  public SettingsReader(Config defaults, PolicySettings policies, InputFiles files) {
    this.defaults = defaults;
    this.policies = policies;
    this.files = files;
  }

  /** Our {@code reference.conf}. It lies beside this class, where Pekko does not merge it in. */
  public static Config reference() {
    return REFERENCE;
  }

  /** The defaults of a sweep file's {@code sweep} block, which no scenario has. */
  public static Config sweepReference() {
    return resource("sweep.conf");
  }

  static Config resource(String name) {
    return ConfigFactory.parseResources(
        SettingsReader.class,
        name,
        ConfigParseOptions.defaults().setAllowMissing(false).setOriginDescription(Source.DEFAULTS));
  }

  /** Adds the defaults and fills in substitutions. */
  public Config resolve(Config given) {
    return resolve(given, ConfigResolveOptions.defaults());
  }

  /** Like {@link #resolve}, but leaves open the substitutions that have no value yet. */
  public Config resolvePartly(Config given) {
    return resolve(given, ConfigResolveOptions.defaults().setAllowUnresolved(true));
  }

  private Config resolve(Config given, ConfigResolveOptions options) {
    try {
      return HoconLimits.resolve(given.withFallback(defaults), options);
    } catch (ConfigException e) {
      throw Source.explain(e);
    }
  }

  /**
   * Reads a configuration, which need not be resolved or complete.
   *
   * @throws BadInputException at the first thing that is wrong
   */
  public Settings read(Config given) {
    Config config = resolve(given);
    policies
        .byKind()
        .forEach(
            (kind, known) ->
                known.requireKnown(
                    Setting.root(config).get(kind), Setting.root(defaults).get(kind)));
    new KnownKeys(defaults).check(Setting.root(config));
    Setting root = Setting.root(config.withoutPath(VARIABLES));
    List<String> notes = new ArrayList<>();

    long seed = root.get("seed").count(Long.MIN_VALUE, Long.MAX_VALUE);
    Cluster cluster = ClusterSettings.cluster(root);
    Network network = NetworkSettings.read(root);
    notes.addAll(NetworkSettings.notesOnUnusedKeys(root));
    notes.addAll(MemorySettings.notes(root));
    Compression compression = CompressionSettings.read(root.get("compression"), notes::add);
    Policies chosen = policies.read(root, cluster, notes::add);
    Coordination coordination =
        CoordinationSettings.read(root.get("coordination"), policies.protocols());
    List<NamedMeasure> measures = policies.measures().readUsed(root.get("measures"));
    Noise noise = NoiseSettings.read(root.get("noise"), cluster);
    EngineSettings engine = EngineSettings.read(root.get("engine"));
    boolean fastForward = root.get("engine").get("fast-forward").flag();
    WorkloadSettings jobs =
        new WorkloadSettings(root, cluster, network.gpusPerHost(), files, notes::add);
    QueueSettings queue = new QueueSettings(root.get("queue"));
    Workload workload =
        jobs.read(
            seed,
            defaults,
            key -> substitutes(given, key),
            queue.readsSubmissions() || !measures.isEmpty());
    queue.noteOn(workload).ifPresent(notes::add);
    StopSettings ends = new StopSettings(root, cluster, network, workload, noise.compute());
    Stop stop = ends.read(queue.reorders());
    long warmUp = ends.warmUp(stop);

    ScenarioSpec scenario =
        new ScenarioSpec(
            seed,
            cluster,
            network,
            compression,
            workload,
            chosen,
            measures,
            coordination,
            noise,
            stop,
            warmUp,
            fastForward);
    return new Settings(scenario, engine, root, jobs.filesUsed(), List.copyOf(notes));
  }

  /** Every protocol that these settings could have chosen, the built-in ones first. */
  public List<NamedProtocol> protocols(Settings settings) {
    return List.copyOf(policies.protocols().readAll(settings.root().get("coordination")).values());
  }

  private static boolean substitutes(Config given, String key) {
    if (given.isResolved()) {
      return false;
    }
    String text = given.root().render(ConfigRenderOptions.concise());
    return text.contains("${" + key + "}") || text.contains("${?" + key + "}");
  }
}
