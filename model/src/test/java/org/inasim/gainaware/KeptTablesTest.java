package org.inasim.gainaware;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.inasim.api.AggregationTree;
import org.inasim.api.PlacedJob;
import org.inasim.api.PlacementView;
import org.inasim.api.TreePolicy;
import org.inasim.gainaware.BlockUsers.BlockUser;
import org.inasim.model.Scenarios;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.noise.SwitchFailures;
import org.inasim.model.placement.RandomPlacement;
import org.inasim.model.topology.Slots;
import org.junit.jupiter.api.Test;

/** What the gain-aware policies keep between rounds changes none of their choices. */
class KeptTablesTest {
  private static Scenarios crowded(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Scenarios scenario =
        new Scenarios()
            .seed(seed)
            .shape(List.of(2 + random.nextInt(2), 3, 6), List.of(1, 2, 2))
            .slots(seed % 4 == 0 ? Slots.UNLIMITED : 1 + random.nextInt(2), 1 + random.nextInt(3))
            .placement(random.nextBoolean() ? RandomPlacement::new : Scenarios.GAIN_AWARE_PLACEMENT)
            .sharing(Scenarios.GAIN_AWARE_SHARING)
            .treeChange(random.nextInt(3) == 0 ? 100 : 0);
    for (int job = 0; job < 60; job++) {
      long ready = 700L * random.nextInt(8);
      scenario.job(
          Scenarios.profile(
              "model", ready + 10 + 3000L * random.nextInt(2), ready, 300 + job % 5 * 300),
          1 + random.nextInt(4),
          1 + random.nextInt(5));
    }
    return switch (seed % 7) {
      case 0 -> scenario.subnetTrees(6);
      case 1 -> scenario.noise(new SwitchFailures(List.of(), 200_000, 5000, 100, 1));
      case 2 -> scenario.treeChange(0).coordination(ProtocolName.JOB_LOCK, 0, 0);
      default -> scenario;
    };
  }

  /** Every job's root after every round. */
  private static List<List<Integer>> roots(int seed, Supplier<TreePolicy> factory) {
    List<List<Integer>> roots = new ArrayList<>();
    crowded(seed)
        .trees(
            random -> {
              TreePolicy policy = factory.get();
              return round -> {
                policy.assign(round);
                roots.add(
                    round.running().stream()
                        .map(job -> job.tree().map(AggregationTree::root).orElse(-1))
                        .toList());
              };
            })
        .run();
    return roots;
  }

  @Test
  void treesAreThoseThatFreshEstimatesGive() {
    for (int seed = 0; seed < 56; seed++) {
      assertThat(roots(seed, GainAwareTrees::new))
          .as("seed %d", seed)
          .isEqualTo(roots(seed, PlainTrees::new));
    }
  }

  @Test
  void aBlocksUsersAreTheRunningJobsThatGainAndNeedItsSwitch() {
    for (int seed = 3; seed < 7; seed++) {
      BlockUsers users = new BlockUsers(new BenefitCache());
      crowded(seed)
          .placement(
              random ->
                  (job, cluster) -> {
                    users.update(cluster);
                    check(users, cluster);
                    return new RandomPlacement(random).place(job, cluster);
                  })
          .run();
    }
  }

  private static void check(BlockUsers users, PlacementView cluster) {
    for (int level = 1; level <= cluster.topology().height(); level++) {
      for (int block = 0; block < cluster.topology().blocks(level); block++) {
        List<BlockUser> expected = new ArrayList<>();
        int size = cluster.topology().blockSize(level);
        for (PlacedJob job : cluster.running()) {
          Benefit benefit = Benefit.of(job.timing());
          int height = cluster.trees(job.hosts()).get(0).height();
          List<Integer> blocks = Arrays.stream(job.hosts()).mapToObj(host -> host / size).toList();
          if (benefit.gains() && height >= level && blocks.contains(block)) {
            expected.add(new BlockUser(job.number(), benefit, height));
          }
        }
        assertThat(users.in(level, block)).isEqualTo(expected);
      }
    }
  }
}
