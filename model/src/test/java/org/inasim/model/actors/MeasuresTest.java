package org.inasim.model.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.inasim.model.Recording;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.Scenarios;
import org.inasim.model.coordination.Coordination;
import org.inasim.model.coordination.Delays;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.coordination.Timeouts;
import org.inasim.model.ideal.IdealSimulation;
import org.inasim.model.ideal.ReferenceRun;
import org.inasim.model.metrics.AllReduceRecord;
import org.inasim.model.metrics.JobResult;
import org.inasim.model.metrics.Measurements;
import org.inasim.model.metrics.Observer;
import org.inasim.model.metrics.ReferenceTimes;
import org.inasim.model.metrics.ResultKey;
import org.inasim.model.metrics.Scale;
import org.inasim.model.metrics.Summary;
import org.inasim.model.network.LinkLoads;
import org.inasim.model.network.shared.Fabrics;
import org.inasim.model.noise.Outages;
import org.inasim.model.noise.SwitchFailures;
import org.inasim.model.scheduler.Scheduler;
import org.inasim.model.topology.Cluster;
import org.inasim.model.trials.IdealTrials;
import org.inasim.model.trials.TrialCache;
import org.inasim.model.workload.Profile;
import org.junit.jupiter.api.Test;

/**
 * Holds the derived figures of random scenarios to their ranges, and to plain ways of finding them.
 */
class MeasuresTest {
  private static final int SCENARIOS = Integer.getInteger("inasim.measure.cases", 600);
  private static final List<String> PARTS =
      List.of(
          "jct_always_ns",
          "missed_aggregation_ns",
          "contention_ns",
          "coordination_delay_ns",
          "disruption_ns");

  private static Scenarios draw(int seed) {
    ProtocolName protocol = List.of(ProtocolName.values()).get(seed % ProtocolName.values().length);
    Scenarios scenario = MovingScenarios.withEverything(seed, protocol);
    Coordination drawn = scenario.build().coordination();
    return scenario.coordination(
        new Coordination(protocol, drawn.delays(), drawn.timeouts(), Map.of(), true));
  }

  private static long whole(Map<String, ?> results, String key) {
    return ((Number) results.get(key)).longValue();
  }

  @Test
  void theAccountAddsUpAndEveryResultIsInItsRange() {
    Map<String, Integer> reached = new TreeMap<>();
    for (int seed = 0; seed < SCENARIOS; seed++) {
      Recording run = draw(seed).run();
      List<Map<String, ?>> all = new ArrayList<>(run.rows());
      all.add(run.summary().values());
      for (Map<String, ?> results : all) {
        assertThat(PARTS.stream().mapToLong(part -> whole(results, part)).sum())
            .as("seed %d", seed)
            .isEqualTo(whole(results, "jct_ns"));
        assertThat(whole(results, "coordination_delay_ns"))
            .as("seed %d", seed)
            .isLessThanOrEqualTo(whole(results, "wait_ns"));
        // Disruption is the remainder, so this shows that the replay misses nothing.
        if (whole(results, "redone_all_reduces") + whole(results, "moves") == 0) {
          assertThat(whole(results, "disruption_ns")).as("seed %d", seed).isZero();
        }
        assertInRange(seed, results);
      }
      PARTS.forEach(
          part -> reached.merge(part, run.summary().whole(part) == 0 ? 0 : 1, Integer::sum));
      OptionalDouble possible = run.summary().number(ResultKey.POSSIBLE_JCT_SAVING);
      assertThat(run.summary().number(ResultKey.JCT_SAVING).orElse(0))
          .as("seed %d", seed)
          .isLessThanOrEqualTo(possible.orElse(1));
    }
    reached.forEach(
        (part, runs) -> assertThat(runs).as("runs with %s", part).isGreaterThan(SCENARIOS / 20));
  }

  private static void assertInRange(int seed, Map<String, ?> results) {
    results.forEach(
        (key, value) -> {
          Scale scale = ResultKey.named(key).orElseThrow().scale();
          if (value instanceof Number number
              && !(number.doubleValue() >= scale.least() && number.doubleValue() <= scale.most())) {
            throw new AssertionError("seed " + seed + ": " + key + " is " + value);
          }
        });
  }

  /**
   * A step computes for 100 ns, and an all-reduce then takes 200 ns, or 100 if it aggregates. Job 0
   * takes the slot, and job 1 is denied. Each waits for three legs of 2 + 2 ns.
   */
  @Test
  void theAccountOfAWorkedExample() {
    Profile profile = Scenarios.profile("a", 100, 100, 100);
    Recording run =
        new Scenarios()
            .oneSwitch(4)
            .job(profile, 2, 1)
            .job(profile, 2, 1)
            .coordination(ProtocolName.SWITCH_LOCK, 1, 1)
            .run();

    assertThat(run.column("jct_always_ns")).containsExactly(200L, 200L);
    assertThat(run.column("missed_aggregation_ns")).containsExactly(0L, 100L);
    assertThat(run.column("coordination_delay_ns")).containsExactly(12L, 12L);
    assertThat(run.column("jct_ns")).containsExactly(212L, 312L);
  }

  @Test
  void aWaitThatComputeHidesCostsNothing() {
    Profile profile = Scenarios.profile("a", 1000, 100, 100);
    Summary summary =
        new Scenarios()
            .oneSwitch(4)
            .job(profile, 2, 1)
            .job(profile, 2, 1)
            .coordination(ProtocolName.SWITCH_LOCK, 1, 1)
            .run()
            .summary();

    assertThat(summary.whole("wait_ns")).isEqualTo(24);
    assertThat(summary.whole("coordination_delay_ns")).isZero();
  }

  /** The same scenario without a limit shows what was under way at the stop. */
  @Test
  void sharesCountJustWhatHappenedBetweenTheWarmUpAndTheStop() {
    int overlaps = 0;
    for (int seed = 0; seed < SCENARIOS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Scenarios builder =
          ContendedScenarios.draw(
              random, seed % 2 == 0 ? ProtocolName.IDEAL : ProtocolName.CONSENSUS);
      Cluster cluster = builder.cluster();
      Recording whole = builder.watch();
      int stop = 1 + random.nextInt((int) whole.summary().whole("makespan_ns") - 1);
      int from = random.nextInt(stop);
      Summary cut = builder.warmUp(from).timeLimit(stop).run().summary();

      Map<Integer, BitSet> busy = new TreeMap<>();
      long aggregating = 0;
      for (AllReduceRecord record : whole.allReduces()) {
        int start = (int) Math.max(from, record.start());
        int end = (int) Math.min(stop, record.end());
        if (record.tree() != null && start < end) {
          aggregating += end - start;
          for (int node : record.tree().switchNodes()) {
            busy.computeIfAbsent(node, key -> new BitSet()).set(start, end);
          }
        }
      }
      long running = 0;
      long hostNanos = 0;
      for (JobResult job : whole.jobs()) {
        long nanos = Math.max(0, Math.min(stop, job.until()) - Math.max(from, job.start()));
        running += nanos;
        hostNanos += nanos * job.spec().hosts();
      }
      double span = stop - from;
      double switchNanos = busy.values().stream().mapToInt(BitSet::cardinality).sum();

      assertThat(cut.number("switch_utilization"))
          .as("seed %d", seed)
          .hasValue(switchNanos / (span * cluster.switches()));
      assertThat(cut.number("host_utilization"))
          .as("seed %d", seed)
          .hasValue(hostNanos / (span * cluster.hosts()));
      assertThat(cut.number("aggregation_share").orElse(Double.NaN))
          .as("seed %d", seed)
          .isEqualTo((Double) ((double) aggregating / running));
      assertThat(cut.number("cost").orElseThrow())
          .as("seed %d", seed)
          .isCloseTo(hostNanos / 3600e9, withinPercentage(1e-9));
      overlaps += cut.number("jobs_per_switch").equals(cut.number("switch_utilization")) ? 0 : 1;
    }
    assertThat(overlaps).as("runs in which jobs overlap on a switch").isGreaterThan(SCENARIOS / 20);
  }

  @Test
  void theLoadsOfAWarmUpAndOfTheRestAddUpToThoseOfTheWholeRun() {
    for (int seed = 0; seed < SCENARIOS / 2; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Scenarios builder =
          ContendedScenarios.draw(
              random, seed % 2 == 0 ? ProtocolName.IDEAL : ProtocolName.CONSENSUS);
      builder.network(Fabrics.draw(random).build());
      if (seed % 3 == 0) {
        builder.noise(new SwitchFailures(List.of(), 3000, 1000, 100, 1));
      }
      Summary whole = builder.run().summary();
      int split = 1 + random.nextInt((int) whole.whole("makespan_ns") - 1);
      Summary rest = builder.warmUp(split).run().summary();
      Summary first = builder.warmUp(0).timeLimit(split).run().summary();

      assertThat(linkNanos(first) + linkNanos(rest))
          .as("seed %d", seed)
          .isCloseTo(linkNanos(whole), within(1e-4));
    }
  }

  private static double linkNanos(Summary run) {
    return run.linkLoads().stream().mapToDouble(LinkLoads.Level::meanLoad).sum()
        * (double) run.whole("measured_ns");
  }

  @Test
  void aReferenceRunWithoutAggregationRepeatsARunWithoutIt() {
    for (int seed = 0; seed < SCENARIOS / 2; seed++) {
      ScenarioSpec scenario =
          MovingScenarios.withEverything(seed, ProtocolName.IDEAL)
              .network(Fabrics.draw(new SplittableRandom(seed)).build())
              .sharing(Scenarios.NEVER)
              .build();
      Outages outages = new Outages(scenario.noise().failures(), scenario.seed());
      Scheduler scheduler =
          new Scheduler(scenario, new IdealTrials(scenario, new TrialCache()), outages);
      Measurements measured = new Measurements(scenario, Observer.NONE);
      new IdealSimulation(scenario, scheduler, outages, Observer.NONE, measured).run();
      scheduler.endSchedule();

      Summary summary =
          measured.summary(
              scheduler,
              ReferenceRun.withoutAggregation(scenario, scheduler.schedule()),
              ReferenceTimes.AS_RUN);

      assertThat(summary.whole("jct_never_ns"))
          .as("seed %d", seed)
          .isEqualTo(summary.whole("jct_ns"));
    }
  }

  /**
   * The slow run leaves jobs time to spare in the reference, which must not thin their neighbours.
   */
  @Test
  void theIdealTimeDoesNotShrinkAsCoordinationGetsDearer() {
    Profile profile = Scenarios.profile("a", 100, 100, 1000);
    // The long job's steps all meet the other's in the run, however slow that is.
    Scenarios scenario =
        new Scenarios()
            .oneSwitch(4)
            .job(profile, 2, 400)
            .job(profile, 2, 100)
            .job(profile, 2, 100)
            .job(profile, 2, 100)
            .job(profile, 2, 100);
    double ideal = (double) scenario.run().summary().whole("jct_ns");
    Coordination slow =
        new Coordination(
            ProtocolName.CONSENSUS, new Delays(0, 2000, 0, 0), Timeouts.AUTOMATIC, Map.of(), true);
    Summary summary = scenario.coordination(slow).run().summary();

    assertThat(summary.number("coordination_overhead").orElseThrow()).isGreaterThan(5);
    assertThat((double) summary.whole("jct_ideal_ns")).isCloseTo(ideal, withinPercentage(5));
  }

  @Test
  void aSkewOfTheStartIsNoPartOfTheJct() {
    Scenarios scenario =
        new Scenarios().job(Scenarios.profile("a", 100, 100, 100), 2, 5).startSkew(0.5);

    assertThat(scenario.run().column("jct_ns")).containsExactly(1000L);
    assertThat(scenario.run().jobs().get(0).start())
        .isBetween(1L, 5 * 300L / 2)
        .isNotEqualTo(scenario.seed(2).run().jobs().get(0).start());
  }
}
