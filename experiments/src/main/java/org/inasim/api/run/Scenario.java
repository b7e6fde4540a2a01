package org.inasim.api.run;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.inasim.api.MeasurePlugin;
import org.inasim.api.PlacementPolicy;
import org.inasim.api.Plugin;
import org.inasim.api.Protocol;
import org.inasim.api.QueuePolicy;
import org.inasim.api.SharingPolicy;
import org.inasim.api.TreePolicy;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.plugins.Plugins;
import org.inasim.experiments.run.Engine;
import org.inasim.experiments.settings.Hocon;
import org.inasim.experiments.settings.JavaValues;
import org.inasim.experiments.settings.Settings;

/**
 * What to simulate: the defaults, and the changes made to them. Each {@code with} method returns a
 * new scenario, and a later change wins over an earlier one.
 *
 * <pre>{@code
 * RunResults results =
 *     Scenario.fromFile(Path.of("cluster.conf")).with("sharing.policy", "greedy").run();
 * }</pre>
 *
 * <p>Any method throws {@link InvalidScenarioException} for bad input. Syntax is checked at once.
 * Keys, values, job lists and profiles are read and checked by {@link #run} and {@link #toHocon}.
 */
public final class Scenario {
  private final Config config;
  private final Plugins plugins;

  private Scenario(Config config, Plugins plugins) {
    this.config = config;
    this.plugins = plugins;
  }

  /** The defaults alone: MINA on 1,024 hosts, with 1,000 drawn jobs. */
  public static Scenario defaults() {
    return new Scenario(ConfigFactory.empty(), Plugins.NONE);
  }

  /** A scenario file, as {@code inasim run} reads it. */
  public static Scenario fromFile(Path file) {
    return defaults().changed(() -> new Hocon(new InputFiles()).file(file));
  }

  /** What such a file would hold. Relative paths start from the working directory. */
  public static Scenario fromText(String hocon) {
    return defaults().changed(() -> new Hocon(new InputFiles()).text(hocon, "fromText()"));
  }

  /**
   * Changes one setting.
   *
   * @param key such as {@code coordination.host-overhead}
   * @param value a {@code String}, which is read as after {@code --set}, such as {@code "50 us"};
   *     or a {@code Number}, {@code Boolean}, {@code Duration} or {@code Path}; or a {@code List}
   *     or {@code Map} of those, in which strings are plain text
   */
  public Scenario with(String key, Object value) {
    return changed(() -> new JavaValues("with()").set(key, requireNonNull(value)));
  }

  /** Runs these jobs, in place of any that were listed or drawn. */
  public Scenario withJobs(List<JobRequest> jobs) {
    List<?> listed = jobs.stream().map(JobRequest::settings).toList();
    return changed(() -> new JavaValues("withJobs()").set("workload.jobs", listed));
  }

  /**
   * Makes the policies of a jar, or of a folder of jars, known by name, as {@code --plugins} does.
   */
  public Scenario withPlugins(Path jarOrFolder) {
    return new Scenario(config, checked(() -> plugins.with(jarOrFolder)));
  }

  /** Adds a plug-in with its settings, and chooses it as the one of its kind. */
  public Scenario withPolicy(Plugin plugin) {
    Plugins.Choice choice = checked(() -> plugins.choosing(plugin));
    return new Scenario(config, choice.plugins()).with(choice.key(), choice.name());
  }

  /** Chooses a queue policy without settings. Its name is {@code custom}. */
  public Scenario withQueue(QueuePolicy.Factory policy) {
    return withPolicy(new Custom.Queue(requireNonNull(policy)));
  }

  /** Chooses a placement policy without settings. Its name is {@code custom}. */
  public Scenario withPlacement(PlacementPolicy.Factory policy) {
    return withPolicy(new Custom.Placement(requireNonNull(policy)));
  }

  /** Chooses a tree policy without settings. Its name is {@code custom}. */
  public Scenario withTrees(TreePolicy.Factory policy) {
    return withPolicy(new Custom.Trees(requireNonNull(policy)));
  }

  /** Chooses a sharing policy without settings. Its name is {@code custom}. */
  public Scenario withSharing(SharingPolicy.Factory policy) {
    return withPolicy(new Custom.Sharing(requireNonNull(policy)));
  }

  /** Chooses a protocol without settings. Its name is {@code custom}. */
  public Scenario withProtocol(Protocol.Factory protocol) {
    return withPolicy(new Custom.Coordination(requireNonNull(protocol)));
  }

  /** Adds a measure to any others. Its results are among those of {@link RunResults}. */
  public Scenario withMeasure(MeasurePlugin measure) {
    return new Scenario(config, checked(() -> plugins.choosing(measure)).plugins());
  }

  /** Checks the scenario, and returns every setting, as a run's {@code scenario.conf} has them. */
  public String toHocon() {
    return settings().render();
  }

  /** The same as {@link #run(int)}, with a thread for each core. */
  public RunResults run() {
    return run(Runtime.getRuntime().availableProcessors());
  }

  /**
   * Checks the scenario, and simulates it. Any threads that it starts have ended when it returns or
   * throws.
   *
   * @param threads how many its actors may use, which never changes a result. Above 1, a reference
   *     run takes another.
   * @throws RunFailedException if the run fails
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  public RunResults run(int threads) {
    if (threads < 1 || threads > Engine.MOST_THREADS) {
      throw new InvalidScenarioException(
          "run(): expected from 1 to "
              + Engine.MOST_THREADS
              + " threads, but found "
              + threads
              + ".",
          null);
    }
    return Runs.execute(settings(), threads);
  }

  private Settings settings() {
    return checked(() -> plugins.reader(new InputFiles()).read(config));
  }

  private Scenario changed(Supplier<Config> change) {
    return new Scenario(checked(change).withFallback(config), plugins);
  }

  private static <T> T checked(Supplier<T> step) {
    try {
      return step.get();
    } catch (BadInputException e) {
      throw new InvalidScenarioException(String.valueOf(e.getMessage()), e.getCause());
    }
  }
}
