package org.inasim.model.step;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.inasim.model.Recording;
import org.inasim.model.Scenarios;
import org.inasim.model.metrics.Summary;
import org.inasim.model.network.AloneTimes;
import org.inasim.model.network.shared.Fabrics;
import org.inasim.model.topology.Slots;
import org.inasim.model.workload.CollectiveKind;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.ProcessGroups;
import org.inasim.model.workload.Profile;
import org.inasim.model.workload.Step;
import org.inasim.model.workload.TrainingModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
  private static final List<Double> LADDER = List.of(1.0, 2.0, 4.0, 8.0);

  private static Compression budgetOf(long nanos) {
    return new Compression(
        LADDER, new Compression.Budget.Fixed(nanos), Double.POSITIVE_INFINITY, false);
  }

  /** The answer comes from the plain evaluation of the model's own step. */
  @Test
  void aJobOfAnyModelTakesTheLeastRatioThatKeepsItsBudget() {
    Set<Double> taken = new TreeSet<>();
    for (int seed = 0; seed < 300; seed++) {
      TrainingModel model = new RandomSteps(seed);
      Step step = model.step(4);
      long budget = Math.round(1.2 * (double) length(step, Double.POSITIVE_INFINITY));
      double expected =
          LADDER.stream()
              .filter(ratio -> length(step, ratio) <= budget)
              .findFirst()
              .orElse(
                  Collections.min(LADDER, Comparator.comparingLong(ratio -> length(step, ratio))));
      Recording run =
          new Scenarios()
              .compression(
                  new Compression(
                      LADDER,
                      new Compression.Budget.Relative(1.2),
                      Double.POSITIVE_INFINITY,
                      false))
              .sharing(Scenarios.NEVER)
              .jobs(List.of(new JobSpec(model, 4, 3, 0)))
              .run();

      boolean sends =
          step.operations().stream()
              .anyMatch(
                  each ->
                      each instanceof Step.Collective collective
                          && collective.groups().size() > 1
                          && carriesGradients(collective));
      assertThat(run.column("compression_ratio"))
          .as("seed %d", seed)
          .containsExactly(sends ? expected : null);
      assertThat(run.column("jct_ns"))
          .as("seed %d", seed)
          .containsExactly(3 * length(step, expected));
      assertThat(run.column("over_budget_jobs"))
          .as("seed %d", seed)
          .containsExactly(length(step, expected) > budget ? 1L : 0L);
      taken.add(expected);
    }
    assertThat(taken).containsExactlyElementsOf(LADDER);
  }

  private static long length(Step step, double ratio) {
    return Math.max(
        1,
        step.length(
            place -> {
              Step.Collective plain = (Step.Collective) step.operations().get(place);

              long bytes =
                  carriesGradients(plain)
                      ? (long) Math.ceil((double) plain.bytes() / ratio)
                      : plain.bytes();
              return new AloneTimes(Scenarios.TWO_NANOS_A_BYTE)
                  .nanos(
                      new Step.Collective(plain.groups(), plain.kind(), bytes, plain.after()),
                      false);
            }));
  }

  /** 800 bytes take 400 ns at a quarter of their size, and 200 if they aggregate too. */
  @Test
  void aggregationsSavingIsOnTopOfTheCompression() {
    Recording run =
        new Scenarios()
            .compression(budgetOf(600))
            .job(Scenarios.profile("a", 100, 100, 800), 2, 1)
            .run();

    assertThat(run.column("jct_never_ns")).containsExactly(500L);
    assertThat(run.column("jct_saving")).containsExactly(0.4);
  }

  @Test
  void aJobThatNoRatioHelpsTakesNone() {
    Recording run =
        new Scenarios()
            .compression(budgetOf(600))
            .job(Scenarios.profile("a", 1000, 0, 100), 2, 1)
            .run();

    assertThat(run.column("compression_ratio")).containsExactly(1.0);
    assertThat(run.column("over_budget_jobs")).containsExactly(1L);
  }

  /** Both are ready at 100 and compressed by 500. They then take 400 ns each, one after another. */
  @Test
  void compressingDelaysACollectiveAlikeInAProfileAndInAGraph() {
    Profile profile = Scenarios.profile("a", 100, 100, 400, 100, 400);
    record AsGraph(Profile profile, String name, double gradientBytes) implements TrainingModel {
      @Override
      public Step step(int gpus) {
        return profile.step(gpus);
      }
    }
    Recording run =
        new Scenarios()
            .compression(new Compression(List.of(2.0), new Compression.Budget.Fixed(1), 1e9, false))
            .sharing(Scenarios.NEVER)
            .job(profile, 2, 1)
            .jobs(List.of(new JobSpec(new AsGraph(profile, "b", 0), 2, 1, 0)))
            .run();

    assertThat(run.column("jct_ns")).containsExactly(1300L, 1300L);
  }

  @Test
  void aJobOfOneGpuSpendsNoTimeOnCompressing() {
    Recording run =
        new Scenarios()
            .compression(new Compression(List.of(2.0), new Compression.Budget.Fixed(1), 1e9, false))
            .job(Scenarios.profile("a", 100, 100, 400), 1, 1)
            .run();

    assertThat(run.column("jct_ns")).containsExactly(100L);
  }

  /** A job's own collectives can meet on its links, which the longest chain of them would miss. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aJobAloneOnSharedLinksKeepsABudgetThatItCanKeep(boolean aggregates) {
    for (int seed = 0; seed < 100; seed++) {
      Scenarios scenario =
          new Scenarios()
              .oneSwitch(4)
              .slots(Slots.UNLIMITED, Slots.UNLIMITED)
              .network(new Fabrics().build())
              .sharing(aggregates ? Scenarios.GREEDY : Scenarios.NEVER)
              .jobs(List.of(new JobSpec(new RandomSteps(seed), 4, 1, 0)));
      long plain = scenario.run().summary().whole("jct_ns");
      long least =
          scenario
              .compression(
                  new Compression(
                      List.of(8.0),
                      new Compression.Budget.Fixed(1),
                      Double.POSITIVE_INFINITY,
                      aggregates))
              .run()
              .summary()
              .whole("jct_ns");
      long budget = Math.max(least, plain - 1);
      Summary run =
          scenario
              .compression(
                  new Compression(
                      LADDER,
                      new Compression.Budget.Fixed(budget),
                      Double.POSITIVE_INFINITY,
                      aggregates))
              .run()
              .summary();

      assertThat(run.whole("jct_ns")).as("seed %d", seed).isLessThanOrEqualTo(budget);
    }
  }

  /** Only the job of two hosts sends gradients, and only a ratio of 4 keeps its budget. */
  @Test
  void jobsThatSendNoGradientsHaveNoRatioAndDoNotCountInTheMean() {
    Profile profile = Scenarios.profile("a", 100, 100, 400);
    record TensorOnly(String name, double gradientBytes) implements TrainingModel {
      @Override
      public Step step(int gpus) {
        ProcessGroups tensor = ProcessGroups.strided(ProcessGroups.Role.TENSOR, 0, gpus, gpus, 1);
        return new Step(
            gpus,
            1,
            List.of(new Step.Collective(tensor, CollectiveKind.ALL_REDUCE, 400, IntList.of())));
      }
    }
    Recording run =
        new Scenarios()
            .compression(budgetOf(300))
            .job(profile, 2, 1)
            .job(profile, 1, 9)
            .jobs(List.of(new JobSpec(new TensorOnly("b", 400), 2, 9, 0)))
            .run();

    assertThat(run.column("compression_ratio")).containsExactly(4.0, null, null);
    assertThat(run.summary().number("compression_ratio")).hasValue(4);
    assertThat(run.column("over_budget_jobs")).containsExactly(0L, 0L, 1L);
  }

  private static boolean carriesGradients(Step.Collective plain) {
    return plain.groups().role() == ProcessGroups.Role.DATA
        && Set.of(CollectiveKind.ALL_REDUCE, CollectiveKind.REDUCE_SCATTER).contains(plain.kind());
  }
}
