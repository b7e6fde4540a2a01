package org.inasim.model.migration;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.inasim.api.MigrationPolicy;
import org.inasim.api.MigrationRound;
import org.inasim.api.Topology;
import org.inasim.model.MoveRules;
import org.inasim.model.Scenarios;
import org.inasim.model.network.shared.Fabrics;
import org.inasim.model.placement.RandomPlacement;
import org.junit.jupiter.api.Test;

class DefragmentTest {
  @Test
  void makesTheMovesThatAFreshSearchOfAllHostsFinds() {
    int evictions = 0;
    for (int seed = 0; seed < 16; seed++) {
      PlainDefragment plain = new PlainDefragment();
      assertThat(destinations(seed, new Defragment()))
          .as("seed %d", seed)
          .isEqualTo(destinations(seed, plain));
      evictions += plain.evictions;
    }
    assertThat(evictions).isGreaterThan(10);
  }

  /** The moves that are under way after each round. */
  private static List<String> destinations(int seed, MigrationPolicy policy) {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> moves = new ArrayList<>();
    Scenarios scenario =
        new Scenarios()
            .seed(seed)
            .shape(List.of(4, 3, 4), List.of(1, 1 + seed % 2, 2))
            .absent(random.nextInt(48))
            .network(Fabrics.draw(random).build())
            .placement(seed % 3 == 0 ? RandomPlacement::new : Scenarios.FIRST_FIT)
            .sharing(seed % 4 == 0 ? Scenarios.GREEDY : Scenarios.NEVER)
            .migration(
                stream ->
                    round -> {
                      policy.migrate(round);
                      round
                          .underWay()
                          .forEach(
                              (job, to) ->
                                  moves.add(round.now() + " " + job + Arrays.toString(to)));
                    },
                MoveRules.pausing(100));
    for (int job = 0; job < 30; job++) {
      scenario.job(
          Scenarios.profile("model", 100, 0, 2000),
          2 + random.nextInt(6),
          2 + random.nextInt(12),
          2000L * job);
    }
    scenario.run();
    return moves;
  }

  /** Keeps nothing between rounds, looks at every host for every job, and weighs every move. */
  private static final class PlainDefragment implements MigrationPolicy {
    private static final Comparator<JobPlacement> LARGEST_FIRST =
        Comparator.comparingInt(job -> -job.hosts.length);

    int evictions;

    @Override
    public void migrate(MigrationRound round) {
      ClusterForecast forecast = new ClusterForecast(round);
      List<JobPlacement> movable =
          forecast.placements().stream()
              .filter(job -> Proposal.canRepay(round, forecast, job))
              .sorted(LARGEST_FIRST)
              .toList();
      for (JobPlacement job : movable) {
        if (Defragment.isScattered(round.topology(), job) && round.mayMove(job.job)) {
          IntUnaryOperator ownOrFree = Racks.ownOrFree(round, job);
          IntUnaryOperator evicting =
              host -> {
                JobPlacement other = forecast.on(host);
                return movable.contains(other) && other.hosts.length < job.hosts.length
                    ? job.hosts.length + other.hosts.length
                    : ownOrFree.applyAsInt(host);
              };
          int before = round.underWay().size();
          Proposal.orderBest(
              Stream.of(ownOrFree, evicting)
                  .flatMap(effort -> targets(round.topology(), job, effort))
                  .map(hosts -> new Proposal(round, forecast, moves(round, forecast, job, hosts))),
              Proposal::timeSaved);
          evictions += Math.max(0, round.underWay().size() - before - 1);
        }
      }
    }

    private static Stream<int[]> targets(
        Topology topology, JobPlacement job, IntUnaryOperator effort) {
      Comparator<int[]> compactness =
          Comparator.<int[]>comparingInt(hosts -> Racks.blocks(topology, 1, hosts).length)
              .thenComparingInt(hosts -> Racks.height(topology, hosts));
      Set<int[]> found =
          new TreeSet<>(
              compactness
                  .thenComparingInt(hosts -> Arrays.stream(hosts).map(effort).sum())
                  .thenComparing(Arrays::compare));
      for (int level = 1; level <= topology.height(); level++) {
        int size = topology.blockSize(level);
        for (int block = 0; block < topology.blocks(level); block++) {
          int inside = block;
          Racks.gather(
                  topology,
                  job.hosts.length,
                  host -> host / size == inside ? effort.applyAsInt(host) : Racks.UNAVAILABLE)
              .ifPresent(found::add);
        }
      }
      return found.stream().filter(hosts -> compactness.compare(hosts, job.hosts) < 0).limit(3);
    }

    private static Map<JobPlacement, int[]> moves(
        MigrationRound round, ClusterForecast forecast, JobPlacement job, int[] target) {
      List<JobPlacement> evicted =
          Arrays.stream(target)
              .mapToObj(forecast::on)
              .filter(other -> other != null && other != job)
              .distinct()
              .sorted(LARGEST_FIRST)
              .toList();
      Map<JobPlacement, int[]> moves = new LinkedHashMap<>(Map.of(job, target));
      for (JobPlacement other : evicted) {
        Set<Integer> taken = new HashSet<>();
        moves.values().forEach(hosts -> Arrays.stream(hosts).forEach(taken::add));
        IntUnaryOperator effort =
            host -> {
              JobPlacement there = forecast.on(host);
              if (taken.contains(host)) {
                return Racks.UNAVAILABLE;
              }
              return there != other && (there == job || evicted.contains(there))
                  ? Racks.FREE
                  : Racks.ownOrFree(round, other).applyAsInt(host);
            };
        moves.put(other, Racks.gather(round.topology(), other.hosts.length, effort).orElseThrow());
      }
      return moves;
    }
  }
}
