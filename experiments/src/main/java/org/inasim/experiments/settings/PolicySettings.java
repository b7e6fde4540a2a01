package org.inasim.experiments.settings;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.inasim.api.MigrationPolicy;
import org.inasim.api.PlacementPolicy;
import org.inasim.api.QueuePolicy;
import org.inasim.api.SharingPolicy;
import org.inasim.api.TreePolicy;
import org.inasim.gainaware.GainAwarePlacement;
import org.inasim.gainaware.GainAwareSharing;
import org.inasim.gainaware.GainAwareTrees;
import org.inasim.model.NamedMeasure;
import org.inasim.model.Policies;
import org.inasim.model.coordination.NamedProtocol;
import org.inasim.model.placement.FirstFit;
import org.inasim.model.placement.MinaPlacement;
import org.inasim.model.placement.Pack;
import org.inasim.model.placement.RandomPlacement;
import org.inasim.model.sharing.GreedySharing;
import org.inasim.model.sharing.MinaSharing;
import org.inasim.model.sharing.NeverSharing;
import org.inasim.model.topology.Cluster;
import org.inasim.model.trees.FirstTree;
import org.inasim.model.trees.NoTrees;
import org.inasim.model.trees.RandomRoot;
import org.inasim.model.trees.mina.MinaConferenceTrees;
import org.inasim.model.trees.mina.MinaTrees;

/**
 * The policies, protocols and measures that a scenario can choose, and the reader of their blocks.
 */
public record PolicySettings(
    PolicyRegistry<QueuePolicy.Factory> queue,
    PolicyRegistry<PlacementPolicy.Factory> placement,
    PolicyRegistry<TreePolicy.Factory> trees,
    PolicyRegistry<SharingPolicy.Factory> sharing,
    PolicyRegistry<MigrationPolicy.Factory> migration,
    PolicyRegistry<NamedProtocol> protocols,
    PolicyRegistry<NamedMeasure> measures) {

  public static PolicySettings builtIn() {
    return new PolicySettings(
        QueueSettings.builtIn(),
        builtInPlacement(),
        builtInTrees(),
        builtInSharing(),
        MigrationSettings.builtIn(),
        CoordinationSettings.BUILT_IN,
        PolicyRegistry.chosenBy(PolicyRegistry.USE));
  }

  /** Each kind's policies, by the name of its block. */
  public Map<String, PolicyRegistry<?>> byKind() {
    Map<String, PolicyRegistry<?>> kinds = new LinkedHashMap<>();
    kinds.put("queue", queue);
    kinds.put("placement", placement);
    kinds.put("trees", trees);
    kinds.put("sharing", sharing);
    kinds.put("migration", migration);
    kinds.put("coordination", protocols);
    kinds.put("measures", measures);
    return kinds;
  }

  Policies read(Setting root, Cluster cluster, Consumer<String> notes) {
    return new Policies(
        new Policies.Names(
            PolicyRegistry.nameIn(root.get("placement")),
            PolicyRegistry.nameIn(root.get("trees")),
            PolicyRegistry.nameIn(root.get("sharing")),
            PolicyRegistry.nameIn(root.get("queue"))),
        placement.read(root.get("placement")),
        trees.read(root.get("trees")),
        sharing.read(root.get("sharing")),
        minaSharing(root.get("sharing")),
        queue.read(root.get("queue")),
        treeChoices(root),
        root.get("trees").get("change-cost").duration(MigrationSettings.LONGEST),
        MigrationSettings.read(root, migration, cluster, notes));
  }

  private int treeChoices(Setting root) {
    Setting choices = root.get("trees").get("choices");
    int count = (int) choices.count(1, 1024);
    NamedProtocol protocol = protocols.read(root.get("coordination"));
    if (count > 1 && protocol.pinsTrees()) {
      throw choices.error(
          "a job can't choose a tree for each all-reduce under coordination.protocol = "
              + protocol.key()
              + ", which locks one tree for life. Set this to 1, or use another protocol");
    }
    return count;
  }

  private static PolicyRegistry<PlacementPolicy.Factory> builtInPlacement() {
    return PolicyRegistry.<PlacementPolicy.Factory>empty()
        .with("first-fit", "the lowest-numbered free hosts", block -> random -> new FirstFit())
        .with("random", "free hosts, uniformly at random", block -> RandomPlacement::new)
        .with(
            "pack",
            "partly busy racks, so that empty ones stay whole",
            block -> random -> new Pack())
        .with("mina", "the hosts that leave the fewest fragments", PolicySettings::minaPlacement)
        .with(
            "gain-aware",
            "hosts that leave the job a tree without costly conflicts",
            block -> random -> new GainAwarePlacement());
  }

  private static PolicyRegistry<TreePolicy.Factory> builtInTrees() {
    return PolicyRegistry.<TreePolicy.Factory>empty()
        .with("none", "no job has a tree", block -> random -> new NoTrees())
        .with(
            "first-root",
            "the first tree, whatever it conflicts with",
            block -> random -> FirstTree.firstRoot())
        .with("random-root", "any of the job's trees", block -> random -> new RandomRoot())
        .with(
            "first-idle",
            "the first tree that is free at admission",
            block -> random -> FirstTree.firstIdle())
        .with(
            "first-unclaimed",
            "the first tree that conflicts with no other job's",
            block -> random -> FirstTree.firstUnclaimed())
        .with(
            "mina-conference",
            "an independent set of sampled trees",
            block -> minaTrees(block, MinaConferenceTrees::new))
        .with(
            "mina",
            "an independent set, then groups that gain by sharing",
            block -> minaTrees(block, (candidates, random) -> new MinaTrees(candidates)))
        .with(
            "gain-aware",
            "of all the job's trees, the one whose conflicts cost least",
            block -> random -> new GainAwareTrees());
  }

  private static PolicyRegistry<SharingPolicy.Factory> builtInSharing() {
    return PolicyRegistry.<SharingPolicy.Factory>empty()
        .with("never", "never aggregate", block -> (slots, random) -> new NeverSharing())
        .with(
            "greedy",
            "aggregate whenever possible",
            block -> (slots, random) -> new GreedySharing(slots))
        .with(
            "mina", "give way to a job that gains more from the time", PolicySettings::minaSharing)
        .with(
            "gain-aware",
            "look ahead, and give way only to jobs whose trees conflict",
            block -> (slots, random) -> new GainAwareSharing());
  }

  private static PlacementPolicy.Factory minaPlacement(Setting block) {
    double alpha = block.get("mina").get("alpha").number(0, 1e6);
    return random -> new MinaPlacement(alpha);
  }

  private static TreePolicy.Factory minaTrees(
      Setting block, BiFunction<Integer, RandomGenerator, TreePolicy> edition) {
    int candidates =
        (int) block.get("mina").get("candidates").countOr("all", Integer.MAX_VALUE, 1, 1_000_000);
    return random -> edition.apply(candidates, random);
  }

  private static SharingPolicy.Factory minaSharing(Setting block) {
    boolean weightByHosts = block.get("mina").get("weight-by-hosts").flag();
    return (slots, random) -> new MinaSharing(slots, weightByHosts);
  }
}
