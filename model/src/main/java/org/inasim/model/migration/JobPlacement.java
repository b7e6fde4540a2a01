package org.inasim.model.migration;

import java.util.Arrays;
import org.inasim.api.JobTiming;
import org.inasim.api.MigrationRound;
import org.inasim.api.PlacedJob;

/** A job on the hosts that it has, or would have. */
final class JobPlacement {

  final PlacedJob job;
  final int[] hosts;
  final JobTiming timing;
  final double stepsLeft;

  /** About how long it has yet to run, wherever it is. */
  final double timeLeft;

  /** The share of its time that it spends in all-reduces. */
  final double dutyCycle;

  /** For each level up to that of its roots, the blocks that it has hosts in. */
  private final int[][] blocks;

  /** Takes the hosts in order. */
  JobPlacement(MigrationRound round, PlacedJob job, int[] hosts, JobTiming timing) {
    this.job = job;
    this.hosts = hosts;
    this.timing = timing;
    double step = (double) job.timing().neverStep();
    this.stepsLeft = round.stepsLeft(job);
    this.timeLeft = stepsLeft * step;
    double communicating = 0;
    for (int index = 0; index < timing.allReduces(); index++) {
      communicating += (double) timing.duration(index, false);
    }
    this.dutyCycle = communicating / (double) timing.neverStep();
    this.blocks = new int[Racks.height(round.topology(), hosts) + 1][];
    Arrays.setAll(
        blocks, level -> level == 0 ? hosts : Racks.blocks(round.topology(), level, hosts));
  }

  /** The level of its roots. */
  int height() {
    return blocks.length - 1;
  }

  int[] blocks(int level) {
    return blocks[level];
  }

  /** A step if its all-reduces took so many times as long as they do alone. */
  static double step(JobTiming timing, boolean aggregates, double slowdown) {
    double end = 0;
    for (int index = 0; index < timing.allReduces(); index++) {
      end =
          Math.max(end, (double) timing.ready(index))
              + slowdown * (double) timing.duration(index, aggregates)
              + (double) timing.lag(index);
    }
    return Math.max(end, (double) timing.compute());
  }
}
