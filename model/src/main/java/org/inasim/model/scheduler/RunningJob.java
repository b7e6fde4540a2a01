package org.inasim.model.scheduler;

import it.unimi.dsi.fastutil.ints.IntImmutableList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.inasim.api.PlacedJob;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.network.Isolation;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepTiming;
import org.inasim.model.noise.Pace;
import org.inasim.model.step.GraphClock;
import org.inasim.model.step.StepPlan;
import org.inasim.model.step.TimedGraph;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Tree;
import org.inasim.model.workload.JobSpec;
import org.jspecify.annotations.Nullable;

/** The scheduler's record of a job's stay on some hosts. A job that moves gets a new one. */
public final class RunningJob {
  /**
   * Where a stay takes up its job's life.
   *
   * @param id the job's number for its first stay, and one that no job has for any other
   * @param stepsBefore the steps that the job had completed, of which it repeats any from {@code
   *     firstStep} on
   */
  record Origin(int id, long admittedAt, long firstStep, long stepsBefore) {}

  private static final double YEAR_NANOS = 365 * 86_400e9;

  private final int number;
  private final Origin origin;
  private final int fragments;
  private final JobSpec spec;
  private final StepPlan plan;
  private final int firstExtraId;
  private final List<Communicator> communicators;
  private final List<Communicator> aggregating;

  /** The job as a whole, for policies. */
  final PlacedJob view;

  private final int[] hosts;

  private final long start;
  private final Pace pace;

  long orderedAt = Nanos.NEVER;

  /** The steps after which the stay is predicted to end: all of the job's, unless it is to move. */
  long stopsAfter;

  /** The steps that the job had completed when it stopped to move, or -1. */
  long stoppedAfter = -1;

  final List<Rent> rents = new ArrayList<>(1);

  RunningJob(
      int number,
      Origin origin,
      JobSpec spec,
      StepPlan plan,
      int firstExtraId,
      ScenarioSpec scenario,
      int[] hosts,
      int fragments,
      long start) {
    this.origin = origin;
    this.fragments = fragments;
    this.number = number;
    this.spec = spec;
    this.stopsAfter = spec.steps();
    this.hosts = hosts;
    this.plan = plan;
    this.firstExtraId = firstExtraId;
    Communicator[] all = new Communicator[plan.communicators().size()];
    Arrays.setAll(
        all,
        place ->
            new Communicator(this, place, plan.communicators().get(place), scenario.cluster()));
    this.communicators = List.of(all);
    this.aggregating =
        plan.graph() == null
            ? communicators
            : communicators.stream().filter(Communicator::aggregates).toList();
    this.view = plan.graph() == null ? all[0].view : new JobView(this, null);

    this.pace =
        scenario.noise().compute().paceOf(scenario.seed(), number, new IntImmutableList(hosts));
    this.start = start;
    if (plan.graph() != null
        && scenario.fastForward()
        && pace.asProfiled()
        && scenario.noise().failures().isOff()) {
      isolation().measureSteps();
    }

    rents.add(
        new Rent(
            start,
            scenario.policies().migration().prices().of(scenario.cluster().fatTree(), hosts())));
  }

  /** Tells the stays of all jobs apart. */
  public int id() {
    return origin.id;
  }

  Origin origin() {
    return origin;
  }

  long admittedAt() {
    return origin.admittedAt;
  }

  /** The step with which the stay begins, counted from 0. */
  public long firstStep() {
    return origin.firstStep;
  }

  /** The steps that the job had completed before its last move. */
  public long stepsBefore() {
    return origin.stepsBefore;
  }

  /** The id of its second communicator, which any others follow. */
  int firstExtraId() {
    return firstExtraId;
  }

  /** A communicator's clock at the start of the stay. */
  public StepClock newClock(Communicator communicator) {
    return new StepClock(communicator.timing(), origin.firstStep, spec.steps(), start);
  }

  /** The clock of its step's graph, unless that of its one communicator does for the job. */
  public @Nullable GraphClock newGraphClock() {
    TimedGraph graph = plan.graph();
    return graph == null
        ? null
        : new GraphClock(graph, pace, origin.firstStep, spec.steps(), start);
  }

  void leaveNetwork() {
    communicators.forEach(each -> each.port().close());
  }

  public Isolation isolation() {
    return communicators.isEmpty() ? Isolation.COMPLETE : communicators.get(0).port().isolation();
  }

  long stepsDone(long now, Poll poll) {
    if (stoppedAfter >= 0) {
      return stoppedAfter;
    }
    return start >= now ? origin.firstStep : poll.stepsDone(number);
  }

  /** So many steps, or those of a year if that is less, so that an endless job can be weighed. */
  double foreseeable(long steps) {
    return Math.min((double) steps, YEAR_NANOS / (double) timing().neverStep());
  }

  /** When the job was told to move, or {@link Nanos#NEVER}. */
  public long orderedAt() {
    return orderedAt;
  }

  /** The fewest blocks that make up its hosts. */
  public int fragments() {
    return fragments;
  }

  /** What it pays for its hosts, and for any that are reserved for its move. */
  public List<Rent> rents() {
    return rents;
  }

  public int number() {
    return number;
  }

  public JobSpec spec() {
    return spec;
  }

  public StepTiming timing() {
    return plan.timing();
  }

  public StepPlan plan() {
    return plan;
  }

  public List<Communicator> communicators() {
    return communicators;
  }

  /** Those that ask to aggregate, and so get trees. */
  public List<Communicator> aggregating() {
    return aggregating;
  }

  /** The tree of the first of them that has one. */
  public @Nullable Tree tree() {
    return aggregating.stream()
        .map(Communicator::tree)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The hosts' numbers, in order. */
  public IntList hosts() {
    return IntImmutableList.of(hosts);
  }

  /** When the stay began. */
  public long start() {
    return start;
  }

  /** How fast the job's hosts really compute, which no policy may see. */
  public Pace pace() {
    return pace;
  }
}
