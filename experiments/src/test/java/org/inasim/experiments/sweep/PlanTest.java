package org.inasim.experiments.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.inasim.experiments.sweep.Sweeping.POLICIES;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.inasim.experiments.Checkout;
import org.inasim.experiments.Invocation;
import org.inasim.experiments.sweep.plan.Shard;
import org.inasim.experiments.sweep.plan.ShardBalancer;
import org.inasim.experiments.sweep.plan.SweepFile;
import org.inasim.experiments.sweep.plan.SweepPlan;
import org.inasim.experiments.sweep.store.Manifest;
import org.inasim.experiments.sweep.store.Run;
import org.inasim.experiments.sweep.work.RunTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
  @TempDir Path folder;
  private Sweeping sweep;

  @BeforeEach
  void start() {
    sweep = new Sweeping(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      from = 0.1, to = 0.5, step = 0.1                    | 0.1;0.2;0.3;0.4;0.5
      from = -1, to = 4, step = 2                         | -1;1;3
      from = 0, to = 1, count = 4                         | 0;0.333333;0.666667;1
      from = 1 us, to = 1 ms, count = 4, scale = log      | 1 us;10 us;100 us;1 ms
      from = 1 us, to = 10 us, count = 3, scale = log     | 1 us;3.162 us;10 us
      from = 500 ns, to = 2 us, step = 0.5 us             | 500 ns;1 us;1.5 us;2 us
      from = 1 min, to = 2 min, step = 20 s               | 1 min;80000000000 ns;100000000000 ns;2 min
      from = 25 Gbit/s, to = 200 Gbit/s, factor = 2       | 25 Gbit/s;50 Gbit/s;100 Gbit/s;200 Gbit/s
      from = 1, to = 100, count = 5, scale = log, whole = true | 1;3;10;32;100
      from = 0, to = 20 us, step = 10 us                  | 0 us;10 us;20 us
      """)
  void rangesGiveTheValuesThatUsersWouldWrite(String range, String values) throws IOException {
    assertThat(
            sweep
                .plan("axes = [{ key = vars.x, range { " + range + " } }]")
                .manifest()
                .axes()
                .get(0)
                .labels())
        .containsExactly(values.split(";", -1));
  }

  @Test
  void axesMoveTogetherAndCombinationsAreExcluded() throws IOException {
    Manifest manifest =
        sweep
            .plan(
                """
        axes = [%s, { together = [
          { key = cluster.down-links, values = [[4, 4], [2, 2, 2]] }
          { name = up, key = cluster.up-links, values = [[1, 1], [1, 2, 2]], labels = [thin, fat] }] }
          { key = coordination.host-overhead, values = [1 us, 1 ms] }]
        exclude = [{ sharing.policy = greedy, cluster.down-links = [2, 2, 2], coordination.host-overhead = [1000 us] }]
        baseline = greedy
        """
                    .formatted(POLICIES))
            .manifest();
    assertThat(manifest.points())
        .extracting(point -> String.join("/", point.labels()) + " " + point.baseline())
        .containsExactly(
            "greedy/[4, 4]/thin/1 us 0",
            "greedy/[4, 4]/thin/1 ms 1",
            "greedy/[2, 2, 2]/fat/1 us 2",
            "mina/[4, 4]/thin/1 us 0",
            "mina/[4, 4]/thin/1 ms 1",
            "mina/[2, 2, 2]/fat/1 us 2",
            "mina/[2, 2, 2]/fat/1 ms -1");
    assertThat(manifest.notes()).singleElement().asString().contains("no differences");
  }

  @Test
  void blocksSeeTheirAxesThroughSubstitutions() throws IOException {
    SweepPlan plan =
        sweep.plan(
            """
        axes = [{ key = vars.a, values = ${vars.models} }]
        blocks = [
          { name = alone, set { workload.jobs = [{ model = ${vars.a}, hosts = 2, steps = 1 }], time-limit = 5 s } }
          { name = pairs
            set.workload.jobs = [{ model = ${vars.a}, hosts = 2, steps = 1 }, { model = ${vars.b}, hosts = 2, steps = 1 }]
            axes = [{ name = other, bundles = [{ label = same, set.vars.b = ${vars.a} }, { label = opt, set.vars.b = opt-125m-4 }] }] }]
        """,
            "vars.models=[vit-base-4, bert-base-4]",
            "time-limit=7 s");
    List<String> jobs = new ArrayList<>();
    for (Run run : plan.manifest().runs()) {
      Config config = settings(plan, run);
      jobs.add(
          config.getConfigList("workload.jobs").stream()
              .map(job -> job.getString("model"))
              .collect(Collectors.joining("+")));
      assertThat(config.getString("time-limit")).isEqualTo("7 s");
    }
    assertThat(jobs)
        .containsExactly(
            "vit-base-4",
            "bert-base-4",
            "vit-base-4+vit-base-4",
            "vit-base-4+opt-125m-4",
            "bert-base-4+bert-base-4",
            "bert-base-4+opt-125m-4");
    assertThat(plan.manifest().points().get(0).labels()).containsExactly("alone", "vit-base-4", "");
  }

  @Test
  void theManualsBlocksMakeSixPoints() throws IOException {
    String manual = Files.readString(Checkout.ROOT.resolve("docs/sweeps.md"));
    int start = manual.indexOf("vars.models =");
    Path file =
        Files.writeString(
            folder.resolve("m.conf"), manual.substring(start, manual.indexOf("```", start)));
    assertThat(Invocation.of("sweep", file, "--dry-run").succeeds().out()).contains("6 points");
  }

  @Test
  void anAxisWinsOverTheDefaultOfItsVariable() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("v.conf"),
            Sweeping.SCENARIO
                + """
        vars.n = 1
        workload.count = ${vars.n}
        sweep.axes = [{ key = vars.n, values = [2, 3] }, { name = b, bundles = [{ label = x, set.workload.steps = [${vars.n}] }] }]
        """);
    try (Sweeps sweeps = new Sweeps(Extensions.standard(), 1)) {
      SweepPlan plan = sweeps.plan(SweepFile.of(file, List.of()));
      assertThat(plan.manifest().runs())
          .map(run -> settings(plan, run))
          .map(
              config -> config.getInt("workload.count") + " " + config.getIntList("workload.steps"))
          .containsExactly("2 [2]", "3 [3]");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ key = workload.mix, values = [{ 2 = 1 }] }",
        "{ name = m, bundles = [{ label = two, set.workload.mix { 2 = 1 } }] }"
      })
  void aMixReplacesTheScenariosWhole(String axis) throws IOException {
    SweepPlan plan = sweep.plan("axes = [" + axis + "]");
    assertThat(settings(plan, plan.manifest().runs().get(0)).getObject("workload.mix"))
        .containsOnlyKeys("2");
  }

  @Test
  void seedsDependOnTheBaseSeedAndTheReplicationAlone() throws IOException {
    List<Long> seeds =
        sweep
            .plan("replications = 3, axes = [" + POLICIES + ", { key = seed, values = [1, 2] }]")
            .manifest()
            .runs()
            .stream()
            .map(Run::seed)
            .toList();
    assertThat(seeds.subList(0, 6)).doesNotHaveDuplicates().isEqualTo(seeds.subList(6, 12));
    assertThat(List.of(seeds.get(0), seeds.get(3))).containsExactly(1L, 2L);
  }

  @Test
  void allButTinyRunsGetAnActorForEachDomainUnlessTheFileChooses() throws IOException {
    String consensus = "coordination.protocol=consensus";
    String large = "workload.count=500";
    assertThat(execution(1, consensus, large)).isEqualTo("actors domain 1");
    assertThat(execution(4, consensus, large)).isEqualTo("actors domain 4");
    assertThat(execution(4, consensus)).isEqualTo("sequential domain 1");
    assertThat(execution(4, consensus, "engine.executor=actors")).isEqualTo("actors domain 4");
    assertThat(execution(4, consensus, "engine.layout=entity")).isEqualTo("actors entity 4");
    assertThat(execution(4, consensus, large, "engine.executor=sequential"))
        .isEqualTo("sequential domain 1");
    assertThat(execution(4, large)).as("the ideal level has one thread").endsWith(" 1");
  }

  private String execution(int threads, String... assignments) throws IOException {
    SweepPlan plan = sweep.plan("", assignments);
    RunTask task = plan.task(plan.manifest().runs().get(0), threads);
    Config engine = ConfigFactory.parseString(task.settings()).getConfig("engine");
    return engine.getString("executor") + " " + engine.getString("layout") + " " + task.threads();
  }

  @Test
  void actorsGiveASweepTheSequentialExecutorsTables() throws IOException {
    sweep.file("replications = 3, axes = [" + Sweeping.POLICIES + "]");
    String consensus = "--set=coordination.protocol=consensus";
    sweep.run("plain", consensus, "--set=engine.executor=sequential").succeeds();
    sweep.run("actors", consensus, "--set=engine.executor=actors", "--threads=2").succeeds();
    sweep.sameTables("plain", "actors");
  }

  @Test
  void shardsStayBalancedOverSeveralSweeps() {
    for (int shard = 1; shard <= 3; shard++) {
      ShardBalancer balancer = new ShardBalancer(new Shard(shard, 3));
      assertThat(
              Stream.of(5, 6, 7)
                  .flatMap(cost -> balancer.ownShare(List.of(cost), Integer::doubleValue).stream()))
          .containsExactly(4 + shard);
    }
  }

  @Test
  void shardsPartitionTheRunsByCost() {
    List<Integer> costs = List.of(9, 5, 4, 3, 2, 1);
    assertThat(
            IntStream.rangeClosed(1, 3)
                .mapToObj(
                    i -> new ShardBalancer(new Shard(i, 3)).ownShare(costs, Integer::doubleValue)))
        .containsExactly(List.of(9), List.of(5, 2, 1), List.of(4, 3));
  }

  @Test
  void aSearchMayStartAtAPlainZero() throws IOException {
    String find =
        "find { key = coordination.host-overhead, from = 0, to = 1 ms, result = score, crosses = 0 }";

    assertThat(sweep.plan(find).manifest().find().from()).isEqualTo("0 ms");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      axes = [{ key = sharing.polcy, values = [mina] }]                | Did you mean sharing.policy
      axes = [{ key = sharing.policy, values = [mina, gredy] }]        | At the point sharing.policy = gredy
      axes = [{ key = sharing.policy, values = [] }]                   | an empty list
      axes = [{ key = sharing.policy }]                                | either values
      axes = [{ key = sweep.replications, values = [1] }]              | a scenario's setting
      axes = [{ key = time-limit, values = [1 s, 1000 ms] }]           | comes twice
      axes = [{ key = seed, values = [1] }, { key = seed, values = [2] }] | already
      axes = [{ key = seed, values = [1] }, { name = b, bundles = [{ label = x, set.seed = 2 }] }] | also set by
      axes = [{ name = score, bundles = [{ label = x }] }]             | another name
      axes = [{ name = b, bundles = [{ label = x, set = 3 }] }]        | expected a block
      axes = [{ key = seed, values = ${nowhere} }]                     | cannot fill in
      axes = [{ name = b, bundles = [{ label = x, set.seed = ${nowhere} }] }] | nowhere
      axes = [{ together = [{ key = seed, values = [1] }, { key = vars.x, values = [1, 2] }] }] | equally many
      axes = [{ key = seed, range { from = 1, to = 2, step = 0 } }]    | more than 0
      axes = [{ key = seed, range { from = 1, to = 1e18, step = 1 } }] | at most 100,000
      axes = [{ key = seed, range { from = 0, to = 8, factor = 2 } }]  | more than 0
      axes = [{ key = time-limit, range { from = 1 s, to = 8, step = 1 s } }] | like from
      replications = 1000, axes = [{ key = seed, range { from = 1, to = 1001, step = 1 } }] | limit is 1,000,000
      replications = 2.5                                               | whole number
      replicatons = 2                                                  | Did you mean replications
      axes = [{ key = seed, values = [1] }], exclude = [{ seed = 1 }]  | every point
      axes = [{ key = seed, values = [1] }], exclude = [{ sed = 1 }]   | Did you mean seed
      axes = [{ key = seed, values = [1, 2] }], baseline { seed = 3 }  | no value
      axes = [{ key = seed, values = [1, 2] }], baseline { seed = [1, 2] } | a baseline is one
      report.figures = [{ y = scor }]                                  | Did you mean score
      report.tables = [{ results = score, difference = true }]         | needs sweep.baseline
      find { key = time-limit, from = 1 s, to = 1 s, result = score, crosses = 0 } | more than from
      find { key = time-limit, from = 1 s, to = 2, result = score, crosses = 0 } | like from
      find { key = time-limit, from = 1, to = 2 s, result = score, crosses = 0 } | like to
      axes = [{ key = time-limit, range { from = 1, to = 8 s, step = 1 s } }] | like to
      find { key = time-limit, from = 1 s, to = 2 s, result = scor, crosses = 0 } | the most similar are: score,
      find { key = timelimit, from = 1 s, to = 2 s, result = score, crosses = 0 } | Did you mean time-limit
      find { key = time-limit, from = 1 s, to = 2 s, result = score }     | crosses is missing
      find { key = time-limit, from = 1 s, to = 2 s, result = score, crosses = baseline } | needs sweep.baseline
      find { key = time-limit, from = 1 s, to = 2 s, result = score, crosses = 1 s } | without a unit
      find { key = seed, from = 1, to = 9, result = score, crosses = 0 } | Make it an axis
      axes = [{ key = seed, values = [1] }], find { key = seed, from = 1, to = 9, result = score, crosses = 0 } | Remove that axis
      exclude = [{ time-limit = 1 s }], find { key = time-limit, from = 1 s, to = 2 s, result = score, crosses = 0 } | no such axis
      replications { result = score, ci95 = 0.1 }                      | max is missing
      replications { result = score, max = 9 }                         | either ci95
      replications { result = jct_ns, ci95 = 1%, max = 9 }             | a duration
      replications { result = score, ci95 = 0, max = 9 }               | more than 0
      replications { result = score, ci95 = 1, min = 10, max = 9 }     | from 2 to 9
      replications { result = found, ci95 = 1, max = 9 }               | sweep.find
      report.figures = [{ y = jct_saving, y-range = [0, 30] }]         | such as 5%
      report.figures = [{ y = score, y-range = [1, 0] }]               | more than the first
      report.figures = [{ y = score, y-range = [0, 1], y-scale = log }] | logarithmic
      report.figures = [{ y = score, x-range = [0, 1] }]               | an x axis of numbers
      report.figures = [{ y = score, width = 85 }]                     | in pt, mm, cm or in
      report.tables = [{ results = score, headings = [a, b] }]         | expected 1 heading
      axes = [{ key = seed, values = [1] }], report.tables = [{ results = score, pivot = sed }] | Did you mean seed
      probes.stopwatch {}                                              | stopwatch
      """)
  void badSweepsAreRefusedBeforeAnythingIsWritten(String block, String message) throws IOException {
    sweep.file(block);
    sweep.run("out").isRefused("s.conf:6", message);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void badOptionsAreRefused() throws IOException {
    sweep.file("axes = [" + POLICIES + "]");
    sweep.run("out", "--set", "sharing.policy=never").isRefused("varied by the axis");
    sweep.run("out", "--set", "sharing={ policy = never }").isRefused("varied by the axis");
    sweep.run("out", "--shard", "0/3").isRefused("from 1 to N");
    Invocation.of("sweep", Checkout.ROOT.resolve("conf/quick-start.conf"))
        .isRefused("no sweep block");
  }

  @Test
  void aDryRunListsThePointsAndWritesNothing() {
    Path out = folder.resolve("out");
    assertThat(
            Invocation.of(
                    "sweep",
                    Checkout.ROOT.resolve("conf/example-sweep.conf"),
                    "--dry-run",
                    "--out",
                    out)
                .succeeds()
                .out())
        .hasLineCount(11)
        .contains("policies = MINA, coordination.host-overhead = 100 us", "50 runs");
    assertThat(out).doesNotExist();
  }

  private static Config settings(SweepPlan plan, Run run) {
    return ConfigFactory.parseString(plan.task(run, 1).settings());
  }
}
