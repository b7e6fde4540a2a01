package org.inasim.model.scheduler;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.inasim.engine.Moment;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Tree;
import org.inasim.model.workload.JobSpec;
import org.jspecify.annotations.Nullable;

/**
 * What the scheduler decided in a run, and when, so that a reference run can replay it. That may go
 * on beside the run, so whoever asks for what is yet to come waits for it.
 */
public final class Schedule {

  /** Where and when a stay began, and how it ended. */
  public static final class Placement {
    final RunningJob.Origin origin;
    final JobSpec spec;
    final int[] hosts;
    final int firstExtraId;
    private final int job;
    private final long start;
    private final CompletableFuture<Departure> departure = new CompletableFuture<>();
    private final int[][] roots;

    private Placement(RunningJob stay) {
      origin = stay.origin();
      spec = stay.spec();
      hosts = stay.hosts().toIntArray();
      firstExtraId = stay.firstExtraId();
      roots = new int[stay.communicators().size()][0];
      job = stay.number();
      start = stay.start();
    }

    public long steps() {
      return spec.steps();
    }

    public long firstStep() {
      return origin.firstStep();
    }

    public int job() {
      return job;
    }

    public long start() {
      return start;
    }

    /** Whether the job gave up these hosts before the run stopped. */
    public boolean left() {
      return leftAfter() >= 0;
    }

    /** When it did, or else when the run stopped. */
    public long endedAt() {
      return await(departure).time;
    }

    /** The steps that it had completed when it left. */
    public long leftAfter() {
      return await(departure).steps;
    }
  }

  private record Departure(long time, long steps) {}

  /**
   * The trees from now on of the communicator at a place in a stay, by the indices of their roots.
   */
  public record Trees(Placement of, int communicator, IntList roots) {}

  /**
   * One round's decisions.
   *
   * @param left the stay whose end prompted it, if one did
   * @param ordered the stays that were told to stop for a move
   */
  public record Entry(
      long time,
      @Nullable Placement left,
      List<Placement> started,
      List<Trees> trees,
      List<Placement> ordered) {
    /** The job after whose events of that instant the round came, or else the last turn. */
    public int turn() {
      return left == null ? Moment.LAST_TURN : left.job;
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Int2ObjectMap<Placement> running = new Int2ObjectOpenHashMap<>();
  private final CompletableFuture<Long> firstTrees = new CompletableFuture<>();
  private final CompletableFuture<Long> stopTime = new CompletableFuture<>();

  /** The round with this place among all, or null if the run had no more. */
  public synchronized @Nullable Entry entry(int index) {
    try {
      while (index >= entries.size() && !stopTime.isDone()) {
        wait();
      }
    } catch (InterruptedException e) {
      throw cancelled();
    }
    return index < entries.size() ? entries.get(index) : null;
  }

  /** Waits until a communicator gets a tree, or the run ends. */
  public void awaitTrees() {
    await(CompletableFuture.anyOf(firstTrees, stopTime));
  }

  /** When the run stopped, or {@link Nanos#NEVER} if all its jobs finished. */
  public long stopTime() {
    return await(stopTime);
  }

  /** Notes that no round is to come. */
  synchronized void end(long stop) {
    running.values().forEach(stay -> stay.departure.complete(new Departure(stop, -1)));
    stopTime.complete(stop);
    notifyAll();
  }

  private static <T> T await(CompletableFuture<T> value) {
    try {
      return value.get();
    } catch (InterruptedException | ExecutionException e) {
      throw cancelled();
    }
  }

  private static CancellationException cancelled() {
    Thread.currentThread().interrupt();
    return new CancellationException("the run was cancelled");
  }

  /** Notes a round, and any stay that ended just before it after so many steps. */
  synchronized void add(Round round, @Nullable RunningJob leaver, long steps) {
    Placement left = leaver == null ? null : running.remove(leaver.number());
    if (left != null) {
      left.departure.complete(new Departure(round.time(), steps));
    }
    List<Placement> started = round.started().stream().map(Placement::new).toList();
    started.forEach(stay -> running.put(stay.job, stay));
    List<Trees> trees = new ArrayList<>(0);
    for (Communicator communicator : round.regrouping().assigned()) {
      Placement stay = running.get(communicator.job().number());
      int[] roots = communicator.assignment().trees().stream().mapToInt(Tree::index).toArray();
      if (!Arrays.equals(roots, stay.roots[communicator.place()])) {
        stay.roots[communicator.place()] = roots;
        trees.add(new Trees(stay, communicator.place(), IntList.of(roots)));
        firstTrees.complete(round.time());
      }
    }
    List<Placement> ordered =
        round.ordered().stream().map(job -> running.get(job.number())).toList();
    if (left != null || !started.isEmpty() || !trees.isEmpty() || !ordered.isEmpty()) {
      entries.add(new Entry(round.time(), left, started, trees, ordered));
      notifyAll();
    }
  }
}
