package org.inasim.experiments.report;

import static org.inasim.model.metrics.ResultKey.COMPRESSION_RATIO;
import static org.inasim.model.metrics.ResultKey.JAIN_INDEX;
import static org.inasim.model.metrics.ResultKey.JCT_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.JCT_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.JCT_NS;
import static org.inasim.model.metrics.ResultKey.JCT_P99_NS;
import static org.inasim.model.metrics.ResultKey.LEVEL_0_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.LEVEL_1_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.LEVEL_2_LINK_LOAD;
import static org.inasim.model.metrics.ResultKey.OVER_BUDGET_JOBS;
import static org.inasim.model.metrics.ResultKey.STEP_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_MAX_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_MEDIAN_NS;
import static org.inasim.model.metrics.ResultKey.WAIT_P99_NS;

import java.util.List;
import java.util.stream.DoubleStream;
import org.inasim.model.metrics.ResultKey;

/** Results that several kinds of page show together. */
public final class ResultGroups {
  /** The mean load on each level's links, from the hosts up. */
  public static final List<ResultKey> LINK_LOADS =
      List.of(LEVEL_0_LINK_LOAD, LEVEL_1_LINK_LOAD, LEVEL_2_LINK_LOAD);

  public static final List<ResultKey> WAITS =
      List.of(WAIT_MEAN_NS, WAIT_MEDIAN_NS, WAIT_P99_NS, WAIT_MAX_NS);

  /** How long jobs and their steps took, and how evenly. */
  public static final List<ResultKey> JOB_TIMES =
      List.of(JCT_MEAN_NS, JCT_MEDIAN_NS, JCT_P99_NS, STEP_MEAN_NS, JAIN_INDEX);

  /** What compression bought its times with. */
  public static final List<ResultKey> COMPRESSION = List.of(COMPRESSION_RATIO, OVER_BUDGET_JOBS);

  public static final String COMPRESSION_NOTE =
      "Every time includes the compression, and its cost in accuracy is not modelled.";

  /** Ends a sentence on runs for which {@link #startedDifferentJobs} holds. */
  public static final String DIFFERENT_JOBS =
      " had started different jobs when they stopped, so their times for a step do not rank them.";

  private ResultGroups() {}

  /** What ranks runs. A total over different numbers of steps would favour the slowest. */
  public static ResultKey ranking(boolean anyUnfinished) {
    return anyUnfinished ? STEP_MEAN_NS : JCT_NS;
  }

  /**
   * Takes each run's count. A faster run may have reached jobs with longer steps, and then have the
   * higher mean.
   */
  public static boolean startedDifferentJobs(DoubleStream started) {
    return started.filter(Double::isFinite).distinct().count() > 1;
  }
}
