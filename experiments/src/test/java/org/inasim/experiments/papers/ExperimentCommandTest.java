package org.inasim.experiments.papers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.inasim.experiments.Invocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExperimentCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void allMakesTheTenReportsAndAnIndex(Edition edition) throws IOException {
    Invocation.of(
            "experiment",
            "all",
            "--edition",
            edition.key(),
            "--quick",
            "--set",
            "workload.count=20",
            "--set",
            "workload.steps=[1]",
            "--out",
            folder)
        .succeeds();

    String index = Files.readString(folder.resolve("index.html"));
    assertThat(Experiment.named("all")).hasSize(10);
    for (Experiment experiment : Experiment.named("all")) {
      assertIsComplete(folder.resolve(experiment.key()));
      assertThat(index).contains(experiment.key() + "/report.html");
    }
    assertThat(
            java.util.regex.Pattern.compile("src=\"([^\"]+)")
                .matcher(index)
                .results()
                .map(link -> folder.resolve(link.group(1))))
        .hasSize(10)
        .allMatch(Files::exists);
  }

  @ParameterizedTest
  @ValueSource(strings = {"coordination-cost", "coordination-scale"})
  void ourOwnRunEveryProtocol(String name) throws IOException {
    Invocation.of(
            "experiment", name, "--quick", "--set", "workload.models=[opt-125m-4]", "--out", folder)
        .succeeds();

    assertIsComplete(folder);
    assertThat(
            Invocation.csv(folder.resolve("runs.csv")).stream()
                .map(row -> row.get("coordination.protocol"))
                .distinct())
        .startsWith("consensus", "switch-lock", "job-lock", "controller", "plan-ahead");
    assertThat(Files.exists(folder.resolve("tables/adaptive.csv")))
        .isEqualTo(name.equals("coordination-cost"));
  }

  /** With one model, and no job inside a host, that model's saving is the whole run's. */
  @Test
  void sharpTodayTellsWhichModelsGain() throws IOException {
    Invocation.of(
            "experiment",
            "sharp-today",
            "--quick",
            "--set",
            "workload.models=[\"qwen3-1.7b\"]",
            "--set",
            "workload.mix=null",
            "--set",
            "workload.mix={24=1}",
            "--out",
            folder)
        .succeeds();

    assertIsComplete(folder);
    assertThat(Invocation.csv(folder.resolve("runs.csv")))
        .hasSize(18)
        .allSatisfy(
            run ->
                assertThat(Double.parseDouble(run.get("jct_saving_qwen3_1_7b")))
                    .isPositive()
                    .isCloseTo(Double.parseDouble(run.get("jct_saving")), within(1e-9)));
    assertThat(Invocation.csv(folder.resolve("tables/results.csv"))).hasSize(9);
  }

  @Test
  void policiesComparesWithMinaAndWithTheBestSchedule() throws IOException {
    Invocation.of(
            "experiment",
            "policies",
            "--quick",
            "--set",
            "workload.models=[opt-125m-4]",
            "--set",
            "vars.mixes=[1]",
            "--out",
            folder)
        .succeeds();

    assertIsComplete(folder);
    assertThat(Invocation.csv(folder.resolve("tables/results.csv"))).hasSize(8);
    assertThat(Invocation.csv(folder.resolve("tables/messages.csv"))).hasSize(2);
    assertThat(Invocation.csv(folder.resolve("tables/ideas.csv"))).hasSize(8);
    assertThat(Invocation.csv(folder.resolve("tables/queues.csv"))).hasSize(5);
    assertThat(Invocation.csv(folder.resolve("runs.csv")))
        .filteredOn(row -> row.get("block").equals("best"))
        .hasSize(6)
        .allMatch(row -> Double.parseDouble(row.get("distance_from_best")) >= 0);
  }

  /** Two like jobs collide if they start together, and may not if one starts later. */
  @Test
  void theBestScheduleIsOfTheRunsOwnStarts() throws IOException {
    Path sweep =
        Files.writeString(
            folder.resolve("skew.conf"),
            """
            cluster { down-links = [4], up-links = [1] }
            aggregation.switch-slots = 1
            coordination.protocol = ideal
            trees.policy = first-root
            workload.custom-models.m { parameters = 1e6, step-time = 100 ms }
            workload.jobs = [{ model = m, hosts = 2, steps = 2 }, { model = m, hosts = 2, steps = 2 }]
            sweep { axes = [{ key = noise.start-skew, values = [0, 0.1] }], probes.best-schedule {} }
            """);
    Invocation.of("sweep", sweep, "--out", folder.resolve("out")).succeeds();

    assertThat(Invocation.csv(folder.resolve("out/runs.csv")))
        .extracting(row -> Double.parseDouble(row.get("best_weighted_score")))
        .containsExactly(0.5, 1.0);
  }

  private static void assertIsComplete(Path out) throws IOException {
    assertThat(Invocation.csv(out.resolve("runs.csv")))
        .isNotEmpty()
        .allMatch(row -> row.get("status").equals("ok"));
    assertThat(Files.readString(out.resolve("summary.csv")))
        .doesNotContain("wall", "sharing_call_ns", "tree_policy_per_job_ns");
    assertThat(Files.readString(out.resolve("report.html"))).doesNotContain(", published");
    assertThat(out.resolve("figures")).isNotEmptyDirectory();
    assertThat(out.resolve("tables")).isNotEmptyDirectory();
  }

  @Test
  void aCopyIsAnOrdinarySweepWithTheSameResults() throws IOException {
    Path mine = folder.resolve("mine");
    Invocation.of("experiment", "ablation-study", "--copy", mine).succeeds();
    Path file = mine.resolve("conference/ablation-study.conf");
    Invocation.of("sweep", file, "--set", "workload.count=9", "--out", folder.resolve("a"))
        .succeeds();
    Invocation.of(
            "experiment",
            "ablation-study",
            "--set",
            "workload.count=9",
            "--out",
            folder.resolve("b"))
        .succeeds();

    assertThat(folder.resolve("a/runs.csv")).hasSameBinaryContentAs(folder.resolve("b/runs.csv"));
    assertThat(
            Invocation.csv(folder.resolve("b/tables/results.csv")).stream()
                .map(row -> row.get("Score, unweighted, published")))
        .containsExactly("0.263", "0.963", "0.806", "0.947", "0.483", "0.979", "0.9", "0.982");

    Files.writeString(file, "# changed");
    Invocation.of("experiment", "ablation-study", "--copy", mine).isRefused("differs");
    assertThat(file).hasContent("# changed");
  }

  @Test
  void listsTheExperimentsWithoutAName() {
    assertThat(Invocation.of("experiment").succeeds().out())
        .contains(Arrays.stream(Experiment.values()).map(Experiment::key).toList());
  }

  @Test
  void badInputWritesNothing() {
    Path out = folder.resolve("out");
    Invocation.of("experiment", "ablation-stud", "--out", out)
        .isRefused("Did you mean ablation-study?");
    Invocation.of("experiment", "all", "--edition", "jurnal", "--out", out).isRefused("journal");
    Invocation.of("experiment", "all", "--reference", folder, "--out", out).isRefused("profiles");
    Invocation.of("experiment", "all", "--reference", folder, "--quick", "--out", out)
        .isRefused("--quick");
    // Only the fourth experiment varies this.
    Invocation.of("experiment", "all", "--quick", "--set", "trees.mina.candidates=2", "--out", out)
        .isRefused("trees.mina.candidates");
    assertThat(out).doesNotExist();
  }
}
