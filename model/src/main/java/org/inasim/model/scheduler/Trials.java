package org.inasim.model.scheduler;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.inasim.api.TrialResult;
import org.inasim.model.network.StepTiming;
import org.jspecify.annotations.Nullable;

/** Runs the trials that a tree policy asks for with {@link org.inasim.api.TreeRound#trial}. */
@FunctionalInterface
public interface Trials {
  /** May return null for a trial whose score is no higher than {@code toBeat}. */
  @Nullable TrialResult run(List<StepTiming> jobs, double toBeat);

  default TrialResult run(List<StepTiming> jobs) {
    return requireNonNull(run(jobs, Double.NEGATIVE_INFINITY));
  }
}
