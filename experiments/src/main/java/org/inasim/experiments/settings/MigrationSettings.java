package org.inasim.experiments.settings;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.inasim.api.MigrationPolicy;
import org.inasim.model.Migration;
import org.inasim.model.MoveRules;
import org.inasim.model.PodPrices;
import org.inasim.model.migration.Cheapest;
import org.inasim.model.migration.Defragment;
import org.inasim.model.migration.RackLimit;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.FatTree;

/** Reads the {@code migration} block, and the prices of hosts. */
final class MigrationSettings {
  static final String LONGEST = "1000000 s";

  private enum Between {
    WAIT,
    REPEAT
  }

  private MigrationSettings() {}

  static PolicyRegistry<MigrationPolicy.Factory> builtIn() {
    return PolicyRegistry.<MigrationPolicy.Factory>empty()
        .with("none", "no job moves", block -> Migration.NO_POLICY)
        .with(
            "defragment",
            "gather a scattered job, and move smaller ones out of its way",
            block -> random -> new Defragment())
        .with(
            "rack-limit",
            "keep the jobs that cross each rack's uplinks to a limit",
            MigrationSettings::rackLimit)
        .with(
            "cheapest",
            "move a job to a cheaper pod when that saves money",
            block -> random -> new Cheapest());
  }

  private static MigrationPolicy.Factory rackLimit(Setting block) {
    int limit =
        (int) block.get("rack-limit").get("jobs").countOr("auto", RackLimit.UPLINKS, 0, 1_000_000);
    return random -> new RackLimit(limit);
  }

  static Migration read(
      Setting root,
      PolicyRegistry<MigrationPolicy.Factory> known,
      Cluster cluster,
      Consumer<String> notes) {
    Setting block = root.get("migration");
    String name = PolicyRegistry.nameIn(block);
    PodPrices prices = prices(root.get("cluster").get("pod-prices"), cluster.fatTree());
    if (name.equals("cheapest") && prices.byPod().stream().distinct().count() < 2) {
      notes.accept(
          block.get("policy").where()
              + " = cheapest has no effect unless cluster.pod-prices differ.");
    }
    boolean autoLimit = name.equals("rack-limit") && block.get("rack-limit").get("jobs").is("auto");
    Integer limit = autoLimit && cluster.height() > 1 ? RackLimit.autoLimit(cluster) : null;
    return new Migration(name, known.read(block), rules(block), prices, limit);
  }

  private static MoveRules rules(Setting block) {
    Setting checkpoint = block.get("checkpoint");
    Setting size = checkpoint.get("size");
    Setting rate = checkpoint.get("rate");
    return new MoveRules(
        block.get("pause").duration(LONGEST),
        size.is("auto") ? OptionalLong.empty() : OptionalLong.of(size.bytes()),
        checkpoint.get("gradient-multiple").number(0, 1e6),
        rate.isUnlimited() ? Double.POSITIVE_INFINITY : rate.rate(),
        checkpoint.get("every").count(1, 1_000_000_000_000L),
        checkpoint.get("between").choice(Between.class) == Between.WAIT);
  }

  private static PodPrices prices(Setting list, FatTree fatTree) {
    List<Double> prices = list.listOrNone().stream().map(price -> price.number(0, 1e12)).toList();
    int level = PodPrices.podLevel(fatTree);
    if (!prices.isEmpty() && prices.size() != fatTree.blocks(level)) {
      throw list.error(
          "expected a price for each pod, but found "
              + prices.size()
              + ", and the cluster has "
              + fatTree.blocks(level)
              + " of "
              + fatTree.blockSize(level)
              + " hosts");
    }
    return new PodPrices(prices);
  }
}
