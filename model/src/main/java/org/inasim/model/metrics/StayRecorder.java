package org.inasim.model.metrics;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.inasim.model.coordination.MessageKind;
import org.inasim.model.network.StepProgress;
import org.inasim.model.scheduler.Communicator;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.step.CommunicatorPlan;
import org.inasim.model.step.GraphClock;
import org.inasim.model.step.TimedGraph;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/** Books what happens during one stay of a job, at either level of detail. */
public final class StayRecorder {
  private final RunningJob job;
  private final StepReplay replay;
  private final @Nullable GraphReplay inGraph;
  private final List<CollectiveRecorder> communicators = new ArrayList<>(1);
  private final List<JobLedger> ledgers = new ArrayList<>(1);
  private final @Nullable ClusterLoad load;
  private final HostsBusy busy;
  private final @Nullable Observer watcher;
  private TimeAccount lastStep = TimeAccount.EMPTY;

  /** For a reference run, in which only the steps' times matter. */
  public StayRecorder(RunningJob job) {
    this(job, Map.of(), 1, null, null);
  }

  StayRecorder(
      RunningJob job,
      Map<MessageKind, Long> messageBytes,
      long checkpointEvery,
      @Nullable ClusterLoad load,
      @Nullable Observer watcher) {
    this.job = job;
    this.load = load;
    this.watcher = watcher;
    this.replay = new StepReplay(job.timing(), checkpointEvery, load == null);
    this.busy = new HostsBusy(job, load == null ? 0 : load.from);
    TimedGraph graph = job.plan().graph();
    this.inGraph = graph == null ? null : new GraphReplay(graph, job);
    for (Communicator each : job.communicators()) {
      CommunicatorPlan plan = job.plan().communicators().get(each.place());
      CollectiveRecorder recorder =
          new CollectiveRecorder(
              each,
              new Traffic(plan, messageBytes),
              replay,
              inGraph,
              load == null ? null : new StayLoad(load, each, busy.of(plan.hosts())),
              watcher);
      communicators.add(recorder);
      ledgers.add(recorder.ledger);
    }
    if (ledgers.isEmpty()) {
      ledgers.add(new JobLedger(new Traffic(null, messageBytes)));
    }
  }

  public CollectiveRecorder of(Communicator communicator) {
    return communicators.get(communicator.place());
  }

  /** Where the job's own messages are counted. */
  public Traffic traffic() {
    return ledgers.get(0).traffic;
  }

  /** Who wants to hear of each of the job's events, if anybody does. */
  public @Nullable Observer watcher() {
    return watcher;
  }

  /** Books the current step of a graph, whose collectives have all been booked. */
  public void bookStep(GraphClock clock) {
    lastStep = requireNonNull(inGraph).account(clock, load == null);
    replay.addSteps(1, lastStep);
  }

  /**
   * How many steps like the last can be passed by a time. They stop at the end of the warm-up,
   * since only a step that is run shows how its load on the links divides there.
   */
  private long repeatsUntil(GraphClock clock, long until) {
    long from = load == null ? -1 : load.from;
    return clock.repeatsUntil(clock.stepStart() <= from ? Math.min(until, from) : until);
  }

  /** When the last of those steps ends, which is now if there are none. */
  public long endOfRepeats(GraphClock clock, long until) {
    return clock.stepStart() + repeatsUntil(clock, until) * clock.lastStepNanos();
  }

  /** Passes those steps, and returns how many they are. */
  public long repeatStep(GraphClock clock, long until) {
    long count = repeatsUntil(clock, until);
    if (count > 0) {
      replay.addSteps(count, lastStep);
      clock.skip(count);
    }
    return count;
  }

  boolean triedToAggregate() {
    return communicators.stream().anyMatch(each -> each.triedToAggregate);
  }

  /** The account of the steps that had ended by {@code now}. */
  public TimeAccount account(StepProgress progress, long now) {
    return replay.of(progress.stepsDoneBy(now) - job.firstStep());
  }

  /** Ends the stay, because the job leaves its hosts or the run stops. */
  Stay close(StepProgress progress, long now) {
    ClusterLoad cluster = requireNonNull(load);
    long measured = 0;
    long aggregating = 0;
    long rounding = 0;
    int treeMigrations = 0;
    boolean alwaysIsFastest = true;
    LongList treeRecoveries = new LongArrayList(0);
    Tree tree = null;
    for (CollectiveRecorder each : communicators) {
      Communicator communicator = each.communicator;
      measured += requireNonNull(each.load).close(now);
      aggregating += each.aggregationNanos;
      rounding +=
          communicator.aggregates()
              ? communicator.port().roundingNanos() * communicator.timing().allReduces()
              : 0;
      treeMigrations += communicator.treeMigrations();
      alwaysIsFastest &= each.alwaysIsFastest();
      treeRecoveries.addAll(communicator.treeRecoveries());
      tree = tree == null ? communicator.assignment().tree() : tree;
    }
    // Several communicators aggregate at once, so the job's time is their mean.
    int count = Math.max(1, job.aggregating().size());
    cluster.aggregating.add(measured / count, job.hosts().size());
    return new Stay(
        job.id(),
        job.number(),
        job.spec(),
        job.hosts(),
        job.fragments(),
        job.start(),
        progress.lastStepEndBy(now),
        job.firstStep(),
        job.orderedAt(),
        progress.isOverBy(now) && progress.stepsDoneBy(now) < job.spec().steps(),
        tree == null ? null : tree.root(),
        treeMigrations,
        treeRecoveries,
        job.rents(),
        account(progress, now),
        replay.atCheckpoint(),
        aggregating / count,
        busy.close(cluster, now),
        rounding,
        job.timing().compute(),
        alwaysIsFastest,
        !communicators.isEmpty(),
        job.plan().compression(),
        ledgers);
  }
}
