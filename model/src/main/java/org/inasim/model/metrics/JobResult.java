package org.inasim.model.metrics;

import it.unimi.dsi.fastutil.ints.IntList;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.inasim.model.Scenario;
import org.inasim.model.workload.JobSpec;
import org.jspecify.annotations.Nullable;

/**
 * How one job fared. Times cover its completed steps.
 *
 * @param start when it was admitted, or null if it never was
 * @param stays where it ran, in order
 * @param hosts its last hosts' numbers, in order
 * @param root the node number of its last tree's root, or null if it had no tree
 * @param hostNames those hosts' own names, if they have any
 * @param warmUp whether the run's results leave it out
 * @param comparison how it fared with free coordination, if that is known
 */
public record JobResult(
    int number,
    JobSpec spec,
    @Nullable Long start,
    List<Stay> stays,
    IntList hosts,
    @Nullable Integer root,
    long completedSteps,
    long jctNanos,
    long alwaysNanos,
    long neverNanos,
    int treeMigrations,
    Recoveries rebuiltTrees,
    JobLedger ledger,
    List<String> hostNames,
    boolean warmUp,
    @Nullable Comparison comparison) {

  public static final List<String> MOVE_COLUMNS =
      List.of(
          "job",
          "order_ns",
          "stop_ns",
          "resume_ns",
          "completed_steps",
          "repeated_steps",
          "moved_hosts",
          "old_host_ids",
          "new_host_ids");

  /** A job's JCT with free coordination, and the steps that it covers. */
  public record Comparison(long jctNanos, long completedSteps) {}

  /** The result of a job with this last stay. A step that was repeated counts where it was kept. */
  public static JobResult of(Stay last) {
    List<Stay> stays = last.history();
    long always = 0;
    long never = 0;
    int treeMigrations = 0;
    Recoveries rebuilt = new Recoveries();
    for (int i = 0; i < stays.size(); i++) {
      Stay stay = stays.get(i);
      long kept = i + 1 < stays.size() ? stays.get(i + 1).firstStep() : stay.endStep();
      always =
          Math.addExact(always, stay.pace().nanosFor(stay.firstStep(), kept, stay.timing(), true));
      never =
          Math.addExact(never, stay.pace().nanosFor(stay.firstStep(), kept, stay.timing(), false));
      treeMigrations += stay.treeMigrations();
      stay.treeRecoveries().forEach((long nanos) -> rebuilt.add(nanos));
    }
    long start = stays.get(0).start();
    return new JobResult(
        last.job(),
        last.spec(),
        start,
        stays,
        last.hosts(),
        last.root(),
        last.endStep(),
        last.end() - start,
        always,
        never,
        treeMigrations,
        rebuilt,
        stays.size() == 1 ? last.ledger() : JobLedger.sumOf(stays),
        List.of(),
        false,
        null);
  }

  public static JobResult neverAdmitted(JobSpec spec, int number) {
    return new JobResult(
        number,
        spec,
        null,
        List.of(),
        IntList.of(),
        null,
        0,
        0,
        0,
        0,
        0,
        new Recoveries(),
        new JobLedger(null),
        List.of(),
        false,
        null);
  }

  /** Adds what only the whole run knows. */
  JobResult within(Scenario scenario, @Nullable Comparison ideal) {
    return new JobResult(
        number,
        spec,
        start,
        stays,
        hosts,
        root,
        completedSteps,
        jctNanos,
        alwaysNanos,
        neverNanos,
        treeMigrations,
        rebuiltTrees,
        ledger,
        scenario.cluster().namesOf(hosts),
        scenario.isWarmUp(spec),
        ideal);
  }

  public boolean finished() {
    return completedSteps == spec.steps();
  }

  /** From arrival to admission, or null if the job never was admitted. */
  public @Nullable Long queueNanos() {
    return start == null ? null : start - spec.arrivalNanos();
  }

  /** From arrival to finish, or null if the job did not finish. */
  public @Nullable Long turnaroundNanos() {
    return start != null && finished() ? start + jctNanos - spec.arrivalNanos() : null;
  }

  /** The job's row of {@code jobs.csv}: numbers and text, with null for an empty cell. */
  public Map<String, @Nullable Object> columns() {
    Map<String, @Nullable Object> row = new LinkedHashMap<>(128);
    row.put("job", number);
    row.put("model", spec.profile().name());
    row.put("hosts", spec.hosts());
    row.put("steps", spec.steps() == JobSpec.ENDLESS ? null : spec.steps());
    row.put("arrival_ns", spec.arrivalNanos());
    row.put("start_ns", start);
    row.put("finish_ns", start != null && finished() ? start + jctNanos : null);
    row.put("queue_ns", queueNanos());
    row.put("turnaround_ns", turnaroundNanos());
    row.put("warm_up", warmUp ? 1 : 0);
    row.put("completed_steps", completedSteps);
    row.put("jct_ns", jctNanos);
    row.put("jct_always_ns", alwaysNanos);
    row.put("jct_never_ns", neverNanos);
    row.put("jct_ideal_ns", comparison == null ? null : comparison.jctNanos());
    row.put("jct_saving", Sum.ratio(neverNanos - jctNanos, neverNanos));
    row.put("coordination_overhead", comparison == null ? null : overhead(comparison));
    row.put("aggregation_ns", ledger.aggregationNanos);
    row.put("tree_migrations", treeMigrations);
    row.put("root", root);
    row.put("host_ids", spaced(hosts));
    row.put("host_names", String.join(" ", hostNames));
    Totals.putCosts(
        row,
        ledger.allReduces,
        ledger.traffic,
        ledger.redone,
        rebuiltTrees,
        BigInteger.valueOf(jctNanos));
    row.put("busiest_host_share", Sum.ratio(ledger.hostBusyNanos + ledger.jobBusyNanos, jctNanos));
    row.put("slowdown", Sum.ratio(jctNanos, neverNanos));
    ledger.slack.putInto(row);
    new Mobility().add(stays).putInto(row, BigInteger.valueOf(jctNanos));
    row.replaceAll(
        (key, value) ->
            value instanceof BigInteger whole && whole.bitLength() < Long.SIZE
                ? (Object) whole.longValue()
                : value);
    return row;
  }

  private static String spaced(IntList hosts) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < hosts.size(); i++) {
      text.append(i == 0 ? "" : " ").append(hosts.getInt(i));
    }
    return text.toString();
  }

  /** The job's rows of {@code moves.csv}. */
  public List<Map<String, Object>> moves() {
    List<Map<String, Object>> rows = new ArrayList<>(0);
    for (int i = 1; i < stays.size(); i++) {
      Stay from = stays.get(i - 1);
      Stay to = stays.get(i);
      List<Object> cells =
          List.of(
              number,
              from.orderedAt(),
              from.end(),
              to.start(),
              from.endStep(),
              from.endStep() - to.firstStep(),
              Mobility.movedHosts(from, to),
              spaced(from.hosts()),
              spaced(to.hosts()));
      Map<String, Object> row = new LinkedHashMap<>();
      MOVE_COLUMNS.forEach(column -> row.put(column, cells.get(row.size())));
      rows.add(row);
    }
    return rows;
  }

  /** Compares the time for a step, since a run that stops early may complete fewer. */
  private @Nullable Double overhead(Comparison ideal) {
    BigInteger idealTime = Sum.product(ideal.jctNanos(), completedSteps);
    return Sum.ratio(Sum.product(jctNanos, ideal.completedSteps()).subtract(idealTime), idealTime);
  }

  /** The job's waits, in a row for each size that its group had. */
  public List<Map<String, @Nullable Number>> waitsByGroupSize() {
    return ledger.allReduces.rowsByGroupSize();
  }
}
