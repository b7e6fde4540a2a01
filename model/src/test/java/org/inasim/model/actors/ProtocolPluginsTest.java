package org.inasim.model.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import org.inasim.api.Agent;
import org.inasim.api.Controller;
import org.inasim.api.Decision;
import org.inasim.api.Forecast;
import org.inasim.api.Protocol;
import org.inasim.engine.ActorExecutor;
import org.inasim.engine.ActorLayout;
import org.inasim.engine.SequentialExecutor;
import org.inasim.model.Recording;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.Scenarios;
import org.inasim.model.coordination.Coordination;
import org.inasim.model.coordination.NamedProtocol;
import org.inasim.model.coordination.ProtocolName;
import org.inasim.model.noise.SwitchFailures;
import org.inasim.model.workload.Profile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds whatever a protocol does. */
class ProtocolPluginsTest {
  private static final Profile MODEL = Scenarios.profile("a", 1000, 100, 100, 500, 100);

  private static Coordination plugged(Protocol.Asks asks, Function<Agent, Protocol> maker) {
    Protocol.Factory factory =
        new Protocol.Factory() {
          @Override
          public Protocol create(Agent job) {
            return maker.apply(job);
          }

          @Override
          public Protocol.Asks asks() {
            return asks;
          }
        };
    return new Coordination(new NamedProtocol.Plugged("mine", factory), 3, 7);
  }

  private static Scenarios twoJobs(Protocol.Asks asks, Function<Agent, Protocol> maker) {
    return new Scenarios()
        .oneSwitch(4)
        .job(MODEL, 2, 3)
        .job(MODEL, 2, 3)
        .coordination(plugged(asks, maker));
  }

  private static Function<Agent, Protocol> whenReady(Consumer<Agent> action) {
    return job ->
        new Protocol() {
          @Override
          public void onReady() {
            action.accept(job);
          }

          @Override
          public void onMessage(Object content) {
            action.accept(job);
          }
        };
  }

  @ParameterizedTest
  @EnumSource(names = {"WHEN_READY", "AHEAD"})
  void oneThatNeverAnswersFailsTheRunByName(Protocol.Asks asks) {
    Scenarios scenario = twoJobs(asks, job -> new Protocol() {});

    assertThatThrownBy(scenario::run).hasMessageContaining("the protocol \"mine\" never settled");
    assertThatThrownBy(scenario.timeLimit(10_000_000_000L)::run)
        .hasMessageContaining("the protocol \"mine\" never settled");
  }

  /** Job 0 waits for the word of job 1, which computes for a minute. */
  @Test
  void oneThatWaitsForAPeerAtTheTimeLimitHasNotFailed() {
    Function<Agent, Protocol> patient =
        job ->
            new Protocol() {
              @Override
              public void onReady() {
                if (job.number() == 1) {
                  job.peers().forEach(peer -> job.tell(peer, "go"));
                  job.timeOut();
                }
              }

              @Override
              public void onMessage(Object content) {
                job.timeOut();
              }
            };
    long minute = 60_000_000_000L;
    Scenarios scenario =
        new Scenarios()
            .oneSwitch(4)
            .job(MODEL, 2, 1)
            .job(Scenarios.profile("slow", minute, minute, 100), 2, 2)
            .coordination(plugged(Protocol.Asks.WHEN_READY, patient));

    assertThat(scenario.timeLimit(minute / 2).run().column("completed_steps"))
        .containsExactly(0L, 0L);
    assertThat(scenario.timeLimit(minute * 3).run().column("completed_steps"))
        .containsExactly(1L, 2L);
  }

  /** Switches that go on failing keep the scheduler busy, so the run never falls silent. */
  @Test
  void alsoWhileSwitchesFail() {
    Scenarios scenario =
        twoJobs(Protocol.Asks.WHEN_READY, job -> new Protocol() {})
            .noise(new SwitchFailures(List.of(), 1_000_000_000, 1000, 100, 1));

    assertThatThrownBy(scenario::run).hasMessageContaining("the protocol \"mine\" never settled");
  }

  @Test
  void theControllerCannotBeKeptForLater() {
    Function<Agent, Protocol> late =
        job ->
            new Protocol() {
              private final List<Controller> turns = new ArrayList<>();

              @Override
              public void onReady() {
                job.askController("first");
                job.askController("second");
              }

              @Override
              public void atController(Controller controller, Object content) {
                turns.forEach(earlier -> earlier.reply("late"));
                turns.add(controller);
              }
            };

    assertThatThrownBy(twoJobs(Protocol.Asks.WHEN_READY, late)::run)
        .hasMessageContaining("the protocol \"mine\" used the controller after");
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1000})
  void soDoesOneThatOnlyRemindsItself(long nanos) {
    assertThatThrownBy(
            twoJobs(Protocol.Asks.WHEN_READY, whenReady(job -> job.remindAfter(nanos, "again")))
                ::run)
        .hasMessageContaining("the protocol \"mine\" went on sending");
  }

  @Test
  void whatItMayNotDoIsPutDownToIt() {
    Map<String, Consumer<Agent>> deeds =
        Map.of(
            "sent to a job that is not in its group", job -> job.ask(() -> 1, "hello"),
            "would settle no all-reduce, or more", job -> job.settle(Decision.AGGREGATE, 3, 1, 0),
            "settled an all-reduce that was not open",
                job -> List.of(1, 2).forEach(time -> job.settle(Decision.AGGREGATE)),
            "called begin when", Agent::begin,
            "threw java.lang.ArithmeticException",
                job -> job.remindAfter(Math.negateExact(Long.MIN_VALUE), 0));

    deeds.forEach(
        (message, deed) ->
            assertThatThrownBy(twoJobs(Protocol.Asks.WHEN_READY, whenReady(deed))::run)
                .hasMessageContaining("the protocol \"mine\" " + message));
  }

  /** Chats at random, answers late or never, and asks for slots whatever others do. */
  private static final class Erratic implements Protocol {
    private final Agent job;
    private final SplittableRandom random;
    private final List<Question> open = new ArrayList<>();
    private int heardAtController;

    Erratic(Agent job) {
      this.job = job;
      this.random = new SplittableRandom(job.number());
    }

    @Override
    public void onReady() {
      job.peers().forEach(peer -> job.ask(peer, random.nextInt()));
      job.askController(job.status(job.now()));
      Forecast next = job.status(job.now());
      int left = next.timing().allReduces() - next.nextIndex();
      job.settle(
          Decision.AGGREGATE,
          1 + random.nextInt(left),
          1 + random.nextInt(left),
          job.now() + random.nextInt(900));
    }

    @Override
    public void proceed() {
      if (random.nextInt(4) == 0) {
        job.tellController(job.foreseesNext());
      }
      if (job.mayBegin()) {
        job.begin();
        onReady();
      }
    }

    @Override
    public void onQuestion(Question question) {
      open.add(question);
      onMessage(0);
    }

    @Override
    public void onMessage(Object content) {
      if (!open.isEmpty() && random.nextInt(2 + (int) content) == 0) {
        open.remove(random.nextInt(open.size())).answer(0);
      }
    }

    @Override
    public void atController(Controller controller, Object content) {
      controller.keep(heardAtController++);
      controller.reply(
          controller.peers().stream().mapToInt(peer -> (int) controller.kept(peer).orElse(0)).sum()
              % 3);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"WHEN_READY", "AHEAD"})
  void anErraticOneKeepsToTheSlotsAndGivesTheSameOnAnyThreads(Protocol.Asks asks) {
    try (ActorExecutor threads = new ActorExecutor(3, ActorLayout.ENTITY)) {
      for (int seed = 0; seed < 60; seed++) {
        ScenarioSpec scenario =
            MovingScenarios.withEverything(seed, ProtocolName.CONSENSUS)
                .coordination(plugged(asks, Erratic::new))
                .build();
        Recording plain = Recording.of(scenario, new SequentialExecutor(), true);

        assertThat(Recording.of(scenario, threads, false).rows())
            .as("seed %d", seed)
            .isEqualTo(plain.rows());
        assertThat(SlotAudit.worstExcess(scenario.cluster(), plain.allReduces()))
            .as("seed %d", seed)
            .isNotPositive();
      }
    }
  }

  /**
   * A round is 6 overheads of 100 ns. Eight all-reduces of 300 ns follow each other from 2,000 ns,
   * so each job asks twice, for four at once, and nobody waits. The second job's come 3,200 ns
   * later. Compute hides the third job's, so it never asks.
   */
  @Test
  void adaptiveHidesItsRoundsAndHandsTheSlotsOn() {
    Function<Long, Profile> from =
        ready ->
            new Profile(
                "from " + ready, ready, Collections.nCopies(8, new Profile.AllReduce(ready, 300)));
    Recording run =
        new Scenarios()
            .oneSwitch(6)
            .job(from.apply(2000L), 2, 1)
            .job(from.apply(5200L), 2, 1)
            .job(Scenarios.profile("hidden", 9000, 2000, 300), 2, 1)
            .coordination(ProtocolName.ADAPTIVE, 0, 100)
            .run();

    assertThat(run.column("jct_ns")).containsExactly(2000L + 2400, 5200L + 2400, 9000L);
    assertThat(run.column("lock_messages")).containsExactly(2L, 2L, 0L);
    assertThat(run.column("wait_ns")).containsOnly(0L);
  }
}
