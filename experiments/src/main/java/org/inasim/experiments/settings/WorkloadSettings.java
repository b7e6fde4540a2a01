package org.inasim.experiments.settings;

import com.typesafe.config.Config;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.input.Wording;
import org.inasim.experiments.output.Numbers;
import org.inasim.model.topology.Cluster;
import org.inasim.model.workload.DrawnWorkload;
import org.inasim.model.workload.HostMix;
import org.inasim.model.workload.JobSize;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.ModelChances;
import org.inasim.model.workload.Submission;
import org.inasim.model.workload.TrainingModel;
import org.inasim.model.workload.Workload;

/** Reads the {@code workload} block. */
final class WorkloadSettings {
  private enum Unit {
    HOSTS,
    GPUS
  }

  /** The keys that only a drawn workload uses. An import uses {@code models} too. */
  private static final List<String> DRAWING =
      List.of("count", "mix", "mix-unit", "steps", "mean-interarrival", "users", "priorities");

  private final Setting block;
  private final int clusterHosts;
  private final int gpusPerHost;
  private final InputFiles files;
  private final Consumer<String> notes;
  private final Models models;
  private final Set<Map.Entry<String, Integer>> checked = new HashSet<>();
  private final Set<String> overflowing = new HashSet<>();

  WorkloadSettings(
      Setting root, Cluster cluster, int gpusPerHost, InputFiles files, Consumer<String> notes) {
    this.block = root.get("workload");
    this.clusterHosts = cluster.hosts();
    this.gpusPerHost = gpusPerHost;
    this.files = files;
    this.notes = notes;
    this.models = new Models(root, files, notes);
  }

  /**
   * Reads the jobs.
   *
   * @param substituted tells whether some {@code ${...}} uses a key, which then has an effect
   * @param submissions whether anything reads a file's users, priorities and time limits
   */
  Workload read(long seed, Config defaults, Predicate<String> substituted, boolean submissions) {
    int count = (int) block.get("count").count(1, Workload.MOST_JOBS);
    HostMix mix =
        new HostMix(
            weights(block.get("mix")), block.get("mix-unit").choice(Unit.class) == Unit.GPUS);
    List<Long> steps =
        block.get("steps").list().stream().map(item -> item.count(1, JobList.MOST_STEPS)).toList();
    long gap = block.get("mean-interarrival").duration();
    List<String> users = block.get("users").listOrNone().stream().map(Submissions::user).toList();
    List<Long> priorities =
        block.get("priorities").listOrNone().stream().map(Submissions::priority).toList();
    if (block.get("jobs").isSet()) {
      for (String key : DRAWING) {
        if (!block.get(key).value().equals(defaults.getValue("workload." + key))
            && !substituted.test("workload." + key)) {
          notes.accept(
              block.get(key).where() + " has no effect, since workload.jobs lists the jobs.");
        }
      }
      return listed(block.get("jobs"), submissions);
    }
    if (mix.largest().hostsOn(gpusPerHost) > clusterHosts) {
      throw block
          .get("mix")
          .error(
              "this mix has jobs of %s, but the cluster has %s. Use a larger cluster, list the jobs in workload.jobs, or give weights by size, as in workload.mix = { 1 = 1, 2 = 3 }"
                  .formatted(describe(mix.largest()), room(mix.largest())));
    }
    List<TrainingModel> chosen = models.drawn();
    if (models.leavesOwnUnused()) {
      notes.accept(
          "no job gets a model of your own, since workload.models names only built-in ones.");
    }
    requireFit(chosen, mix.sizes().stream().map(size -> size.ranks(gpusPerHost)).toList());
    return new DrawnWorkload(count, chosen, steps, mix, gpusPerHost, gap, users, priorities, seed);
  }

  /** Refuses a size, in GPUs, that no model fits, and notes the models that no size gets. */
  private void requireFit(List<TrainingModel> chosen, List<Integer> sizes) {
    Set<TrainingModel> unused = new LinkedHashSet<>(chosen);
    for (int gpus : sizes) {
      List<TrainingModel> candidates = ModelChances.candidates(chosen, gpus);
      if (candidates.isEmpty()) {
        TrainingModel first = chosen.get(0);
        throw block
            .get("mix")
            .error(
                "this mix has jobs of %s, which none of workload.models fits: %s %s. Change the mix, or add a model"
                    .formatted(
                        Numbers.count(gpus, "GPU"),
                        first.name(),
                        first.misfit(gpus).orElseThrow() + hostSize()));
      }
      candidates.forEach(unused::remove);
      candidates.forEach(model -> noteOverflow(model, gpus, block.get("models")::where));
    }
    int largest = Collections.max(sizes);
    for (TrainingModel model : unused) {
      notes.accept(
          "%s: no job of this mix gets %s, which %s."
              .formatted(
                  block.get("models").where(),
                  model.name(),
                  model.misfit(largest).or(() -> model.overflow(largest)).orElseThrow()));
    }
  }

  /** Notes a model whose state does not fit the GPU, for the first such size. */
  private void noteOverflow(TrainingModel model, int gpus, Supplier<String> where) {
    if (!overflowing.contains(model.name()) && checked.add(Map.entry(model.name(), gpus))) {
      model
          .overflow(gpus)
          .ifPresent(
              why -> {
                overflowing.add(model.name());
                notes.accept(
                    "%s: on %s, %s %s. It is simulated all the same."
                        .formatted(where.get(), Numbers.count(gpus, "GPU"), model.name(), why));
              });
    }
  }

  /** The files that the workload was read from. */
  List<Path> filesUsed() {
    return Stream.concat(block.get("jobs").pathIfRead().stream(), models.filesUsed().stream())
        .toList();
  }

  private Workload listed(Setting jobs, boolean submissions) {
    JobList list =
        jobs.isList()
            ? JobList.of(jobs)
            : jobs.file(
                files, JobList.class, content -> JobList.parse(content, Wording.file(jobs.path())));
    list.notes().forEach(notes);
    if (gpusPerHost == 1
        && list.entries().stream()
            .map(JobList.Entry::size)
            .anyMatch(size -> size.hosts() > 0 && size.gpus() > size.hosts())) {
      notes.accept(
          "network.host.gpus is 1, so the imported jobs take the whole hosts that they had. Set it to what those hosts had, and small jobs share them.");
    }
    List<JobSpec> specs = new ArrayList<>(list.entries().stream().map(this::job).toList());
    if (jobs.isList() || submissions) {
      Iterator<Submission> each = submissionsOf(jobs).iterator();
      specs.replaceAll(job -> job.submitted(each.next()));
    }
    return Workload.of(specs);
  }

  private List<Submission> submissionsOf(Setting jobs) {
    return jobs.isList()
        ? jobs.list().stream().map(Submissions::of).toList()
        : jobs.file(
                files,
                Submissions.class,
                content -> Submissions.parse(content, Wording.file(jobs.path())))
            .ofJobs();
  }

  private JobSpec job(JobList.Entry entry) {
    JobSize size = entry.size();
    if (size.hostsOn(gpusPerHost) > clusterHosts) {
      throw entry.error(
          "the job needs %s, but the cluster has %s. Make the job smaller, or cluster.down-links %slarger"
              .formatted(
                  describe(size),
                  room(size),
                  size.isInGpus(gpusPerHost) ? "or network.host.gpus " : ""));
    }
    TrainingModel model = models.named(entry.model(), entry::error);
    int gpus = size.ranks(gpusPerHost);
    Optional<String> misfit = model.misfit(gpus);
    if (misfit.isPresent()) {
      throw entry.error(model.name() + " " + misfit.get() + hostSize());
    }
    noteOverflow(model, gpus, entry.where());
    return size.job(model, gpusPerHost, entry.steps(), entry.arrivalNanos());
  }

  private String hostSize() {
    return ". A host has " + gpusPerHost + " (network.host.gpus)";
  }

  private String describe(JobSize size) {
    return size.isInGpus(gpusPerHost) ? size.gpus() + " GPUs" : size.hosts() + " hosts";
  }

  /** The cluster's size, in the terms of a job's. */
  private String room(JobSize size) {
    return size.isInGpus(gpusPerHost)
        ? Numbers.count(clusterHosts, "host") + " of " + Numbers.count(gpusPerHost, "GPU")
        : String.valueOf(clusterHosts);
  }

  private static SortedMap<Integer, Double> weights(Setting mix) {
    if (mix.isList()) {
      throw mix.expected("the number of a mix, or weights by host count such as { 2 = 1, 8 = 3 }");
    }
    if (!mix.isBlock()) {
      return HostMix.ofPapers((int) mix.count(1, HostMix.PAPERS_MIXES)).weights();
    }
    SortedMap<Integer, Double> weights = new TreeMap<>();
    for (String hosts : mix.names()) {
      if (!hosts.matches("[1-9]\\d{0,7}")) {
        throw mix.get(hosts)
            .error("a mix's keys are host counts from 1 up, as in { 2 = 1, 8 = 3 }");
      }
      weights.put(Integer.valueOf(hosts), mix.get(hosts).number(0, 1e15));
    }
    if (weights.values().stream().allMatch(weight -> weight == 0)) {
      throw mix.error("at least one host count needs a weight above 0");
    }
    return weights;
  }
}
