package org.inasim.model.trials;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.inasim.api.Decision;
import org.inasim.model.Scenarios;
import org.inasim.model.network.StepTiming;
import org.inasim.model.topology.Slots;
import org.inasim.model.trials.BestSchedule.JobToSchedule;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.Profile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BestScheduleTest {
  private static final int PLENTY = 1_000_000;

  private static List<JobToSchedule> toSchedule(Scenarios scenario) {
    List<JobToSchedule> jobs = new ArrayList<>();
    for (JobSpec job : scenario.build().workload()) {
      jobs.add(
          new JobToSchedule(
              new StepTiming((Profile) job.model(), job.hosts(), Scenarios.TWO_NANOS_A_BYTE),
              job.steps(),
              job.arrivalNanos()));
    }
    return jobs;
  }

  private static long weightedJct(Scenarios scenario) {
    return scenario.run().jobs().stream()
        .mapToLong(job -> job.jctNanos() * job.spec().hosts())
        .sum();
  }

  /**
   * Job 0 takes 100 ns with the slot, or 200. Job 1 starts at 10, and takes 10 ns with it, or 20.
   * On 2 and 3 hosts, that is 2 * 100 + 3 * 30 = 290 if job 0 has the slot, and 2 * 200 + 3 * 20 =
   * 460 if job 1 has. With 30 hosts for job 1, it is 200 + 900 against 400 + 600. Two slots give
   * each its own.
   */
  @ParameterizedTest
  @CsvSource({"3, 1, 290", "30, 1, 1000", "3, 2, 260"})
  void findsTheScheduleThatWasWorkedOutByHand(int hosts, int slots, long best) {
    Scenarios scenario =
        new Scenarios()
            .job(Scenarios.profile("long", 1, 0, 100), 2, 1)
            .job(Scenarios.profile("short", 1, 10, 10), hosts, 1);

    assertThat(BestSchedule.weightedJct(toSchedule(scenario), slots, PLENTY)).hasValue(best);
  }

  /** Times are a few nanoseconds each, so that events often fall on one instant. */
  @Test
  void equalsTheBestOfAllDecisionsThatTheSimulatorCanBeGiven() {
    SplittableRandom random = new SplittableRandom(1);
    for (int draw = 0; draw < 40; draw++) {
      int slots = 1 + draw % 4 / 3;
      Scenarios scenario = new Scenarios().oneSwitch(12).slots(slots, Slots.UNLIMITED);
      int[] first = {0, 4, 6, 8};
      for (int job = 0; job < 3; job++) {
        scenario.job(
            Scenarios.profile("m" + job, 1 + random.nextInt(9), random.longs(4, 0, 6).toArray()),
            2 + random.nextInt(3),
            job == 0 ? 2 : 1,
            job * (draw % 3L));
      }
      long best = Long.MAX_VALUE;
      for (int choice = 0; choice < 1 << first[3]; choice++) {
        int bits = choice;
        scenario.sharing(
            (limits, unused) -> {
              int[] asked = {0};
              return (now, asker, peers) ->
                  ((bits >> (first[asker.job()] + asked[0]++)) & 1) == 1
                      ? Decision.AGGREGATE
                      : Decision.GIVE_WAY;
            });
        best = Math.min(best, weightedJct(scenario));
      }

      assertThat(BestSchedule.weightedJct(toSchedule(scenario), slots, PLENTY))
          .as("draw %d", draw)
          .hasValue(best);
    }
  }

  @Test
  void aLoneJobNeedsOneStateForEachAllReduce() {
    Profile growing = Scenarios.profile("growing", 1, 0, 1, 0, 2, 0, 3, 0, 4);
    assertThat(BestSchedule.weightedJct(toSchedule(new Scenarios().job(growing, 2, 1)), 1, 4))
        .hasValue(2 * (1 + 2 + 3 + 4));
  }

  @Test
  void givesNoAnswerWhereItHasNotLookedEverywhere() {
    Profile model = Scenarios.builtIn("bert-base-4", 2);

    assertThat(
            BestSchedule.weightedJct(
                toSchedule(new Scenarios().job(model, 2, 2).job(model, 2, 2)), 1, 10))
        .isEmpty();
    assertThat(
            BestSchedule.weightedJct(
                toSchedule(new Scenarios().job(model, 2, JobSpec.ENDLESS)), 1, PLENTY))
        .isEmpty();
  }
}
