package org.inasim.model.trials;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepTiming;

/**
 * Whether a trial on one slot, where aggregating is never slower, can still beat a score. It can if
 * {@code saved - score * possible} can end above 0. A job saves only by holding the slot, so the
 * most that this can be is a fractional knapsack, filled with the time that is left.
 */
final class ScoreBound {
  /** Some saving that a job can make: its slot time, and its worth for each nanosecond of that. */
  private record Item(double slotTime, double worth) {}

  private final double score;
  private final long limit;
  private final List<Item> items = new ArrayList<>();
  private double surplus;
  private double possible;

  private ScoreBound(double score, long limit) {
    this.score = score;
    this.limit = limit;
  }

  static boolean applies(double score, List<TrialJob> jobs) {
    return score > 0 && score <= 1 && jobs.stream().allMatch(job -> job.holdsNothingUp);
  }

  /** Takes clocks that have passed all the all-reduces that start by {@code now}. */
  static boolean canBeat(
      double score, List<TrialJob> jobs, StepClock[] clocks, long now, long limit) {
    ScoreBound bound = new ScoreBound(score, limit);
    for (int job = 0; job < clocks.length; job++) {
      bound.add(clocks[job], jobs.get(job).savingPerSlotTime);
    }
    return bound.fill((double) (limit - now)) > -1e-9 * bound.possible;
  }

  private void add(StepClock clock, double savingPerSlotTime) {
    StepTiming timing = clock.timing();
    long never = timing.neverStep();
    double perStep = (double) (never - timing.alwaysStep());
    double weight = timing.hosts();

    // What it has saved already, if only its current step ends by the limit.
    double saved = (clock.step() + 1.0) * never - clock.latestStepEnd();
    long stepsAhead = Math.max(0, limit - clock.stepStart()) / timing.alwaysStep();
    double most = (double) clock.step() * never - clock.stepStart() + stepsAhead * perStep;

    // Each step that it completes adds to what is possible. Saving more than this completes more.
    long fewestSteps = limit / never;
    double spare = (fewestSteps + 1.0) * never - limit;
    double lateWorth = 1 - score * perStep / never;
    possible += weight * perStep * fewestSteps;
    surplus +=
        weight
            * (Math.min(saved, spare)
                + lateWorth * Math.max(0, saved - spare)
                - score * perStep * fewestSteps);
    offer(Math.min(spare, most) - saved, weight, savingPerSlotTime);
    offer(most - Math.max(spare, saved), weight * lateWorth, savingPerSlotTime);
  }

  private void offer(double saving, double worth, double savingPerSlotTime) {
    if (saving > 0 && savingPerSlotTime == Double.POSITIVE_INFINITY) {
      surplus += saving * worth;
    } else if (saving > 0 && savingPerSlotTime > 0) {
      items.add(new Item(saving / savingPerSlotTime, worth * savingPerSlotTime));
    }
  }

  private double fill(double slotTime) {
    items.sort(Comparator.comparingDouble(item -> -item.worth));
    double left = slotTime;
    for (Item item : items) {
      double taken = Math.min(left, item.slotTime);
      surplus += taken * item.worth;
      left -= taken;
    }
    return surplus;
  }
}
