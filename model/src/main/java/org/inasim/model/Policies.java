package org.inasim.model;

import org.inasim.api.PlacementPolicy;
import org.inasim.api.QueuePolicy;
import org.inasim.api.SharingPolicy;
import org.inasim.api.TreePolicy;

/**
 * The policies that settle who gets the slots, and the order of the queue.
 *
 * @param trialSharing the sharing policy of the trials that a tree policy may run: MINA's, whatever
 *     the jobs really use
 * @param treeChoices how many trees a job is assigned, to choose among for each all-reduce
 * @param treeChangeNanos how long a tree takes to install, which a change must be expected to gain
 */
public record Policies(
    Names names,
    PlacementPolicy.Factory placement,
    TreePolicy.Factory trees,
    SharingPolicy.Factory sharing,
    SharingPolicy.Factory trialSharing,
    QueuePolicy.Factory queue,
    int treeChoices,
    long treeChangeNanos,
    Migration migration) {
  /** What the user calls the policies, for when one of them fails. */
  public record Names(String placement, String trees, String sharing, String queue) {}

  public Policies withTrees(TreePolicy.Factory other) {
    return new Policies(
        names,
        placement,
        other,
        sharing,
        trialSharing,
        queue,
        treeChoices,
        treeChangeNanos,
        migration);
  }

  public Policies withSharing(SharingPolicy.Factory other) {
    return new Policies(
        names,
        placement,
        trees,
        other,
        trialSharing,
        queue,
        treeChoices,
        treeChangeNanos,
        migration);
  }
}
