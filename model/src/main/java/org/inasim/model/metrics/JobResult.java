package org.inasim.model.metrics;

import static org.inasim.model.metrics.ResultKey.ARRIVAL_NS;
import static org.inasim.model.metrics.ResultKey.BUSIEST_HOST_SHARE;
import static org.inasim.model.metrics.ResultKey.COST;
import static org.inasim.model.metrics.ResultKey.FINISH_NS;
import static org.inasim.model.metrics.ResultKey.GPUS;
import static org.inasim.model.metrics.ResultKey.HOSTS;
import static org.inasim.model.metrics.ResultKey.HOST_IDS;
import static org.inasim.model.metrics.ResultKey.HOST_NAMES;
import static org.inasim.model.metrics.ResultKey.JOB;
import static org.inasim.model.metrics.ResultKey.MODEL;
import static org.inasim.model.metrics.ResultKey.QUEUE_NS;
import static org.inasim.model.metrics.ResultKey.ROOT;
import static org.inasim.model.metrics.ResultKey.START_NS;
import static org.inasim.model.metrics.ResultKey.STEPS;
import static org.inasim.model.metrics.ResultKey.TURNAROUND_NS;
import static org.inasim.model.metrics.ResultKey.WARM_UP;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.workload.JobSpec;
import org.jspecify.annotations.Nullable;

/**
 * How one job fared.
 *
 * @param stays where it ran, in order; none if it was never admitted
 * @param until when it finished, or else when the run stopped
 * @param neverNanos its JCT in the reference run without aggregation
 * @param idealNanos its JCT in the one with free coordination, if that was run
 */
public record JobResult(
    ScenarioSpec scenario,
    int number,
    JobSpec spec,
    List<Stay> stays,
    long until,
    long neverNanos,
    @Nullable Long idealNanos) {
  public static final List<String> COLUMNS = ResultKey.OF_JOB.stream().map(ResultKey::key).toList();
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

  /** The JCT if the stays took the reference's times. The pauses between them stay as they were. */
  static long jctIn(ReferenceTimes reference, List<Stay> stays) {
    long jct = 0;
    for (int i = 0; i < stays.size(); i++) {
      long pause = i == 0 ? 0 : stays.get(i).start() - stays.get(i - 1).end();
      jct = Math.addExact(jct, pause + reference.nanos(stays.get(i)));
    }
    return jct;
  }

  private @Nullable Stay last() {
    return stays.isEmpty() ? null : stays.get(stays.size() - 1);
  }

  /** When it began, or null if it was never admitted. */
  public @Nullable Long start() {
    return stays.isEmpty() ? null : stays.get(0).start();
  }

  /** Its last hosts' numbers, in order. */
  public IntList hosts() {
    Stay last = last();
    return last == null ? IntList.of() : last.hosts();
  }

  /** The node number of its last tree's root, or null if it had no tree. */
  public @Nullable Integer root() {
    Stay last = last();
    return last == null ? null : last.root();
  }

  public long completedSteps() {
    Stay last = last();
    return last == null ? 0 : last.endStep();
  }

  public boolean finished() {
    return finished(stays);
  }

  static boolean finished(List<Stay> stays) {
    Stay last = stays.isEmpty() ? null : stays.get(stays.size() - 1);
    return last != null && last.endStep() == last.spec().steps();
  }

  /** From its start to the end of its last completed step. */
  public long jctNanos() {
    return jctIn(ReferenceTimes.AS_RUN, stays);
  }

  /** From its start to its finish, or to the run's stop. */
  long runningNanos() {
    return stays.isEmpty() ? 0 : Math.max(0, until - stays.get(0).start());
  }

  /** When the job gave up the hosts of a stay, which it keeps during the pause of a move. */
  long heldUntil(int stay) {
    return stay + 1 < stays.size()
        ? stays.get(stay + 1).start()
        : Math.max(until, stays.get(stay).start());
  }

  /** The account of its completed steps. One that was repeated counts where it was kept. */
  public TimeAccount account() {
    TimeAccount account = TimeAccount.EMPTY;
    for (int i = 0; i < stays.size(); i++) {
      account = account.plus(1, i + 1 < stays.size() ? stays.get(i).saved() : stays.get(i).done());
    }
    return account;
  }

  /** Its steps, with the one in progress as the part of a mean step that it has lasted so far. */
  double progress() {
    Stay last = last();
    if (last == null || until <= last.end()) {
      return (double) completedSteps();
    }
    double step =
        completedSteps() == 0 ? last.leastStepNanos() : (double) jctNanos() / completedSteps();
    return completedSteps() + Math.min(1, (until - last.end()) / step);
  }

  /** What it paid from some time on, for its hosts or its part of one. */
  double cost(long from) {
    double cost = 0;
    for (int i = 0; i < stays.size(); i++) {
      cost += stays.get(i).cost(from, heldUntil(i));
    }
    return cost * ((double) heldGpus() / ((double) spec.hosts() * gpusPerHost()));
  }

  private int gpusPerHost() {
    return scenario.network().gpusPerHost();
  }

  /** Its weight in sums by hosts, which is counted in GPUs so that part of a host is exact. */
  long heldGpus() {
    return spec.heldGpus(gpusPerHost());
  }

  /** Whether the run's sums over jobs leave it out. */
  public boolean warmUp() {
    return scenario.isWarmUp(spec);
  }

  /** From arrival to start, or null if the job never was admitted. */
  public @Nullable Long queueNanos() {
    return stays.isEmpty() ? null : stays.get(0).start() - spec.arrivalNanos();
  }

  /** From arrival to finish, or null if the job did not finish. */
  public @Nullable Long turnaroundNanos() {
    return finished() ? until - spec.arrivalNanos() : null;
  }

  /** Its {@link #cells} by name. */
  public Map<String, @Nullable Object> columns() {
    Map<String, @Nullable Object> row = new LinkedHashMap<>(2 * COLUMNS.size());
    cells().forEach(cell -> row.put(COLUMNS.get(row.size()), cell));
    return row;
  }

  /** The job's row of {@code jobs.csv}: numbers and text, with null for an empty cell. */
  public List<@Nullable Object> cells() {
    ResultValues values = new ResultValues();
    JobSums sums = new JobSums(scenario);
    sums.add(this);
    sums.putInto(values, idealNanos != null);
    values.put(JOB, number);
    values.put(MODEL, spec.model().name());
    values.put(HOSTS, spec.hosts());
    values.put(GPUS, spec.ranks(gpusPerHost()));
    values.put(STEPS, spec.steps() == JobSpec.ENDLESS ? null : spec.steps());
    values.put(ARRIVAL_NS, spec.arrivalNanos());
    values.put(START_NS, start());
    values.put(FINISH_NS, finished() ? until : null);
    values.put(QUEUE_NS, queueNanos());
    values.put(TURNAROUND_NS, turnaroundNanos());
    values.put(WARM_UP, warmUp() ? 1 : 0);
    values.put(ROOT, root());
    values.put(HOST_IDS, spaced(hosts()));
    values.put(HOST_NAMES, String.join(" ", scenario.cluster().namesOf(hosts())));
    long busy = stays.stream().mapToLong(Stay::hostBusyNanos).sum();
    values.put(BUSIEST_HOST_SHARE, Sum.ratio(busy, runningNanos()));
    values.put(COST, cost(0));
    return values.ofJob();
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

  /** The job's waits, in a row for each size that its group had. */
  public List<Map<String, @Nullable Number>> waitsByGroupSize() {
    AllReduceTally all = new AllReduceTally();
    stays.forEach(stay -> stay.ledgers().forEach(ledger -> all.addAll(ledger.allReduces)));
    return all.rowsByGroupSize();
  }
}
