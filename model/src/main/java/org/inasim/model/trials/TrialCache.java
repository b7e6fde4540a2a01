package org.inasim.model.trials;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.inasim.api.SharingPolicy;
import org.inasim.api.TrialResult;
import org.inasim.model.network.StepTiming;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the results of recent trials. A trial depends only on its key, so any runs may share
 * one cache, also at the same time, and it never changes a result.
 */
public final class TrialCache {
  /** Jobs are in the trial's order. Equal policies decide alike. */
  record TrialKey(int slots, SharingPolicy policy, List<TrialJob> jobs) {}

  /** A trial's result or, if it has none, the score that it was asked to beat. */
  private record Known(@Nullable TrialResult result, double unbeaten) {}

  private static final int REMEMBERED = 200_000;

  /** Each takes some kilobytes. */
  private static final int MOST_JOBS = 10_000;

  /** Bounds can take a megabyte each. Jobs beyond this many get none, and slower trials. */
  private static final int MOST_BOUNDS = 128;

  private final Map<TrialKey, Known> results = new ConcurrentHashMap<>();
  private final Map<TrialKey, ReducedTrials.Outcome> reduced = new ConcurrentHashMap<>();
  private final AtomicLong made = new AtomicLong();
  private final Map<StepTiming, TrialJob> jobs = new ConcurrentHashMap<>();
  private final Map<LongList, TrialJob> byTimes = new ConcurrentHashMap<>();

  @Nullable TrialResult get(TrialKey key, double toBeat, Supplier<@Nullable TrialResult> trial) {
    Known known = results.get(key);
    if (known == null || (known.result == null && toBeat < known.unbeaten)) {
      makeRoom();
      known = new Known(trial.get(), toBeat);
      results.put(key, known);
    }
    return known.result;
  }

  ReducedTrials.Outcome getReduced(TrialKey key, Supplier<ReducedTrials.Outcome> trial) {
    ReducedTrials.Outcome known = reduced.get(key);
    if (known == null) {
      makeRoom();
      known = trial.get();
      reduced.put(key, known);
    }
    return known;
  }

  /** Most trials are asked for again soon, or never. */
  private void makeRoom() {
    if (results.size() + reduced.size() >= REMEMBERED || jobs.size() >= MOST_JOBS) {
      results.clear();
      reduced.clear();

      jobs.clear();
      byTimes.clear();
    }
  }

  /** Jobs with the same times get the same bounds, whatever their host counts. */
  TrialJob jobOf(StepTiming timing) {
    TrialJob job = jobs.get(timing);
    if (job == null) {
      LongList times = timesOf(timing);
      job =
          new TrialJob(
              timing, made.incrementAndGet(), byTimes.get(times), byTimes.size() < MOST_BOUNDS);
      byTimes.putIfAbsent(times, job);
      jobs.put(timing, job);
    }
    return job;
  }

  private static LongList timesOf(StepTiming job) {
    LongList times = LongArrayList.of(job.compute());
    for (int index = 0; index < job.allReduces(); index++) {
      times.addAll(
          LongList.of(
              job.ready(index),
              job.latestEnd(index),
              job.lag(index),
              job.duration(index, false),
              job.duration(index, true)));
    }
    return times;
  }
}
