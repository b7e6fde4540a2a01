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
 * @param scratch a folder for the files that commands need
 */
record Workloads(@Nullable Path reference, boolean tiny, Path scratch) {
  static final String FIRST_UNCLAIMED = "trees.policy=first-unclaimed";
  static final String FASTER_GPUS = "workload.compute-speedup=2";
  static final String[] SHARED_LINKS = {"network.model=shared", "cluster.up-links=[1,2,2]"};

  private static final String[] JOURNAL_SLOTS = {
    "aggregation.switch-slots=1", "aggregation.link-slots=unlimited"
  };
  private static final String IDEAL = "coordination.protocol=ideal";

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

  /** The journal's MINA under consensus, with no step passed over. */
  Own everyMessage(Own command) {
    return drawn(command, 1000).set(JOURNAL_SLOTS).set("engine.fast-forward=false");
  }

  /** A sweep of nothing but replications. */
  Own sweep(int runs) throws IOException {
    return Own.command("sweep", file("sweep.conf", "sweep.replications = " + (tiny ? 2 : runs)));
  }

  Own idealSweep(int runs) throws IOException {
    return drawn(sweep(runs), 1000).set(JOURNAL_SLOTS).set(IDEAL);
  }

  Own twoJobs() {
    return Own.command("run").set(IDEAL, "workload.count=2");
  }

  /** The journal's MINA on a cluster of the papers' pods. */
  Own journal(int pods, int jobs) {
    return drawn(Own.command("run"), jobs).set(JOURNAL_SLOTS).set(IDEAL, papersPods(pods));
  }

  Own gainAware(int pods, int jobs) {
    return journal(pods, jobs)
        .set(
            FASTER_GPUS,
            "placement.policy=gain-aware",
            "trees.policy=gain-aware",
            "sharing.policy=gain-aware");
  }

  /** Short jobs that communicate most of the time, and often straddle racks. */
  Own smallJobsOnSharedLinks(int pods, int jobs) {
    Own run =
        Own.command("run")
            .set(SHARED_LINKS)
            .set(
                IDEAL,
                FIRST_UNCLAIMED,
                papersPods(pods),
                "workload.mix={2=2,3=2,6=3,10=2,20=1}",
                "workload.steps=[3,6]",
                "workload.models=[vit-base-4]",
                "workload.compute-speedup=4");
    return drawn(run, jobs);
  }

  /** The cluster and the jobs of the migration experiment, which has four pods of 32 hosts. */
  Own defragmenting(int pods) {
    String model = "precision=bf16,step-time=12s";
    Own run =
        Own.command("run")
            .set(
                IDEAL,
                "network.model=shared",
                "cluster.down-links=[8,4," + pods + "]",
                "cluster.up-links=[1,1,4]",
                "workload.custom-models.llm-30b={parameters=30e9,bucket-size=30GB," + model + "}",
                "workload.custom-models.llm-70b={parameters=70e9,bucket-size=70GB," + model + "}",
                "workload.models=[llm-30b,llm-70b]",
                "workload.steps=[200,400,800]",
                "workload.mix={2=1,3=1,4=2,6=2,10=2,12=2,20=1}",
                "workload.mean-interarrival=" + 4 * 480 / pods + "s",
                "placement.policy=pack",
                "trees.policy=none",
                "migration.policy=defragment",
                "migration.checkpoint.size=0B");
    return drawn(run, 25 * pods);
  }

  /** An include finds the built-in scenario, whatever the working directory holds. */
  Own transformerMonth() throws IOException {
    Own run = Own.command("run", file("month.conf", "include \"conf/transformer-month.conf\""));
    return tiny ? shrunk(run) : run;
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
        .set(papersPods(tiny ? 20 : 250), "engine.fast-forward=false");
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
    return tiny ? shrunk(command) : command.set("workload.count=" + jobs);
  }

  private static Own shrunk(Own command) {
    return command.set("workload.count=8", "workload.steps=[2]");
  }

  private static String papersPods(int pods) {
    return "cluster.down-links=[8,8," + pods + "]";
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(scratch.resolve(name), text).toString();
  }

  private static String quoted(Path path) {
    return ConfigUtil.quoteString(path.toString());
  }
}
