package org.inasim.model.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.inasim.model.metrics.ResultKey.AGGREGATION_SHARE;
import static org.inasim.model.metrics.ResultKey.COST;
import static org.inasim.model.metrics.ResultKey.HOST_UTILIZATION;
import static org.inasim.model.metrics.ResultKey.LEVEL_0_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.MAKESPAN_NS;
import static org.inasim.model.metrics.ResultKey.SWITCH_UTILIZATION;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.inasim.engine.SequentialExecutor;
import org.inasim.model.Recording;
import org.inasim.model.Scenarios;
import org.inasim.model.coordination.Coordination;
import org.inasim.model.coordination.Delays;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.coordination.Timeouts;
import org.inasim.model.metrics.ResultKey;
import org.inasim.model.noise.MessageNoise;
import org.inasim.model.noise.SwitchFailures;
import org.inasim.model.time.Nanos;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * With no delays, actors must give exactly the ideal level's times, or drift would count as cost.
 */
class LevelsAgreeTest {
  private static final int SCENARIOS = Integer.getInteger("inasim.level.cases", 700);
  private static final List<String> COLUMNS =
      List.of(
          "start_ns",
          "jct_ns",
          "host_ids",
          "root",
          "completed_steps",
          "aggregation_ns",
          "aggregated_data_share",
          "compression_ratio",
          "missed_aggregation_ns",
          "contention_ns",
          "coordination_delay_ns",
          "disruption_ns",
          "redone_all_reduces",
          "moves",
          "jct_never_ns",
          "jct_ideal_ns");

  @ParameterizedTest
  @EnumSource(names = {"CONSENSUS", "CONTROLLER"})
  void withoutDelaysAProtocolGivesTheIdealTimesAndNoOverhead(ProtocolName protocol) {
    Map<String, Long> reached = new TreeMap<>();
    for (int seed = 0; seed < SCENARIOS; seed++) {
      Scenarios builder =
          MovingScenarios.withEverything(seed, protocol)
              .noise(MessageNoise.NONE)
              .coordination(
                  new Coordination(
                      protocol, new Delays(0, 0, 0, 0), Timeouts.AUTOMATIC, Map.of(), true));
      Recording actors = Recording.of(builder.build(), new SequentialExecutor(), false);
      Recording ideal =
          Recording.of(
              builder.coordination(Coordination.IDEAL).build(), new SequentialExecutor(), false);

      for (String column : COLUMNS) {
        assertThat(actors.column(column))
            .as("seed %d: %s", seed, column)
            .isEqualTo(ideal.column(column));
      }
      for (ResultKey key :
          List.of(
              MAKESPAN_NS,
              HOST_UTILIZATION,
              SWITCH_UTILIZATION,
              AGGREGATION_SHARE,
              LEVEL_0_LINK_LOAD,
              COST)) {
        assertThat(actors.summary().number(key).orElse(-1))
            .as("seed %d: %s", seed, key)
            .isCloseTo(ideal.summary().number(key).orElse(-1), withinPercentage(1e-9));
      }
      for (String key :
          List.of(
              "tree_busy_all_reduces",
              "denied_all_reduces",
              "redone_all_reduces",
              "contention_ns",
              "moves",
              "tree_migrations",
              "unfinished_jobs")) {
        reached.merge(key, (long) Long.signum(ideal.summary().whole(key)), Long::sum);
      }
    }
    reached.forEach(
        (key, runs) -> assertThat(runs).as("runs with %s", key).isGreaterThan(SCENARIOS / 20));
  }

  /** The first tree's root has failed unnoticed, so both levels must turn to the second. */
  @ParameterizedTest
  @EnumSource(names = {"IDEAL", "CONSENSUS"})
  void aJobWithTwoTreesAvoidsASilentSwitch(ProtocolName protocol) {
    Scenarios scenario =
        new Scenarios()
            .treeChoices(2)
            .coordination(protocol, 0, 0)
            .job(Scenarios.profile("a", 100, 100, 100), 8, 1);
    int firstRoot = scenario.run().jobs().get(0).root();
    scenario.noise(
        new SwitchFailures(
            List.of(new SwitchFailures.Planned(firstRoot, 50, 10_000)), Nanos.NEVER, 1, 1000, 1));

    assertThat(scenario.run().column("jct_ns")).containsExactly(200L);
  }
}
