package org.inasim.model.actors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.inasim.engine.ActorExecutor;
import org.inasim.engine.ActorLayout;
import org.inasim.engine.SequentialExecutor;
import org.inasim.model.Migration;
import org.inasim.model.MoveRules;
import org.inasim.model.Recording;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.Scenarios;
import org.inasim.model.coordination.Coordination;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.metrics.ResultKey;
import org.inasim.model.metrics.Summary;
import org.inasim.model.network.AloneTimes;
import org.inasim.model.network.DedicatedNetwork;
import org.inasim.model.network.Host;
import org.inasim.model.network.Network;
import org.inasim.model.network.shared.Fabrics;
import org.inasim.model.noise.ComputeNoise;
import org.inasim.model.noise.MessageNoise;
import org.inasim.model.noise.SwitchFailures;
import org.inasim.model.step.RandomSteps;
import org.inasim.model.topology.Slots;
import org.inasim.model.workload.CollectiveKind;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.Step;
import org.inasim.model.workload.TrainingModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs whose steps are random graphs, among others, with every feature on. */
class GraphPropertiesTest {
  private static final int SCENARIOS = Integer.getInteger("inasim.graph.cases", 40);

  static Scenarios draw(int seed, ProtocolName protocol) {
    SplittableRandom random = new SplittableRandom(seed);
    List<TrainingModel> models =
        List.of(new RandomSteps(random.nextLong()), new RandomSteps(random.nextLong()));
    return MovingScenarios.withEverything(seed, protocol)
        .changeJobs(
            job ->
                random.nextInt(4) == 0
                    ? job
                    : new JobSpec(
                        models.get(random.nextInt(2)),
                        job.hosts(),
                        job.steps(),
                        job.arrivalNanos()));
  }

  private static Recording run(ScenarioSpec scenario) {
    return Recording.of(scenario, new SequentialExecutor(), false);
  }

  @Test
  void withoutDelaysActorsGiveTheIdealTimes() {
    long aggregated = 0;
    for (int seed = 0; seed < 3 * SCENARIOS; seed++) {
      Scenarios scenario = draw(seed, ProtocolName.CONSENSUS).noise(MessageNoise.NONE);
      Recording actors = run(scenario.coordination(ProtocolName.CONSENSUS, 0, 0).build());
      Recording ideal = run(scenario.coordination(Coordination.IDEAL).build());

      for (String column :
          List.of(
              "start_ns",
              "jct_ns",
              "completed_steps",
              "aggregation_ns",
              "aggregated_data_share",
              "contention_ns",
              "missed_aggregation_ns",
              "jct_never_ns",
              "other_collectives",
              "moves")) {
        assertThat(actors.column(column))
            .as("seed %d: %s", seed, column)
            .isEqualTo(ideal.column(column));
      }
      aggregated += Long.signum(ideal.summary().whole("aggregated_all_reduces"));
    }
    assertThat(aggregated).isGreaterThan(2L * SCENARIOS);
  }

  @ParameterizedTest
  @EnumSource(ProtocolName.class)
  void neitherThreadsNorFastForwardChangeAByte(ProtocolName protocol) {
    try (ActorExecutor threads = new ActorExecutor(3, ActorLayout.DOMAIN)) {
      for (int seed = 0; seed < SCENARIOS; seed++) {
        Scenarios scenario = draw(seed, protocol);
        Recording plain = run(scenario.fastForward(false).build());
        Recording fast = Recording.of(scenario.fastForward(true).build(), threads, false);

        assertThat(fast.rows()).as("seed %d", seed).isEqualTo(plain.rows());
        assertThat(fast.summary()).as("seed %d", seed).isEqualTo(plain.summary());
        for (ResultKey key : ResultKey.OF_RUN) {
          assertThat(plain.summary().number(key).orElse(0))
              .as("seed %d: %s", seed, key)
              .isBetween(key.scale().least(), key.scale().most());
        }
      }
    }
  }

  /** Without failures or moves nothing is left for the last part of the account. */
  @ParameterizedTest
  @EnumSource(ProtocolName.class)
  void theAccountOfAStepIsExact(ProtocolName protocol) {
    for (int seed = 0; seed < SCENARIOS; seed++) {
      ScenarioSpec scenario =
          draw(seed, protocol)
              .noise(SwitchFailures.NONE)
              .migration(Migration.NO_POLICY, MoveRules.FREE)
              .build();

      assertThat(run(scenario).column("disruption_ns")).as("seed %d", seed).containsOnly(0L);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"IDEAL", "JOB_LOCK"})
  void aJobAloneTakesItsLongestChainOfOperations(ProtocolName protocol) {
    Network network =
        new DedicatedNetwork(
            5e8, 7, 2, new Host(4, 3e9, Host.Reduction.GPUS, 1), Set.of(CollectiveKind.ALL_REDUCE));
    for (int seed = 0; seed < 3 * SCENARIOS; seed++) {
      int hosts = List.of(1, 2, 4, 8).get(seed % 4);
      TrainingModel model = new RandomSteps(seed);
      Step step = model.step(4 * hosts);
      Recording run =
          new Scenarios()
              .slots(Slots.UNLIMITED, Slots.UNLIMITED)
              .network(network)
              .coordination(protocol, 0, 0)
              .jobs(List.of(new JobSpec(model, hosts, 5, 0)))
              .run();

      for (boolean aggregated : List.of(false, true)) {
        long length =
            step.length(
                place ->
                    new AloneTimes(network)
                        .nanos((Step.Collective) step.operations().get(place), aggregated));
        assertThat(run.column(aggregated ? "jct_ns" : "jct_never_ns"))
            .as("seed %d", seed)
            .containsExactly(5 * Math.max(1, length));
      }
    }
  }

  /** Its own collectives contend, but that is part of what it takes alone. */
  @ParameterizedTest
  @EnumSource(names = {"IDEAL", "JOB_LOCK"})
  void aJobAloneOnSharedLinksLosesNothingToContention(ProtocolName protocol) {
    for (int seed = 0; seed < 3 * SCENARIOS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Summary summary =
          new Scenarios()
              .slots(Slots.UNLIMITED, Slots.UNLIMITED)
              .network(Fabrics.draw(random).build())
              .noise(new ComputeNoise(random.nextInt(2) * 0.2, 0, Set.of(), 1))
              .coordination(protocol, 0, 0)
              .jobs(List.of(new JobSpec(new RandomSteps(seed), 6 + 2 * random.nextInt(2), 3, 0)))
              .run()
              .summary();

      assertThat(summary.whole("jct_ns"))
          .as("seed %d", seed)
          .isEqualTo(summary.whole("jct_always_ns"));
      assertThat(summary.whole("jct_never_ns"))
          .as("seed %d", seed)
          .isEqualTo(summary.whole("jct_alone_ns"));
      assertThat(summary.whole("contention_ns")).as("seed %d", seed).isZero();
    }
  }

  /** A profile's hosts know their ready times by themselves, which is a shortcut for its graph. */
  @ParameterizedTest
  @EnumSource(names = {"IDEAL", "CONSENSUS"})
  void aProfileGoesAsItsGraphDoes(ProtocolName protocol) {
    record AsGraph(TrainingModel profile, String name, double gradientBytes)
        implements TrainingModel {
      @Override
      public Step step(int gpus) {
        return profile.step(gpus);
      }
    }
    for (int seed = 0; seed < SCENARIOS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Scenarios scenario =
          ContendedScenarios.draw(random, protocol)
              .placement(Scenarios.FIRST_FIT)
              .trees(Scenarios.FIRST_ROOT)
              .sharing(Scenarios.GREEDY)
              .coordination(protocol, 0, 0)
              .noise(new ComputeNoise(0.3, 0, Set.of(), 1))
              .changeJobs(
                  job ->
                      new JobSpec(
                          job.model(), Math.max(2, job.hosts()), job.steps(), job.arrivalNanos()));
      List<Object> flat = scenario.run().column("jct_ns");
      scenario.changeJobs(
          job ->
              new JobSpec(
                  new AsGraph(job.model(), "graph", 0),
                  job.hosts(),
                  job.steps(),
                  job.arrivalNanos()));

      assertThat(scenario.run().column("jct_ns")).as("seed %d", seed).isEqualTo(flat);
    }
  }
}
