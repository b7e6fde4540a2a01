package org.inasim.model.actors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.inasim.engine.ActorExecutor;
import org.inasim.engine.ActorLayout;
import org.inasim.engine.Executor;
import org.inasim.engine.SequentialExecutor;
import org.inasim.model.Recording;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.Scenarios;
import org.inasim.model.coordination.Coordination;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.network.shared.Fabrics;
import org.inasim.model.noise.SwitchFailures;
import org.inasim.model.topology.Slots;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.Profile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What must hold at the actor level for any scenario. A leaked slot fails the run itself. */
class ActorPropertiesTest {
  private static final int SCENARIOS = Integer.getInteger("inasim.actor.cases", 500);
  private static final Executor SEQUENTIAL = new SequentialExecutor();
  private static final List<ProtocolName> PROTOCOLS =
      Stream.of(ProtocolName.values()).filter(name -> name != ProtocolName.IDEAL).toList();
  private static List<ActorExecutor> parallel;

  @BeforeAll
  static void startActors() {
    parallel =
        List.of(
            new ActorExecutor(1, ActorLayout.ENTITY),
            new ActorExecutor(2, ActorLayout.ENTITY),
            new ActorExecutor(7, ActorLayout.ENTITY),
            new ActorExecutor(7, ActorLayout.DOMAIN));
  }

  @AfterAll
  static void stopActors() {
    parallel.forEach(ActorExecutor::close);
  }

  private static Scenarios draw(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    ProtocolName protocol = PROTOCOLS.get(random.nextInt(PROTOCOLS.size()));
    Scenarios scenario = ContendedScenarios.draw(random, protocol);
    SplittableRandom queueing = new SplittableRandom(~seed);
    scenario.queue(ContendedScenarios.oneOf(queueing, Scenarios.FIFO, Scenarios.BACKFILL));
    scenario.warmUp(ContendedScenarios.oneOf(queueing, 0, 0, 0, 0, 0, 1500));
    if (queueing.nextInt(3) == 0) {
      scenario.network(Fabrics.draw(queueing).build());
    }
    if (queueing.nextInt(4) == 0 && !protocol.pinsTrees()) {
      scenario.treeChoices(2 + queueing.nextInt(2));
    }
    return random.nextInt(4) == 0 ? scenario : ContendedScenarios.withNoise(scenario, random);
  }

  private static Recording run(int seed, ScenarioSpec scenario, Executor executor, boolean watch) {
    try {
      return Recording.of(scenario, executor, watch);
    } catch (RuntimeException e) {
      throw new AssertionError("seed " + seed, e);
    }
  }

  private static void assertSame(int seed, Recording actual, Recording expected) {
    assertThat(actual.rows()).as("seed %d", seed).isEqualTo(expected.rows());
    assertThat(actual.summary()).as("seed %d", seed).isEqualTo(expected.summary());
  }

  @Test
  void everyJobFinishesAndNoSlotIsExceeded() {
    int full = 0;
    for (int seed = 0; seed < SCENARIOS; seed++) {
      ScenarioSpec scenario = draw(seed).build();
      Recording run = run(seed, scenario, SEQUENTIAL, true);
      assertThat(run.summary().whole("unfinished_jobs")).as("seed %d", seed).isZero();
      int excess = SlotAudit.worstExcess(scenario.cluster(), run.allReduces());
      assertThat(excess).as("seed %d", seed).isNotPositive();
      assertThat(run.allReduces()).as("seed %d", seed).hasSize(allReducesOf(scenario));
      full += excess == 0 ? 1 : 0;
    }
    assertThat(full).as("scenarios that filled a switch or link").isGreaterThan(SCENARIOS / 3);
  }

  @Test
  void anyNumberOfThreadsGivesTheSequentialResults() {
    long migrations = 0;
    for (int seed = 0; seed < SCENARIOS; seed++) {
      Scenarios builder = draw(seed);
      if (seed % 5 == 0) {
        builder.timeLimit(50L * (seed % 200));
      } else if (seed % 11 == 0) {
        builder.stopAtLastAdmission();
      }
      Recording expected = run(seed, builder.fastForward(false).build(), SEQUENTIAL, false);
      ScenarioSpec scenario = builder.fastForward(true).build();
      assertSame(seed, run(seed, scenario, SEQUENTIAL, false), expected);
      for (Executor executor : parallel) {
        assertSame(seed, run(seed, scenario, executor, false), expected);
      }
      migrations += expected.summary().whole("tree_migrations");
    }
    assertThat(migrations).as("trees that changed mid-run").isGreaterThan(SCENARIOS);
  }

  @Test
  void jobsThatShareWithNobodyTakeExactlyTheirIdealTime() {
    for (int seed = 0; seed < SCENARIOS; seed++) {
      Scenarios builder = draw(seed).sharing(Scenarios.MINA_SHARING).treeChoices(1);
      if (seed % 2 == 0) {
        builder.trees(Scenarios.FIRST_UNCLAIMED);
      } else {
        // On shared links it matters whether a new tree comes before or after a start of its
        // instant.
        boolean shared = builder.build().network().loadsLinks();
        builder
            .slots(Slots.UNLIMITED, Slots.UNLIMITED)
            .trees(shared ? Scenarios.FIRST_ROOT : Scenarios.MINA_CONFERENCE_TREES);
      }
      builder.noise(SwitchFailures.NONE);
      if (seed % 3 == 0) {
        builder.timeLimit(50L * (seed % 200));
      }
      Recording actors = run(seed, builder.build(), SEQUENTIAL, false);
      Recording ideal =
          run(seed, builder.coordination(Coordination.IDEAL).build(), SEQUENTIAL, false);
      for (String column :
          List.of("start_ns", "jct_ns", "host_ids", "completed_steps", "wait_ns")) {
        assertThat(actors.column(column))
            .as("seed %d: %s", seed, column)
            .isEqualTo(ideal.column(column));
      }
      assertThat(actors.summary().whole("makespan_ns"))
          .as("seed %d", seed)
          .isEqualTo(ideal.summary().whole("makespan_ns"));
    }
  }

  private static int allReducesOf(ScenarioSpec scenario) {
    int count = 0;
    for (JobSpec job : scenario.workload()) {
      count +=
          ContendedScenarios.staysInHost(scenario, job)
              ? 0
              : (int) job.steps() * ((Profile) job.model()).allReduces().size();
    }
    return count;
  }

  @Test
  void theIdealLevelKeepsToItsSlotsUnderNoiseWithOrWithoutFastForward() {
    long redone = 0;
    for (int seed = 0; seed < SCENARIOS; seed++) {
      Scenarios builder = draw(seed);
      if (seed % 3 == 0) {
        builder.timeLimit(50L * (seed % 200));
      }
      ScenarioSpec scenario = builder.coordination(Coordination.IDEAL).build();
      Recording watched = run(seed, scenario, SEQUENTIAL, true);
      assertSame(seed, run(seed, scenario, SEQUENTIAL, false), watched);
      assertThat(SlotAudit.worstExcess(scenario.cluster(), watched.allReduces()))
          .as("seed %d", seed)
          .isNotPositive();
      redone += watched.summary().whole("redone_all_reduces");
    }
    assertThat(redone).isGreaterThan(SCENARIOS / 5);
  }
}
