package org.inasim.model.metrics;

import static org.inasim.model.metrics.ResultKey.JAIN_INDEX;
import static org.inasim.model.metrics.ResultKey.JCT_MAX_NS;
import static org.inasim.model.metrics.ResultKey.JCT_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.JCT_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.JCT_P99_NS;
import static org.inasim.model.metrics.ResultKey.QUEUE_MAX_NS;
import static org.inasim.model.metrics.ResultKey.QUEUE_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.QUEUE_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.QUEUE_NS;
import static org.inasim.model.metrics.ResultKey.QUEUE_P99_NS;
import static org.inasim.model.metrics.ResultKey.TURNAROUND_MAX_NS;
import static org.inasim.model.metrics.ResultKey.TURNAROUND_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.TURNAROUND_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.TURNAROUND_NS;
import static org.inasim.model.metrics.ResultKey.TURNAROUND_P99_NS;

import java.util.List;

/**
 * How times and speeds are spread over jobs. A run that stops early has seen only the shorter
 * times, so those are undefined unless every job that arrived has one.
 */
final class JobDistributions {
  static final List<ResultKey> OF_QUEUE =
      List.of(QUEUE_NS, QUEUE_MEAN_NS, QUEUE_MEDIAN_NS, QUEUE_P99_NS, QUEUE_MAX_NS);
  static final List<ResultKey> OF_FINISH =
      List.of(
          TURNAROUND_NS,
          TURNAROUND_MEAN_NS,
          TURNAROUND_MEDIAN_NS,
          TURNAROUND_P99_NS,
          TURNAROUND_MAX_NS,
          JCT_MEAN_NS,
          JCT_MEDIAN_NS,
          JCT_P99_NS,
          JCT_MAX_NS);

  private final TimeDistribution queue = new TimeDistribution();
  private final TimeDistribution turnaround = new TimeDistribution();
  private final TimeDistribution jct = new TimeDistribution();
  private long waiting;
  private long unfinished;
  private long withSpeed;
  private double speeds;
  private double squaredSpeeds;

  void add(JobResult job) {
    if (job.spec().arrivalNanos() > job.until()) {
      return;
    }
    Long queued = job.queueNanos();
    Long inSystem = job.turnaroundNanos();
    if (queued == null) {
      waiting++;
    } else {
      queue.add(queued, 1);
    }
    if (inSystem == null) {
      unfinished++;
    } else {
      turnaround.add(inSystem, 1);
      jct.add(job.jctNanos(), 1);
    }
    if (job.completedSteps() > 0) {
      double speed = (double) job.account().always() / job.jctNanos();
      withSpeed++;
      speeds += speed;
      squaredSpeeds += speed * speed;
    }
  }

  void putInto(ResultValues values) {
    values.put(QUEUE_NS, queue.total());
    queue.putInto(values, QUEUE_MEAN_NS, QUEUE_MEDIAN_NS, QUEUE_P99_NS, QUEUE_MAX_NS);
    values.put(TURNAROUND_NS, turnaround.total());
    turnaround.putInto(
        values, TURNAROUND_MEAN_NS, TURNAROUND_MEDIAN_NS, TURNAROUND_P99_NS, TURNAROUND_MAX_NS);
    jct.putInto(values, JCT_MEAN_NS, JCT_MEDIAN_NS, JCT_P99_NS, JCT_MAX_NS);
    if (waiting > 0) {
      OF_QUEUE.forEach(key -> values.undefine("jobs were still waiting when the run stopped", key));
    }
    if (unfinished > 0) {
      OF_FINISH.forEach(
          key ->
              values.undefine("jobs that had arrived were unfinished when the run stopped", key));
    }
    values.put(
        JAIN_INDEX,
        withSpeed == 0 ? null : Math.min(1, speeds * speeds / (withSpeed * squaredSpeeds)));
  }
}
