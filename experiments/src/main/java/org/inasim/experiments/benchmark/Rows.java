package org.inasim.experiments.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.inasim.experiments.benchmark.Work.Own;
import org.jspecify.annotations.Nullable;

/** The lines of each part of the benchmark. The works of one part are timed in turn. */
record Rows(Benchmark.Setup setup, Workloads workloads) {
  /** About a minute of work for one thread, each. */
  private static final int IDEAL_SWEEP_RUNS = 64;

  private static final int ACTOR_SWEEP_RUNS = 4;

  List<Row> of(Benchmark.Part part) throws IOException {
    return switch (part) {
      case CONFERENCE -> List.of(conference());
      case ABLATION -> List.of(ablation());
      case ACTORS -> actors();
      case THREADS -> List.of(threads());
      case SWEEP -> List.of(sweep());
      case ACTOR_SWEEP -> List.of(actorSweep());
      case START -> start();
      case GROWTH -> growth();
      case SIZE -> size();
      case SHARED -> List.of(shared());
      case SHARED_GROWTH -> List.of(sharedGrowth());
      case SHARED_SIZE -> List.of(sharedSize());
      case FASTER_GPUS -> List.of(fasterGpus());
      case GAIN_AWARE -> List.of(gainAware());
      case DEFRAGMENT -> List.of(defragment());
      case TRANSFORMERS -> List.of(transformers());
    };
  }

  private Row conference() {
    Path peer = setup.conferencePeer();
    return againstPeer(
        "conference MINA, 2,000 jobs, ideal",
        workloads.conference(),
        peer == null ? null : new Work.Peer(peer, "sharing-overhead", false));
  }

  private Row ablation() {
    Path peer = setup.journalPeer();
    return againstPeer(
        "journal ablation study, eight runs on all cores",
        workloads.ablation(),
        peer == null ? null : new Work.Peer(peer, "ablation-study", true));
  }

  private static Row againstPeer(String label, Own own, Work.@Nullable Peer peer) {
    return peer == null
        ? Row.of(label, own, timing -> Row.seconds(timing) + "; no peer given")
        : Row.speedUp(label, own, peer);
  }

  private List<Row> actors() {
    Own everyStep = workloads.journalOnActors().set("engine.fast-forward=false");
    return List.of(
        Row.time(
            "journal MINA, 1,000 jobs, consensus, an actor for each entity",
            workloads.journalOnActors().threads(2)),
        Row.of("the same with fast-forward off", everyStep.threads(2), Row::rate),
        Row.of(
            "the same, an actor for each domain",
            everyStep.threads(2).set("engine.layout=domain"),
            Row::rate),
        Row.of(
            "the same, sequential executor",
            everyStep.threads(1).set("engine.executor=sequential"),
            Row::rate),
        Row.of(
            "the same, parallelism offered",
            everyStep.threads(2),
            run ->
                Row.text(
                    "%.1fx; %.1f s of waiting at horizons",
                    run.figure("parallelism"), run.figure("horizon_wait_seconds"))),
        Row.of(
            "16,000 hosts, an actor for each entity",
            workloads.sixteenThousandActors().threads(2).inHeap("1500m"),
            run -> Row.rate(run) + Row.memory(run)));
  }

  private Row threads() {
    Own run = workloads.everyMessage(Own.command("run"));
    return Row.speedUp(
        "journal MINA, consensus, fast-forward off, two threads against one",
        run.threads(2),
        run.threads(1));
  }

  private Row sweep() throws IOException {
    Own sweep = workloads.idealSweep(IDEAL_SWEEP_RUNS);
    return Row.speedUp(
        "a sweep of " + IDEAL_SWEEP_RUNS + " journal runs, two threads against one",
        sweep.threads(2),
        sweep.threads(1));
  }

  private Row actorSweep() throws IOException {
    return Row.time(
        "a sweep of " + ACTOR_SWEEP_RUNS + " journal runs, consensus, fast-forward off, one thread",
        workloads.everyMessage(workloads.sweep(ACTOR_SWEEP_RUNS)).threads(1));
  }

  private List<Row> start() {
    return List.of(
        Row.time("--help", new Own(List.of("--help"), "", false)),
        Row.time("a two-job ideal run", workloads.twoJobs()));
  }

  private List<Row> growth() {
    Own papers = workloads.journal(16, 1000);
    Own tenfold = workloads.journal(160, 10_000);
    return List.of(
        Row.growth("journal MINA, ideal, 10x the jobs", papers, workloads.journal(16, 10_000)),
        Row.growth(
            "10x the hosts and the jobs, first-unclaimed trees",
            papers.set(Workloads.FIRST_UNCLAIMED),
            tenfold.set(Workloads.FIRST_UNCLAIMED)),
        Row.growth("the same with MINA's trees", papers, tenfold));
  }

  private List<Row> size() {
    return List.of(
        Row.timeAndMemory(
            "100,000 hosts and 100,000 jobs, ideal", workloads.hundredThousandHosts().inHeap("3g")),
        Row.timeAndMemory(
            "a million small jobs on 1,024 hosts, ideal",
            workloads.millionSmallJobs().inHeap("320m")));
  }

  private Row shared() {
    return Row.time(
        "journal MINA, ideal, on shared links at 8:2",
        workloads.journal(16, 1000).set(Workloads.SHARED_LINKS));
  }

  private Row sharedGrowth() {
    return Row.growth(
        "small jobs on shared links, from 20 pods and 400 jobs to 80 and 1,600",
        workloads.smallJobsOnSharedLinks(20, 400),
        workloads.smallJobsOnSharedLinks(80, 1600));
  }

  private Row sharedSize() {
    return Row.time(
        "small jobs on shared links, 200 pods and 4,000 jobs",
        workloads.smallJobsOnSharedLinks(200, 4000));
  }

  private Row fasterGpus() {
    return Row.time(
        "journal MINA, ideal, GPUs twice as fast",
        workloads.journal(16, 1000).set(Workloads.FASTER_GPUS));
  }

  private Row gainAware() {
    return Row.growth(
        "the gain-aware policies, GPUs twice as fast, 10x the hosts and the jobs",
        workloads.gainAware(16, 1000),
        workloads.gainAware(160, 10_000));
  }

  private Row defragment() {
    return Row.growth(
        "defragment, from 128 hosts to 2,560, with 20x the jobs",
        workloads.defragmenting(4),
        workloads.defragmenting(80));
  }

  /** The heap leaves Java a quarter of a gigabyte for itself. */
  private Row transformers() throws IOException {
    return Row.of(
        "a month of 5,000 transformer jobs on 1,024 dgx-h100 hosts, in 1 GB",
        workloads.transformerMonth().inHeap("750m"),
        run ->
            Row.seconds(run)
                + Row.memory(run)
                + (run.peakMegabytes() > 1000 ? ", which is too much" : ""));
  }
}
