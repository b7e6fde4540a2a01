package org.inasim.model.actors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.inasim.engine.ActorExecutor;
import org.inasim.engine.ActorLayout;
import org.inasim.engine.Executor;
import org.inasim.engine.SequentialExecutor;
import org.inasim.model.Recording;
import org.inasim.model.Scenarios;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.network.shared.Fabrics;
import org.inasim.model.placement.RandomPlacement;
import org.inasim.model.step.RandomSteps;
import org.inasim.model.topology.Slots;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.TrainingModel;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Long jobs on shared links, whose neighbours come and go while they sleep. */
class SharedSleepTest {
  private static final int CASES = Integer.getInteger("inasim.sleep.cases", 40);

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

  @ParameterizedTest
  @EnumSource(names = {"IDEAL", "JOB_LOCK", "CONSENSUS"})
  void sleepingSparesEventsAndChangesNoByte(ProtocolName protocol) {
    int spared = 0;
    try (ActorExecutor threads = new ActorExecutor(3, ActorLayout.DOMAIN)) {
      // With the last seed, a step ends in the very instant in which the run stops.
      for (int seed : IntStream.concat(IntStream.range(0, CASES), IntStream.of(128)).toArray()) {
        Scenarios scenario = draw(seed, protocol);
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
