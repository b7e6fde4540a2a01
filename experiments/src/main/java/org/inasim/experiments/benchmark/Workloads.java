package org.inasim.experiments.benchmark;

import com.typesafe.config.ConfigUtil;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.inasim.experiments.benchmark.Work.Own;
import org.jspecify.annotations.Nullable;

/**
 * The scenarios that the benchmark runs, as changes to the default settings.
 *
 * @param reference a folder with the authors' {@code profiles} and {@code jobs}; without it, jobs
 *     are drawn from the same mix, with the built-in models
 * @param tiny whether to shrink everything, only to see that it works
 */
record Workloads(@Nullable Path reference, boolean tiny) {
  /** About a minute of work for one thread. */
  static final int SWEEP_RUNS = 64;

  private static final String[] JOURNAL_SLOTS = {
    "aggregation.switch-slots=1", "aggregation.link-slots=unlimited"
  };
  private static final String IDEAL = "coordination.protocol=ideal";
  private static final String FIRST_UNCLAIMED = "trees.policy=first-unclaimed";

  Own conference() {
    return papersJobs(Own.command("run"), 2000)
        .set(IDEAL, "trees.policy=mina-conference", "sharing.mina.weight-by-hosts=false");
  }

  Own ablation() {
    Own study = Own.command("experiment", "ablation-study", "--edition", "journal");
    return papersJobs(tiny ? study.with("--quick") : study, 1000).set("sweep.replications=1");
  }

  Own journalOnActors() {
    return papersJobs(Own.command("run"), 1000).set(JOURNAL_SLOTS);
  }

  Own sweep(Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("sweep.conf"), "sweep.replications = " + (tiny ? 2 : SWEEP_RUNS));
    return drawn(Own.command("sweep", file.toString()), 1000).set(JOURNAL_SLOTS).set(IDEAL);
  }

  Own twoJobs() {
    return Own.command("run").set(IDEAL, "workload.count=2");
  }

  /** The journal's MINA on a cluster of the papers' pods. */
  Own scaled(int pods, int jobs, boolean minaTrees) {
    Own run =
        drawn(Own.command("run"), jobs)
            .set(JOURNAL_SLOTS)
            .set(IDEAL, "cluster.down-links=[8,8," + pods + "]");
    return minaTrees ? run : run.set(FIRST_UNCLAIMED);
  }

  Own hundredThousandHosts() {
    return drawn(Own.command("run"), 100_000)
        .set(JOURNAL_SLOTS)
        .set(
            IDEAL, FIRST_UNCLAIMED, "cluster.down-links=[20,50,100]", "cluster.up-links=[1,20,50]");
  }

  Own sixteenThousandActors() {
    return drawn(Own.command("run"), 1500)
        .set(JOURNAL_SLOTS)
        .set("cluster.down-links=[8,8," + (tiny ? 20 : 250) + "]", "engine.fast-forward=false");
  }

  Own millionSmallJobs() {
    return drawn(Own.command("run").set("workload.steps=[1,2,3]"), 1_000_000)
        .set(JOURNAL_SLOTS)
        .set(IDEAL, FIRST_UNCLAIMED, "workload.mix=3");
  }

  private Own papersJobs(Own command, int jobs) {
    return reference == null || tiny
        ? drawn(command, jobs)
        : command.set(
            "workload.jobs=" + quoted(reference.resolve("jobs/mix-1-" + jobs + ".csv")),
            "workload.profiles=" + quoted(reference.resolve("profiles")));
  }

  private Own drawn(Own command, int jobs) {
    return tiny
        ? command.set("workload.count=8", "workload.steps=[2]")
        : command.set("workload.count=" + jobs);
  }

  private static String quoted(Path path) {
    return ConfigUtil.quoteString(path.toString());
  }
}
