package org.inasim.model.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.inasim.model.actors.ContendedScenarios.oneOf;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.inasim.engine.ActorExecutor;
import org.inasim.engine.ActorLayout;
import org.inasim.engine.Executor;
import org.inasim.engine.SequentialExecutor;
import org.inasim.model.MoveRules;
import org.inasim.model.Recording;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.Scenarios;
import org.inasim.model.coordination.Coordination;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.metrics.AllReduceRecord;
import org.inasim.model.metrics.JobResult;
import org.inasim.model.metrics.Stay;
import org.inasim.model.network.DedicatedNetwork;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.Profile;
import org.junit.jupiter.api.Test;

/** What must hold when jobs move, with failures, lost messages and all other noise at once. */
class MovePropertiesTest {
  private static final int SCENARIOS = Integer.getInteger("inasim.move.cases", 200);
  private static final Executor SEQUENTIAL = new SequentialExecutor();

  private static Scenarios draw(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return MovingScenarios.draw(seed, random, oneOf(random, ProtocolName.values()));
  }

  private static Recording run(int seed, ScenarioSpec scenario, Executor executor, boolean watch) {
    try {
      return Recording.of(scenario, executor, watch);
    } catch (RuntimeException e) {
      throw new AssertionError("seed " + seed, e);
    }
  }

  @Test
  void everyJobFinishesEachStepOnHostsOfItsOwn() {
    long moves = 0;
    long repeats = 0;
    long movesAmidTrouble = 0;
    for (int seed = 0; seed < SCENARIOS; seed++) {
      ScenarioSpec scenario = draw(seed).build();
      Recording run = run(seed, scenario, SEQUENTIAL, true);

      assertThat(run.summary().whole("unfinished_jobs")).as("seed %d", seed).isZero();
      assertThat(run.jobs()).as("seed %d", seed).hasSize(scenario.workload().size());
      assertThat(SlotAudit.worstExcess(scenario.cluster(), run.allReduces()))
          .as("seed %d", seed)
          .isNotPositive();
      assertNoHostHasTwoJobs(seed, scenario, run);
      for (JobResult job : run.jobs()) {
        assertStepsAddUp(
            seed,
            scenario,
            job,
            run.allReduces().stream().filter(done -> done.job() == job.number()).toList());
      }
      moves += run.summary().whole("moves");
      repeats += run.summary().whole("repeated_steps");
      if (run.summary().whole("lost_messages") > 0 && run.summary().whole("switch_failures") > 0) {
        movesAmidTrouble += run.summary().whole("moves");
      }
    }
    assertThat(moves).isGreaterThan(3L * SCENARIOS);
    assertThat(repeats).isGreaterThan(SCENARIOS / 5);
    assertThat(movesAmidTrouble).isGreaterThan(SCENARIOS / 5);
  }

  /**
   * A stay has its hosts until the next begins, and from the order on nobody else starts on the
   * next one's.
   */
  private static void assertNoHostHasTwoJobs(int seed, ScenarioSpec scenario, Recording run) {
    record Use(int job, long promised, long from, long until) {}
    Map<Integer, List<Use>> byHost = new TreeMap<>();
    for (JobResult job : run.jobs()) {
      List<Stay> stays = job.stays();
      for (int i = 0; i < stays.size(); i++) {
        Stay stay = stays.get(i);
        Use use =
            new Use(
                job.number(),
                i == 0 ? stay.start() : stays.get(i - 1).orderedAt(),
                stay.start(),
                i + 1 < stays.size() ? stays.get(i + 1).start() : stay.end());
        assertThat(stay.hosts().toIntArray()).hasSize(job.spec().hosts()).doesNotHaveDuplicates();
        stay.hosts()
            .forEach((int host) -> byHost.computeIfAbsent(host, key -> new ArrayList<>()).add(use));
      }
    }
    byHost.forEach(
        (host, uses) -> {
          assertThat(scenario.cluster().isPresent(host)).isTrue();
          uses.sort(Comparator.comparingLong(Use::from));
          for (int i = 1; i < uses.size(); i++) {
            assertThat(uses.get(i - 1).until())
                .as("seed %d, host %d", seed, host)
                .isLessThanOrEqualTo(uses.get(i).from());
            assertThat(uses.get(i - 1).from())
                .as("seed %d, host %d", seed, host)
                .isLessThanOrEqualTo(uses.get(i).promised());
          }
        });
  }

  /**
   * Replays the all-reduces that really ran. Only a move may take a job back, to its last
   * checkpoint.
   */
  private static void assertStepsAddUp(
      int seed, ScenarioSpec scenario, JobResult job, List<AllReduceRecord> done) {
    if (ContendedScenarios.staysInHost(scenario, job.spec())) {
      assertThat(done).isEmpty();
      assertThat(job.finished()).isTrue();
      return;
    }
    MoveRules rules = scenario.policies().migration().rules();
    int perStep = ((Profile) job.spec().model()).allReduces().size();
    Deque<Map<String, Object>> moves = new ArrayDeque<>(job.moves());
    long next = 0;
    long repeated = 0;
    for (AllReduceRecord allReduce : done) {
      if (!moves.isEmpty() && next == perStep * (long) moves.element().get("completed_steps")) {
        Map<String, Object> move = moves.remove();
        assertThat(allReduce.ready())
            .as("seed %d", seed)
            .isGreaterThanOrEqualTo((long) move.get("stop_ns") + rules.pauseNanos());
        long lost = next / perStep % rules.checkpointEvery();
        repeated += lost;
        next -= lost * perStep;
      }
      assertThat(allReduce.end())
          .as("seed %d", seed)
          .isLessThanOrEqualTo(
              moves.isEmpty() ? Long.MAX_VALUE : (long) moves.element().get("stop_ns"));
      assertThat(allReduce.step() * perStep + allReduce.index())
          .as("seed %d", seed)
          .isEqualTo(next++);
    }
    assertThat(next).as("seed %d", seed).isEqualTo(job.spec().steps() * perStep);
    assertThat(moves).as("seed %d", seed).isEmpty();
    assertThat(repeated == 0 || !rules.waits()).as("seed %d", seed).isTrue();
    assertThat(job.columns())
        .as("seed %d", seed)
        .containsEntry("repeated_steps", repeated)
        .containsEntry("all_reduces", (long) done.size());
    if (scenario.noise().compute().isOff() && !scenario.network().loadsLinks()) {
      long step = scenario.stepTimings().of(job.spec()).neverStep();
      assertThat(job.account().alone()).as("seed %d", seed).isEqualTo(job.spec().steps() * step);
    }
  }

  @Test
  void anyNumberOfThreadsAndFastForwardGiveTheSameResults() {
    try (ActorExecutor two = new ActorExecutor(2, ActorLayout.ENTITY);
        ActorExecutor seven = new ActorExecutor(7, ActorLayout.DOMAIN)) {
      for (int seed = 0; seed < SCENARIOS; seed++) {
        Scenarios builder = draw(seed);
        if (seed % 5 == 0) {
          builder
              .job(Scenarios.profile("endless", 300, 100, 100), 2, JobSpec.ENDLESS)
              .timeLimit(50L * (seed % 200));
        } else if (seed % 11 == 0) {
          builder.stopAtLastAdmission();
        }
        Recording expected = run(seed, builder.fastForward(false).build(), SEQUENTIAL, false);
        ScenarioSpec scenario = builder.fastForward(true).build();
        for (Executor executor : List.of(SEQUENTIAL, two, seven)) {
          Recording actual = run(seed, scenario, executor, false);
          assertThat(actual.rows()).as("seed %d", seed).isEqualTo(expected.rows());
          assertThat(actual.summary()).as("seed %d", seed).isEqualTo(expected.summary());
          assertThat(movesOf(actual)).as("seed %d", seed).isEqualTo(movesOf(expected));
        }
      }
    }
  }

  private static List<Map<String, Object>> movesOf(Recording run) {
    return run.jobs().stream().flatMap(job -> job.moves().stream()).toList();
  }

  @Test
  void jobsThatNeverAggregateMoveAndPayExactlyAsAtTheIdealLevel() {
    for (int seed = 0; seed < SCENARIOS; seed++) {
      Scenarios builder =
          draw(seed).sharing(Scenarios.NEVER).network(new DedicatedNetwork(5e8, 100, 2));
      if (seed % 3 == 0) {
        builder.timeLimit(50L * (seed % 200));
      }
      Recording actors = run(seed, builder.build(), SEQUENTIAL, false);
      Recording ideal =
          run(seed, builder.coordination(Coordination.IDEAL).build(), SEQUENTIAL, false);

      assertThat(movesOf(actors)).as("seed %d", seed).isEqualTo(movesOf(ideal));
      for (String key :
          List.of(
              "jct_ns",
              "jct_never_ns",
              "makespan_ns",
              "cost",
              "host_utilization",
              "free_fragments")) {
        // Costs are added up in another order.
        assertThat(actors.summary().number(key).orElse(-1))
            .as("seed %d: %s", seed, key)
            .isCloseTo(ideal.summary().number(key).orElse(-1), withinPercentage(1e-9));
      }
    }
  }

  @Test
  void theIdealLevelGivesTheSameResultsWithFastForward() {
    for (int seed = 0; seed < SCENARIOS; seed++) {
      ScenarioSpec scenario = draw(seed).coordination(Coordination.IDEAL).build();
      assertThat(run(seed, scenario, SEQUENTIAL, false).rows())
          .as("seed %d", seed)
          .isEqualTo(run(seed, scenario, SEQUENTIAL, true).rows());
    }
  }
}
