package org.inasim.model.actors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.inasim.engine.ActorExecutor;
import org.inasim.engine.ActorLayout;
import org.inasim.engine.Executor;
import org.inasim.engine.SequentialExecutor;
import org.inasim.model.MoveRules;
import org.inasim.model.Recording;
import org.inasim.model.Scenarios;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.migration.Defragment;
import org.inasim.model.network.shared.Fabrics;
import org.inasim.model.network.shared.SwitchMemory;
import org.inasim.model.noise.ComputeNoise;
import org.inasim.model.noise.SwitchFailures;
import org.inasim.model.placement.RandomPlacement;
import org.inasim.model.step.RandomSteps;
import org.inasim.model.topology.Slots;
import org.inasim.model.workload.CollectiveKind;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.ProcessGroups;
import org.inasim.model.workload.Step;
import org.inasim.model.workload.TrainingModel;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Long jobs on shared links, whose neighbours come and go while they sleep. */
class SharedSleepTest {
  private static final int CASES = Integer.getInteger("inasim.sleep.cases", 40);

  private static final TrainingModel TWO_KINDS_IN_TURN =
      new TrainingModel() {
        @Override
        public String name() {
          return "two-kinds";
        }

        @Override
        public double gradientBytes() {
          return 120;
        }

        @Override
        public Step step(int gpus) {
          ProcessGroups experts =
              ProcessGroups.strided(ProcessGroups.Role.EXPERT, 0, gpus, gpus, 1);
          Step.Builder step = new Step.Builder(gpus, 1);
          int last = step.compute(0, 400);
          last = step.collective(experts, CollectiveKind.ALL_TO_ALL, 120, last);
          step.collective(ProcessGroups.all(gpus), CollectiveKind.ALL_REDUCE, 120, last);
          return step.build();
        }
      };

  private static Scenarios draw(int seed, ProtocolName protocol) {
    SplittableRandom random = new SplittableRandom(seed);
    List<TrainingModel> models =
        List.of(
            new RandomSteps(random.nextLong()),
            new RandomSteps(random.nextLong()),
            Scenarios.profile("plain", 3000, 500, 2000, 1500, 1000));
    Scenarios scenario =
        new Scenarios()
            .seed(seed)
            .shape(List.of(4, 6), List.of(1, 1 + random.nextInt(6)))
            .slots(Slots.UNLIMITED, 1 + random.nextInt(2))
            .network(Fabrics.draw(random).build())
            .placement(random.nextBoolean() ? Scenarios.FIRST_FIT : RandomPlacement::new)
            .trees(random.nextBoolean() ? Scenarios.FIRST_UNCLAIMED : Scenarios.MINA_TREES)
            .coordination(protocol, 10, 5);
    for (int job = 0; job < 12; job++) {
      TrainingModel model = models.get(random.nextInt(models.size()));
      int hosts = 2 + 2 * random.nextInt(3);
      scenario.jobs(List.of(new JobSpec(model, hosts, 5 + random.nextInt(25), 0)));
    }
    return random.nextInt(4) == 0 ? scenario.stopAtLastAdmission() : scenario;
  }

  /** Scattered jobs of many communicators, whose peaks add up to about what the uplinks carry. */
  private static Scenarios drawCrowded(int seed, ProtocolName protocol) {
    SplittableRandom random = new SplittableRandom(seed);
    Scenarios scenario =
        new Scenarios()
            .seed(seed)
            .shape(List.of(4, 8), List.of(1, 3 + random.nextInt(4)))
            .slots(Slots.UNLIMITED, 1 + random.nextInt(2))
            .network(Fabrics.draw(random).memory(SwitchMemory.UNLIMITED).build())
            .placement(random.nextBoolean() ? Scenarios.FIRST_FIT : RandomPlacement::new)
            .trees(random.nextInt(4) > 0 ? Scenarios.FIRST_UNCLAIMED : Scenarios.MINA_TREES)
            .warmUp(random.nextInt(4) > 0 ? 0 : 9000)
            .coordination(protocol, 10, 5);
    if (random.nextInt(4) == 0) {
      scenario.migration(stream -> new Defragment(), MoveRules.FREE);
    }
    for (int job = 0; job < 12; job++) {
      TrainingModel model =
          random.nextBoolean() ? new RandomSteps(random.nextLong()) : TWO_KINDS_IN_TURN;
      int hosts = 2 + 2 * random.nextInt(3);
      scenario.jobs(List.of(new JobSpec(model, hosts, 5 + random.nextInt(40), 1500L * job)));
    }
    return switch (seed % 10) {
      case 3 -> scenario.timeLimit(10_000 + random.nextInt(20_000));
      case 4 -> scenario.treeChange(300);
      case 5 -> scenario.noise(new ComputeNoise(0, 0.05, Set.of(), 1.7));
      case 6 -> scenario.slots(1 + random.nextInt(3), Slots.UNLIMITED);
      case 8 -> scenario.noise(new SwitchFailures(List.of(), 30_000, 1000, 100, 1));
      default -> scenario;
    };
  }

  @ParameterizedTest
  @EnumSource(names = {"IDEAL", "JOB_LOCK", "CONSENSUS"})
  void sleepingSparesEventsAndChangesNoByte(ProtocolName protocol) {
    // With this seed, a step ends in the very instant in which the run stops.
    compare(seed -> draw(seed, protocol), 128);
  }

  @ParameterizedTest
  @EnumSource(names = {"IDEAL", "JOB_LOCK", "CONSENSUS"})
  void soDoesSleepingUntilDemandsCouldAddUpToTooMuch(ProtocolName protocol) {
    // With two of these seeds, a newcomer must wake a neighbour's neighbour.
    // With the others, a job that is catching up would meet later transfers.
    compare(seed -> drawCrowded(seed, protocol), 150, 191, 530, 657);
  }

  /**
   * Two jobs of six hosts each have two in the middle rack. Out of it, a job's ring takes a host's
   * rate, and its all-to-all 1.6 times that. Both jobs together could ask for 5.2, and do ask for
   * 3.2, unless one starts so late that it sends while the other computes.
   */
  @ParameterizedTest
  @CsvSource({
    "IDEAL,4,0,true",
    "JOB_LOCK,4,0,true",
    "IDEAL,3,0,false",
    "JOB_LOCK,3,0,false",
    "IDEAL,2,350,true",
    "JOB_LOCK,2,350,true"
  })
  void neighboursSleepIfTheUplinksCarryWhatTheyReallyAskFor(
      ProtocolName protocol, int uplinks, long later, boolean sleep) {
    Scenarios scenario =
        new Scenarios()
            .shape(List.of(4, 3), List.of(1, uplinks))
            .network(new Fabrics().aggregating().build())
            .placement(Scenarios.FIRST_FIT)
            .coordination(protocol, 10, 5)
            .jobs(
                List.of(
                    new JobSpec(TWO_KINDS_IN_TURN, 6, 200, 0),
                    new JobSpec(TWO_KINDS_IN_TURN, 6, 200, later)));
    Recording plain = scenario.fastForward(false).run();
    Recording fast = scenario.fastForward(true).run();

    assertThat(fast.rows()).isEqualTo(plain.rows());
    assertThat(plain.column("contention_ns").equals(List.of(0L, 0L))).isEqualTo(sleep);
    assertThat(fast.result().execution().events() < plain.result().execution().events() / 20)
        .isEqualTo(sleep);
  }

  private static void compare(IntFunction<Scenarios> draw, int... rare) {
    int spared = 0;
    try (ActorExecutor threads = new ActorExecutor(3, ActorLayout.DOMAIN)) {
      for (int seed : IntStream.concat(IntStream.range(0, CASES), IntStream.of(rare)).toArray()) {
        Scenarios scenario = draw.apply(seed);
        Executor executor = seed % 2 == 0 ? threads : new SequentialExecutor();
        Recording plain =
            Recording.of(scenario.fastForward(false).build(), new SequentialExecutor(), false);
        Recording fast = Recording.of(scenario.fastForward(true).build(), executor, false);

        assertThat(fast.rows()).as("seed %d", seed).isEqualTo(plain.rows());
        assertThat(fast.summary()).as("seed %d", seed).isEqualTo(plain.summary());
        long events = plain.result().execution().events();
        spared += fast.result().execution().events() < 0.8 * events ? 1 : 0;
      }
    }
    assertThat(spared).isGreaterThan(CASES / 5);
  }
}
