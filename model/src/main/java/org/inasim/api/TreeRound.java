package org.inasim.api;

import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** What a tree policy sees and may do in one of the scheduler's rounds. */
public interface TreeRound extends ClusterView {
  /**
   * The jobs that need a tree, in order: those admitted in this round or back from a move, and
   * those that a failed switch has left without one, whenever a switch fails or returns.
   */
  List<? extends PlacedJob> newcomers();

  /**
   * The trees that a job may be assigned: {@link #trees(int[])} of its hosts, or none if it has no
   * tree while the subnet has all that it can hold.
   */
  default List<? extends AggregationTree> trees(PlacedJob job) {
    return trees(job.hosts());
  }

  /**
   * Whether a switch has failed or returned since the last round, or the subnet has room again for
   * a job that it refused.
   */
  boolean switchesChanged();

  /**
   * Whether jobs lock their trees for life, as under {@code job-lock}. A tree from an earlier round
   * then stays, whatever the policy says, and of two that conflict only the first is of use.
   */
  boolean pinsTrees();

  /**
   * Whether jobs whose trees conflict exchange messages that take time, as they do under every
   * protocol but {@code ideal} unless all delays are 0.
   */
  boolean sharingTakesMessages();

  /**
   * Whether all switches and links of a tree have a slot left at this instant. Only for a policy
   * that {@link TreePolicy#readsSlots}.
   */
  boolean isFree(AggregationTree tree);

  /**
   * Simulates how well some jobs would share a switch, as MINA's journal edition does. They start
   * together under one switch, which has as many slots as the cluster's smallest limit, and run for
   * three times their longest step without aggregation. They use the built-in {@code mina} sharing,
   * whatever the run's own policy is. Trials are costly, so recent results are remembered.
   *
   * @param jobs each job's {@link Job#timing}, in any order
   */
  TrialResult trial(List<? extends JobTiming> jobs);

  /**
   * The same trial, if its score exceeds a given one. The score is what is saved, over what is
   * possible. This is often much faster, since the trial ends as soon as it can't win.
   */
  default Optional<TrialResult> trial(List<? extends JobTiming> jobs, double toBeat) {
    return Optional.of(trial(jobs)).filter(result -> result.saved() / result.possible() > toBeat);
  }

  /**
   * A new generator for draws that concern one job. It gives the same numbers whenever it is asked
   * for, whatever has been drawn for other jobs. Job 0's numbers are also those of the factory's
   * generator, so a policy should draw either from that or from these.
   */
  RandomGenerator random(Job job);

  /**
   * Gives a job one of its trees. If it is aggregating, it changes once that all-reduce ends. A job
   * for which the subnet has no room stays without.
   */
  void assign(PlacedJob job, AggregationTree tree);

  /** Leaves a job without a tree, so that it does not aggregate. */
  void unassign(PlacedJob job);
}
