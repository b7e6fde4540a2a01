package org.inasim.experiments.settings;

import com.typesafe.config.Config;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.inasim.model.network.DedicatedNetwork;
import org.inasim.model.network.Host;
import org.inasim.model.network.Network;
import org.inasim.model.network.collective.Algorithm;
import org.inasim.model.network.collective.DoubleBinaryTree;
import org.inasim.model.network.collective.HalvingDoubling;
import org.inasim.model.network.collective.RecursiveDoubling;
import org.inasim.model.network.collective.Ring;
import org.inasim.model.network.collective.Sparsity;
import org.inasim.model.network.collective.Swing;
import org.inasim.model.network.shared.Ceilings;
import org.inasim.model.network.shared.FairSharing;
import org.inasim.model.network.shared.Latencies;
import org.inasim.model.network.shared.LeastSlackSharing;
import org.inasim.model.network.shared.LinkSharing;
import org.inasim.model.network.shared.ProgressSharing;
import org.inasim.model.network.shared.Routing;
import org.inasim.model.network.shared.SharedNetwork;
import org.inasim.model.network.shared.SmallAggregation;
import org.inasim.model.network.shared.SwitchMemory;
import org.inasim.model.workload.CollectiveKind;

/** Reads the {@code network} block, and the keys of other blocks that only one network uses. */
public final class NetworkSettings {

  private enum Model {
    DEDICATED,
    SHARED
  }

  private enum CollectiveName {
    RING,
    TREE,
    AUTO,
    HALVING_DOUBLING,
    RECURSIVE_DOUBLING,
    SWING
  }

  private enum RoutingName {
    SPRAY,
    HASHED
  }

  private enum SharingName {
    FAIR,
    PROGRESS,
    LEAST_SLACK
  }

  /** The keys of the block that the dedicated network uses too. */
  private static final Set<String> ON_BOTH =
      Set.of(
          "network.model",
          "network.host.gpus",
          "network.host.gpu-rate",
          "network.host.reduction",
          "network.host.switch-efficiency");

  /** A hardware preset sets many more keys than this, and one note does for them all. */
  private static final int MOST_NOTES = 3;

  private NetworkSettings() {}

  /** Both networks' settings are checked, whichever is chosen, so that a sweep can vary that. */
  public static Network read(Setting root) {
    Setting cluster = root.get("cluster");
    long latency = cluster.get("all-reduce-latency").duration();
    Setting aggregation = root.get("aggregation");
    Host host = host(root.get("network").get("host"));
    Set<CollectiveKind> kinds = aggregatedKinds(aggregation.get("collectives"));
    Network dedicated =
        new DedicatedNetwork(
            cluster.get("bandwidth").rate(),
            latency,
            aggregation.get("speedup").number(0.001, 1e6),
            host,
            kinds);
    int linksPerHost = (int) cluster.get("up-links").list().get(0).count(1, Integer.MAX_VALUE);
    Network shared =
        shared(root.get("network"), latency, MemorySettings.read(root), host, linksPerHost, kinds);
    return isShared(root) ? shared : dedicated;
  }

  /** A note on each key that is set, but belongs to the network model that is not chosen. */
  public static List<String> notesOnUnusedKeys(Setting root) {
    Setting block = root.get("network");
    Setting bandwidth = root.get("cluster").get("bandwidth");
    Setting speedup = root.get("aggregation").get("speedup");
    boolean isShared = isShared(root);
    // A stored scenario sets every key, so there only a changed value deserves a note.
    boolean setsAll = block.leaves().noneMatch(Setting::isDefault);
    String reason = isShared ? "shared, where network.link-rate sets the pace." : "dedicated.";
    List<Setting> keys =
        (isShared ? Stream.of(bandwidth, speedup) : block.leaves())
            .filter(unused -> !unused.isDefault() && !ON_BOTH.contains(unused.key()))
            .filter(unused -> !setsAll || differsFromDefault(unused))
            .toList();
    if (keys.size() > MOST_NOTES) {
      return List.of(
          "%s and %s more keys of network have no effect with network.model = dedicated, where cluster.bandwidth = %s sets the pace."
              .formatted(keys.get(0).where(), keys.size() - 1, bandwidth.written()));
    }
    return keys.stream()
        .map(unused -> unused.where() + " has no effect with network.model = " + reason)
        .toList();
  }

  static boolean differsFromDefault(Setting setting) {
    Config defaults = SettingsReader.reference();
    return defaults.hasPath(setting.key()) && !setting.is(defaults.getString(setting.key()));
  }

  public static boolean isShared(Setting root) {
    return root.get("network").get("model").choice(Model.class) == Model.SHARED;
  }

  /** The setting that gives the chosen network's rate. */
  static Setting rate(Setting root) {
    return isShared(root)
        ? root.get("network").get("link-rate")
        : root.get("cluster").get("bandwidth");
  }

  private static Network shared(
      Setting block,
      long latency,
      SwitchMemory memory,
      Host host,
      int linksPerHost,
      Set<CollectiveKind> kinds) {
    return new SharedNetwork(
        block.get("link-rate").rate(),
        latency,
        algorithms(block.get("collective")),
        routing(block.get("routing")),
        linkSharing(block),
        rateOrUnlimited(block.get("summing-rate")),
        memory,
        sparsity(block.get("gradients")),
        host,
        linksPerHost,
        latencies(block.get("latency")),
        ceilings(block),
        kinds);
  }

  private static Host host(Setting host) {
    return new Host(
        (int) host.get("gpus").count(1, Host.MOST_GPUS),
        host.get("gpu-rate").rate(),
        host.get("reduction").choice(Host.Reduction.class),
        share(host.get("switch-efficiency")));
  }

  private static Set<CollectiveKind> aggregatedKinds(Setting list) {
    Set<CollectiveKind> kinds = EnumSet.noneOf(CollectiveKind.class);
    for (Setting item : list.listOrNone()) {
      CollectiveKind kind = item.choice(CollectiveKind.class);
      if (kind == CollectiveKind.ALL_TO_ALL || kind == CollectiveKind.SEND) {
        throw item.expected(
            "all-reduce, all-gather or reduce-scatter, which switches can sum or copy");
      }
      kinds.add(kind);
    }
    return kinds;
  }

  private static Latencies latencies(Setting block) {
    return new Latencies(
        block.get("ring-step").duration("1 s"),
        block.get("tree-step").duration("1 s"),
        block.get("aggregation").duration("1 s"),
        block.get("all-to-all").duration("1 s"),
        block.get("small").get("below").bytes(),
        share(block.get("small").get("share")));
  }

  private static Ceilings ceilings(Setting block) {
    Setting efficiency = block.get("efficiency");
    Setting host = block.get("host");
    Setting small = block.get("small-aggregation");
    return new Ceilings(
        share(efficiency.get("links")),
        share(efficiency.get("aggregation")),
        share(efficiency.get("tree")),
        share(efficiency.get("all-to-all")),
        share(efficiency.get("send")),
        share(efficiency.get("send-across-rails")),
        host.get("links-per-gpu").limit(),
        rateOrUnlimited(host.get("ring-rate")),
        new SmallAggregation(small.get("below").bytes(), share(small.get("efficiency"))));
  }

  static double share(Setting share) {
    if (share.fraction() < 0.001) {
      throw share.expected("a share from 0.001 to 1, or a percentage such as 90%");
    }
    return share.fraction();
  }

  static double rateOrUnlimited(Setting rate) {
    return rate.isUnlimited() ? Double.POSITIVE_INFINITY : rate.rate();
  }

  private static List<Algorithm> algorithms(Setting name) {
    return switch (name.choice(CollectiveName.class)) {
      case RING -> List.of(new Ring());
      case TREE -> List.of(new DoubleBinaryTree());
      case AUTO -> List.of(new Ring(), new DoubleBinaryTree());
      case HALVING_DOUBLING -> List.of(new HalvingDoubling());
      case RECURSIVE_DOUBLING -> List.of(new RecursiveDoubling());
      case SWING -> List.of(new Swing());
    };
  }

  private static Routing routing(Setting name) {
    return switch (name.choice(RoutingName.class)) {
      case SPRAY -> new Routing.Spray();
      case HASHED -> new Routing.Hashed();
    };
  }

  private static LinkSharing linkSharing(Setting block) {
    Setting progress = block.get("progress");
    double finalWeight = progress.get("final-weight").number(1, 1000);
    int levels = (int) progress.get("levels").count(2, 1000);
    return switch (block.get("link-sharing").choice(SharingName.class)) {
      case FAIR -> new FairSharing();
      case PROGRESS -> new ProgressSharing(finalWeight, levels);
      case LEAST_SLACK -> new LeastSlackSharing();
    };
  }

  private static Sparsity sparsity(Setting gradients) {
    Setting density = gradients.get("density");
    if (density.fraction() < 1e-9) {
      throw density.expected("a share from 0.000000001 to 1, or a percentage such as 5%");
    }
    return new Sparsity(density.fraction(), gradients.get("index-overhead").number(0, 64));
  }
}
