package org.inasim.experiments.sweep;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.inasim.experiments.output.Shell;
import org.inasim.experiments.sweep.plan.ShardBalancer;
import org.inasim.experiments.sweep.plan.SweepPlan;
import org.inasim.experiments.sweep.results.Rounds;
import org.inasim.experiments.sweep.results.SweepResults;
import org.inasim.experiments.sweep.store.Run;
import org.inasim.experiments.sweep.store.SweepFolder;
import org.inasim.experiments.sweep.work.Backlog;
import org.inasim.experiments.sweep.work.RunTask;

/** One command's share of a sweep: finds what is left to run, and saves each outcome. */
final class SweepExecution implements Backlog.Client {
  private final SweepPlan plan;
  private final SweepFolder folder;
  private final Listener listener;

  /** How many rows each key has in this round: points with the same settings share their runs. */
  private final Map<String, Integer> rows = new HashMap<>();

  private final Rounds rounds;
  private final List<SweepOutcome.Failure> failures = new ArrayList<>();
  private int reused;
  private int executed;
  private int failed;
  private int doneInRound;

  SweepExecution(SweepPlan plan, SweepFolder folder, ShardBalancer balancer, Listener listener) {
    this.plan = plan;
    this.folder = folder;
    this.listener = listener;
    rounds =
        new Rounds(
            folder,
            plan.manifest(),
            runs -> ownShare(runs, balancer),
            families -> balancer.ownShare(families, plan::cost));
  }

  private List<Run> ownShare(List<Run> runs, ShardBalancer balancer) {
    Map<String, List<Run>> byKey =
        runs.stream()
            .collect(Collectors.groupingBy(Run::key, LinkedHashMap::new, Collectors.toList()));
    return balancer.ownShare(List.copyOf(byKey.values()), twins -> plan.cost(twins.get(0))).stream()
        .flatMap(List::stream)
        .toList();
  }

  /**
   * Starts a round, and returns its runs to execute, the longest first. At the end there are none.
   */
  List<Run> nextRound() {
    int reusedBefore = reused;
    List<Run> left = new ArrayList<>();
    List<Run> runs;
    do {
      runs = rounds.next();
      rows.clear();
      for (Run run :
          runs.stream().filter(one -> rows.merge(one.key(), 1, Integer::sum) == 1).toList()) {
        if (folder.store().has(run.key(), plan.manifest().keepJobs())) {
          reused += rows(run);
        } else {
          left.add(run);
        }
      }
    } while (left.isEmpty() && !runs.isEmpty());
    left.sort(Comparator.<Run>comparingDouble(plan::cost).reversed());
    doneInRound = 0;
    listener.onStart(left.stream().mapToInt(this::rows).sum(), reused - reusedBefore);
    return left;
  }

  private int rows(Run run) {
    return requireNonNull(rows.get(run.key()));
  }

  @Override
  public RunTask task(Run run, int threads) {
    return plan.task(run, threads);
  }

  @Override
  public void succeeded(Run run, byte[] archive) throws IOException {
    folder.save(run.key(), archive);
    executed += rows(run);
    advance(run);
  }

  @Override
  public void failed(Run run, String reason) throws IOException {
    Path scenario = folder.saveFailed(run.key(), plan.task(run, 1).settings());
    String point = plan.manifest().describe(run.point());
    SweepOutcome.Failure failure =
        new SweepOutcome.Failure(
            (point.isEmpty() ? "" : point + ", ") + "replication " + run.replication(),
            reason,
            plan.plugins()
                .addTo(
                    Shell.command(List.of("inasim", "run", scenario.toAbsolutePath().toString()))));
    failures.add(failure);
    failed += rows(run);
    listener.onFailure(failure);
    advance(run);
  }

  private void advance(Run run) {
    doneInRound += rows(run);
    listener.onProgress(doneInRound);
  }

  SweepOutcome outcome(Optional<SweepResults> results) {
    return new SweepOutcome(
        folder.path(),
        results.map(SweepResults::manifest).orElse(plan.manifest()),
        reused,
        executed,
        results.map(SweepResults::missing).orElse(failed),
        List.copyOf(failures),
        results);
  }
}
