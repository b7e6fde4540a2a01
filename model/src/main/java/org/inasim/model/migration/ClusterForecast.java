package org.inasim.model.migration;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.inasim.api.MigrationRound;
import org.inasim.api.PlacedJob;
import org.inasim.api.SlotLimits;
import org.inasim.api.Topology;
import org.jspecify.annotations.Nullable;

/**
 * Where the jobs will be once the moves under way are over, and how long their steps should then
 * take.
 *
 * <p>While a job is in an all-reduce, each other job is taken to be in one too with a probability
 * equal to its duty cycle, or less if it will finish sooner. Those that are share a block's uplinks
 * and slots evenly. The job's most crowded block sets its pace, and the share of its all-reduces
 * that aggregate.
 */
final class ClusterForecast {
  private final MigrationRound round;
  private final Topology topology;
  private final NavigableMap<Integer, JobPlacement> byNumber = new TreeMap<>();
  private final @Nullable JobPlacement[] byHost;

  /** For each level and block, the jobs whose trees have a switch there. */
  private final List<Int2ObjectMap<List<JobPlacement>>> users = new ArrayList<>();

  /** Those of them that have hosts outside the block too. */
  private final List<Int2ObjectMap<List<JobPlacement>>> crossing = new ArrayList<>();

  ClusterForecast(MigrationRound round) {
    this.round = round;
    this.topology = round.topology();
    this.byHost = new JobPlacement[topology.blocks(0)];
    while (users.size() <= topology.height()) {
      users.add(new Int2ObjectOpenHashMap<>());
      crossing.add(new Int2ObjectOpenHashMap<>());
    }
    Map<PlacedJob, int[]> moving = round.underWay();
    moving.forEach(
        (job, hosts) -> add(new JobPlacement(round, job, hosts, round.timing(job, hosts))));
    for (PlacedJob job : round.running()) {
      if (!moving.containsKey(job)) {
        add(new JobPlacement(round, job, job.hosts(), job.timing()));
      }
    }
  }

  private void add(JobPlacement placement) {
    byNumber.put(placement.job.number(), placement);
    occupy(placement.hosts, placement);
    forListsOf(placement, list -> list.add(placement));
  }

  private void remove(JobPlacement placement) {
    occupy(placement.hosts, null);
    forListsOf(placement, list -> list.remove(placement));
  }

  private void occupy(int[] hosts, @Nullable JobPlacement placement) {
    for (int host : hosts) {
      byHost[host] = placement;
    }
  }

  void replace(List<JobPlacement> before, List<JobPlacement> after) {
    before.forEach(this::remove);
    after.forEach(this::add);
  }

  private void forListsOf(JobPlacement placement, Consumer<List<JobPlacement>> action) {
    for (int level = 1; level <= placement.height(); level++) {
      for (int block : placement.blocks(level)) {
        action.accept(users(level, block));
        if (level < placement.height()) {
          action.accept(crossing(level, block));
        }
      }
    }
  }

  private List<JobPlacement> users(int level, int block) {
    return users.get(level).computeIfAbsent(block, (int missing) -> new ArrayList<>());
  }

  /** All jobs, in number order. */
  List<JobPlacement> placements() {
    return List.copyOf(byNumber.values());
  }

  @Nullable JobPlacement on(int host) {
    return byHost[host];
  }

  /**
   * The jobs that have hosts both in a block and outside it. The list changes with the forecast.
   */
  List<JobPlacement> crossing(int level, int block) {
    return crossing.get(level).computeIfAbsent(block, (int missing) -> new ArrayList<>());
  }

  /** The jobs that one could compete with. */
  Stream<JobPlacement> neighbours(JobPlacement placement) {
    List<JobPlacement> all = new ArrayList<>();
    forListsOf(placement, all::addAll);
    return all.stream();
  }

  /** Whether a job may affect another's step, or the other way round. */
  boolean mayCompete(JobPlacement placement) {
    for (int level = 1; round.sharesLinks() && level < placement.height(); level++) {
      for (int block : placement.blocks(level)) {
        if (crossing(level, block).size() > uplinkCapacity(topology, level)) {
          return true;
        }
      }
    }
    return round.aggregates();
  }

  /** How many jobs can cross a block's uplinks, each at the full rate of a host. */
  static int uplinkCapacity(Topology topology, int level) {
    return Math.max(1, topology.copies(level + 1) / topology.copies(1));
  }

  /** A job's expected step. */
  double step(JobPlacement placement) {
    double slowdown = 1;
    double aggregated = round.aggregates() ? 1 : 0;
    SlotLimits slots = topology.slots();
    for (int level = 1; level <= placement.height(); level++) {
      for (int block : placement.blocks(level)) {
        if (aggregated > 0) {
          aggregated =
              Math.min(
                  aggregated,
                  share(
                      placement,
                      users(level, block),
                      (double) slots.perSwitch() * topology.copies(level)));
        }
        if (level < placement.height()) {
          List<JobPlacement> crossing = crossing(level, block);
          if (aggregated > 0) {
            aggregated =
                Math.min(
                    aggregated,
                    share(
                        placement,
                        crossing,
                        (double) slots.perLink() * topology.copies(level + 1)));
          }
          if (round.sharesLinks()) {
            slowdown =
                Math.max(
                    slowdown,
                    expected(placement, crossing, uplinkCapacity(topology, level), load -> load));
          }
        }
      }
    }
    return aggregated * JobPlacement.step(placement.timing, true, slowdown)
        + (1 - aggregated) * JobPlacement.step(placement.timing, false, slowdown);
  }

  private static double share(JobPlacement placement, List<JobPlacement> all, double slots) {
    return expected(placement, all, slots, load -> 1 / load);
  }

  /**
   * The mean of a function of the load: the jobs that are active at once over the capacity, or at
   * least 1.
   */
  private static double expected(
      JobPlacement placement, List<JobPlacement> all, double capacity, DoubleUnaryOperator ofLoad) {
    if (all.size() <= capacity) {
      return 1;
    }
    double[] chanceOfOthers = new double[all.size()];
    chanceOfOthers[0] = 1;
    for (JobPlacement other : all) {
      if (other != placement) {
        double active =
            other.dutyCycle
                * (other.timeLeft >= placement.timeLeft ? 1 : other.timeLeft / placement.timeLeft);
        for (int count = all.size() - 1; count >= 0; count--) {
          chanceOfOthers[count] =
              chanceOfOthers[count] * (1 - active)
                  + (count == 0 ? 0 : chanceOfOthers[count - 1] * active);
        }
      }
    }
    double mean = 0;
    for (int others = 0; others < all.size(); others++) {
      mean += chanceOfOthers[others] * ofLoad.applyAsDouble(Math.max(1, (others + 1) / capacity));
    }
    return mean;
  }
}
