package org.inasim.gainaware;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.inasim.api.AggregationTree;
import org.inasim.api.PlacedJob;
import org.inasim.api.TreePolicy;
import org.inasim.api.TreeRound;

/** The rules of {@link GainAwareTrees}, with every tree's cost worked out anew at every review. */
final class PlainTrees implements TreePolicy {
  private final Map<Integer, Set<Integer>> blocked = new HashMap<>();
  private final Map<Integer, PlacedJob> running = new HashMap<>();
  private final Map<Integer, Integer> reviews = new HashMap<>();
  private final Map<Integer, Integer> roots = new HashMap<>();
  private final BenefitCache benefits = new BenefitCache();
  private final NavigableSet<PlacedJob> queue =
      new TreeSet<>(
          Comparator.<PlacedJob>comparingDouble(job -> -benefits.of(job).gain())
              .thenComparingInt(PlacedJob::number));

  @Override
  public void assign(TreeRound round) {
    running.clear();
    reviews.clear();
    round.running().forEach(job -> running.put(job.number(), job));
    roots.forEach(
        (job, root) -> {
          if (!running.containsKey(job) || root != rootOf(running.get(job))) {
            enqueue(job);
            release(job);
          }
        });
    (round.switchesChanged() ? round.running() : round.newcomers())
        .forEach(job -> enqueue(job.number()));
    while (!queue.isEmpty()) {
      PlacedJob job = queue.pollFirst();
      if (!(round.pinsTrees() && job.tree().isPresent()) && benefits.of(job).gains()) {
        review(job, round);
      }
    }
    roots.clear();
    running.forEach((number, job) -> roots.put(number, rootOf(job)));
  }

  private static int rootOf(PlacedJob job) {
    return job.tree().map(AggregationTree::root).orElse(-1);
  }

  private void enqueue(int number) {
    PlacedJob job = running.get(number);
    if (job != null && !queue.contains(job) && reviews.merge(number, 1, Integer::sum) <= 3) {
      queue.add(job);
    }
  }

  private void release(int job) {
    blocked.getOrDefault(job, Set.of()).forEach(this::enqueue);
    blocked.remove(job);
  }

  private void review(PlacedJob job, TreeRound round) {
    double without = round.pinsTrees() ? Double.MIN_VALUE : 2 * benefits.of(job).gain();
    double current = job.tree().map(tree -> sum(rivals(job, tree, round))).orElse(without);
    List<? extends AggregationTree> trees = current == 0 ? List.of() : round.trees(job);
    Map<Integer, Integer> treesBlocked = new HashMap<>();
    AggregationTree best = null;
    Map<Integer, Double> bestRivals = Map.of(-1, Double.POSITIVE_INFINITY);
    for (int i = 0; i < trees.size() && sum(bestRivals) > 0; i++) {
      Map<Integer, Double> rivals = rivals(job, trees.get(i), round);
      rivals.keySet().forEach(rival -> treesBlocked.merge(rival, 1, Integer::sum));
      if (sum(rivals) < sum(bestRivals)) {
        best = trees.get(i);
        bestRivals = rivals;
      }
    }
    if (best == null) {
      return;
    }
    double least = sum(bestRivals);
    if (Math.min(least, without) < current * 0.999 || least == 0) {
      if (least < without) {
        round.assign(job, best);
        round.conflicts(job, best).forEach(rival -> enqueue(rival.number()));
      } else {
        round.unassign(job);
      }
      release(job.number());
    }
    if (job.tree().isEmpty()
        || bestRivals.keySet().stream().anyMatch(rival -> treesBlocked.get(rival) < trees.size())) {
      for (int rival : treesBlocked.keySet()) {
        blocked.computeIfAbsent(rival, unused -> new HashSet<>()).add(job.number());
      }
    }
  }

  private static double sum(Map<Integer, Double> costs) {
    return costs.values().stream().reduce(0.0, Double::sum);
  }

  private Map<Integer, Double> rivals(PlacedJob job, AggregationTree tree, TreeRound round) {
    Map<Integer, Double> costs = new LinkedHashMap<>();
    Benefit own = benefits.of(job);
    for (int i = 0; i < tree.resourceCount(); i++) {
      int slots = round.topology().slotsOf(tree.resource(i));
      List<? extends PlacedJob> others =
          round.claimants(tree.resource(i)).stream().filter(it -> !it.equals(job)).toList();
      double dutyCycles = others.stream().mapToDouble(it -> benefits.of(it).dutyCycle()).sum();
      for (int j = 0; others.size() >= slots && j < others.size(); j++) {
        Benefit its = benefits.of(others.get(j));
        double cost =
            ConflictCosts.blockingProbability(dutyCycles, slots) * own.conflictCost(its)
                + (round.sharingTakesMessages() ? 0.25 : 0) * (own.gain() + its.gain());
        costs.merge(others.get(j).number(), cost, Math::max);
      }
    }
    return costs;
  }
}
