package org.inasim.model.migration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.inasim.api.MigrationRound;
import org.inasim.api.MoveCost;
import org.inasim.api.PlacedJob;

/**
 * A move that a policy considers, with what it is expected to do to all the jobs that it concerns.
 */
final class Proposal {
  /** A relative margin, so that rounding error can't make a move without gain look worthwhile. */
  private static final double ROUNDING = 1e-12;

  /**
   * What the move does to one job.
   *
   * @param steps those that it runs after the move
   * @param lostNanos its pause and the steps that it repeats
   * @param reservedNanos how long it holds hosts that it can't use yet
   */
  private record Effect(
      JobPlacement before,
      JobPlacement after,
      double steps,
      double stepBefore,
      double stepAfter,
      double lostNanos,
      double reservedNanos) {}

  private final MigrationRound round;
  private final ClusterForecast forecast;
  private final List<JobPlacement> before;
  private final List<JobPlacement> after = new ArrayList<>();
  private final Map<PlacedJob, int[]> destinations = new LinkedHashMap<>();
  private final List<Effect> effects = new ArrayList<>();

  /** Whether each of the moving jobs has longer to run after the move than the move costs it. */
  private boolean worthwhile = true;

  /** Takes jobs that may move, each with its new hosts in order. */
  Proposal(MigrationRound round, ClusterForecast forecast, Map<JobPlacement, int[]> moves) {
    this.round = round;
    this.forecast = forecast;
    this.before = List.copyOf(moves.keySet());
    moves.forEach(
        (placement, hosts) -> {
          destinations.put(placement.job, hosts);
          after.add(
              new JobPlacement(round, placement.job, hosts, round.timing(placement.job, hosts)));
        });
    List<JobPlacement> others =
        Stream.concat(before.stream(), after.stream())
            .flatMap(forecast::neighbours)
            .distinct()
            .filter(other -> !moves.containsKey(other))
            .toList();
    double[] stepsBefore = steps(before, others);
    forecast.replace(before, after);
    double[] stepsAfter = steps(after, others);
    forecast.replace(after, before);

    double delay = 0;
    for (int i = 0; i < before.size(); i++) {
      JobPlacement mover = before.get(i);
      MoveCost cost = round.cost(mover.job, destinations.keySet());
      delay = (double) (cost.resume() - round.now());
      double steps =
          Math.min((double) cost.stepsLeft(), mover.stepsLeft + (double) cost.repeatedSteps());
      double lost =
          (double) (cost.resume() - cost.stop()) + (double) cost.repeatedSteps() * stepsBefore[i];
      worthwhile &= (steps - (double) cost.repeatedSteps()) * stepsBefore[i] > lost;
      effects.add(
          new Effect(mover, after.get(i), steps, stepsBefore[i], stepsAfter[i], lost, delay));
    }
    for (int i = before.size(); i < stepsBefore.length; i++) {
      JobPlacement other = others.get(i - before.size());
      double steps = Math.max(0, other.stepsLeft - delay / stepsBefore[i]);
      effects.add(new Effect(other, other, steps, stepsBefore[i], stepsAfter[i], 0, 0));
    }
  }

  /**
   * The proposal of a move, unless it plainly saves no time: its jobs neither slow nor are slowed
   * by others, and would be no faster on their new hosts.
   */
  static Optional<Proposal> unlessUseless(
      MigrationRound round, ClusterForecast forecast, Map<JobPlacement, int[]> moves) {
    for (Map.Entry<JobPlacement, int[]> move : moves.entrySet()) {
      JobPlacement mover = move.getKey();
      if (forecast.mayCompete(mover)
          || JobPlacement.step(round.timing(mover.job, move.getValue()), false, 1)
              < JobPlacement.step(mover.timing, false, 1)) {
        return Optional.of(new Proposal(round, forecast, moves));
      }
    }
    // Trying a move puts its jobs last in their blocks, which decides how later forecasts round.
    List<JobPlacement> movers = List.copyOf(moves.keySet());
    forecast.replace(movers, movers);
    return Optional.empty();
  }

  /** A quick test that a job passes if any move of it can be worthwhile. */
  static boolean canRepay(MigrationRound round, ClusterForecast forecast, JobPlacement placement) {
    if (!round.mayMove(placement.job)) {
      return false;
    }
    MoveCost cost = round.cost(placement.job, List.of());
    return placement.stepsLeft * forecast.step(placement) > (double) (cost.resume() - cost.stop());
  }

  private double[] steps(List<JobPlacement> movers, List<JobPlacement> others) {
    return Stream.concat(movers.stream(), others.stream()).mapToDouble(forecast::step).toArray();
  }

  /**
   * By how much the jobs' total JCT should fall, with the move's cost counted. Above 0, it pays.
   */
  double timeSaved() {
    return worthwhile ? saved(placement -> 1, effect -> 0) : 0;
  }

  /** By how much the jobs' total cost should fall, in prices times nanoseconds. */
  double moneySaved() {
    return saved(
        placement -> price(Arrays.stream(placement.hosts)),
        effect -> price(Arrays.stream(effect.after.hosts).filter(host -> round.free(0, host) > 0)));
  }

  private double price(IntStream hosts) {
    return hosts.mapToDouble(round::price).sum();
  }

  private double saved(ToDoubleFunction<JobPlacement> rate, ToDoubleFunction<Effect> reservedRate) {
    double saved = 0;
    for (Effect effect : effects) {
      double old = rate.applyAsDouble(effect.before);
      saved +=
          effect.steps
                  * (effect.stepBefore * old * (1 - ROUNDING)
                      - effect.stepAfter * rate.applyAsDouble(effect.after))
              - effect.lostNanos * old
              - effect.reservedNanos * reservedRate.applyAsDouble(effect);
    }
    return saved;
  }

  void order() {
    round.move(destinations);
    forecast.replace(before, after);
  }

  /** Orders the proposal that saves most, if any saves anything, and returns whether one does. */
  static boolean orderBest(Stream<Proposal> proposals, ToDoubleFunction<Proposal> saving) {
    Optional<Proposal> best =
        proposals
            .filter(proposal -> saving.applyAsDouble(proposal) > 0)
            .max(Comparator.comparingDouble(saving));
    best.ifPresent(Proposal::order);
    return best.isPresent();
  }
}
