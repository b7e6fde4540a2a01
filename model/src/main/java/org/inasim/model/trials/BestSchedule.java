package org.inasim.model.trials;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.inasim.model.network.StepClock;
import org.inasim.model.network.StepTiming;

/**
 * Finds the best that any sharing policy could do for a few jobs on one switch, by exhaustive
 * search. Each all-reduce that finds a slot free is tried with and without it. The search skips
 * only states that it has met before, and those that can't beat the best so far even if every later
 * all-reduce gets a slot.
 */
public final class BestSchedule {
  /** A job of at least two hosts. */
  public record JobToSchedule(StepTiming timing, long steps, long start) {}

  /** The search goes as deep as there are all-reduces. */
  public static final int MOST_ALL_REDUCES = 500;

  private final int slots;
  private final int mostStates;
  private final StepClock[] clocks;

  /** Whether each job's last all-reduce aggregated, so that it holds a slot until that ends. */
  private final boolean[] aggregated;

  private final Set<LongList> seen = new HashSet<>();
  private final long[] starts;
  private long best = Long.MAX_VALUE;

  private BestSchedule(List<JobToSchedule> jobs, int slots, int mostStates) {
    this.slots = slots;
    this.mostStates = mostStates;
    clocks =
        jobs.stream()
            .map(job -> new StepClock(job.timing, job.steps, job.start))
            .toArray(StepClock[]::new);
    starts = jobs.stream().mapToLong(JobToSchedule::start).toArray();
    aggregated = new boolean[clocks.length];
  }

  /**
   * The least sum of the jobs' JCTs, each times its hosts, or nothing if the search is too large.
   */
  public static OptionalLong weightedJct(List<JobToSchedule> jobs, int slots, int mostStates) {
    if (jobs.stream().mapToDouble(job -> (double) job.steps * job.timing.allReduces()).sum()
        > MOST_ALL_REDUCES) {
      return OptionalLong.empty();
    }
    BestSchedule search = new BestSchedule(jobs, slots, mostStates);
    search.visit();
    return search.seen.size() > mostStates ? OptionalLong.empty() : OptionalLong.of(search.best);
  }

  private void visit() {
    long bound = lowerBound();
    if (bound >= best || seen.size() > mostStates) {
      return;
    }
    int job = nextToStart();
    if (job < 0) {
      best = bound;
      return;
    }
    long now = clocks[job].nextReady();
    if (IntStream.range(0, clocks.length).filter(other -> holds(other, now, job)).count() < slots) {
      if (!seen.add(state(now, job))) {
        return;
      }
      tryNext(job, true);
    }
    tryNext(job, false);
  }

  private void tryNext(int job, boolean aggregates) {
    StepClock before = clocks[job];
    boolean aggregatedBefore = aggregated[job];
    clocks[job] = before.copy();
    clocks[job].complete(before.nextReady() + before.timing().duration(before.index(), aggregates));
    aggregated[job] = aggregates;
    visit();
    clocks[job] = before;
    aggregated[job] = aggregatedBefore;
  }

  private int nextToStart() {
    int first = -1;
    for (int job = 0; job < clocks.length; job++) {
      if (clocks[job].hasNext()
          && (first < 0 || clocks[job].nextReady() < clocks[first].nextReady())) {
        first = job;
      }
    }
    return first;
  }

  /** Whether a job holds a slot when another asks. Simultaneous events go by job number. */
  private boolean holds(int job, long now, int asker) {
    long end = clocks[job].previousEnd();
    return aggregated[job] && (end > now || (end == now && asker < job));
  }

  /** A lower bound on the weighted JCT, which is exact once all jobs have finished. */
  private long lowerBound() {
    long sum = 0;
    for (int job = 0; job < clocks.length; job++) {
      StepClock clock = clocks[job];
      StepTiming timing = clock.timing();
      long finish = clock.stepStart();
      if (clock.hasNext()) {
        long fastest =
            Math.min(timing.duration(clock.index(), true), timing.duration(clock.index(), false));
        finish = clock.earliestFinish(clock.nextReady() + fastest);
      }
      sum = Math.addExact(sum, Math.multiplyExact(finish - starts[job], (long) timing.hosts()));
    }
    return sum;
  }

  /** All that the rest of the schedule depends on. */
  private LongList state(long now, int asker) {
    LongList state = new LongArrayList(4 * clocks.length);
    for (int job = 0; job < clocks.length; job++) {
      StepClock clock = clocks[job];
      state.add(clock.serial());
      state.add(clock.stepStart());
      state.add(clock.hasNext() ? clock.nextReady() : -1);
      state.add(holds(job, now, asker) ? clock.previousEnd() : -1);
    }
    return state;
  }
}
