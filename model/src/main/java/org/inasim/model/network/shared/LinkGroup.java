package org.inasim.model.network.shared;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One direction of the links out of a block, or the adders of its switches, with the most that the
 * communicators placed there can ask of any one. Transfers join these links only while they are
 * <em>tracked</em>: if they can be overfilled, and no other group always has the same loads.
 */
final class LinkGroup {
  /** The largest share of a link that a communicator takes, among its hosts and on a tree. */
  record Peak(SharedPort port, double byHosts, double onTree) {}

  /** Names the block among all of the cluster. */
  final int block;

  /** How many trees can use a link at once. */
  private final int slots;

  /** Whether somebody reads its load even if it can't be overfilled. */
  final boolean watched;

  final Twins twins;

  /** Groups of one {@link Twins} with the same kind always have the same loads. */
  long kind;

  private boolean hasEarlierTwin;

  final List<Peak> peaks = new ArrayList<>(2);
  boolean tracked;

  /** Whether it is tracked, and several jobs are placed on it. */
  boolean shared;

  /** When they last asked for more than one of its links can carry. */
  long contendedAt = -1;

  LinkGroup(int block, int slots, boolean watched, Twins twins) {
    this.block = block;
    this.slots = slots;
    this.watched = watched;
    this.twins = twins;
    twins.add(this);
  }

  @SuppressWarnings("ReferenceEquality")
  void remove(SharedPort port) {
    peaks.removeIf(peak -> peak.port == port);
    update(hasEarlierTwin);
  }

  /** Follows a change of its peaks or its twins. */
  void update(boolean earlierTwin) {
    hasEarlierTwin = earlierTwin;
    boolean wasTracked = tracked;
    boolean wasShared = shared;
    tracked = !earlierTwin && (watched || canBeOverfilled());
    shared = tracked && hasSeveralJobs();
    if (shared && !wasShared) {
      jobs().forEach(JobIsolation::replan);
    }
    if (tracked != wasTracked) {
      peaks.forEach(peak -> peak.port.retrack());
    }
  }

  private boolean canBeOverfilled() {
    double all = 0;
    double byHosts = 0;
    double onTree = 0;
    for (Peak peak : peaks) {
      all += Math.max(peak.byHosts, peak.onTree);
      byHosts += peak.byHosts;
      onTree = Math.max(onTree, peak.onTree);
    }
    return Math.min(all, byHosts + slots * onTree) > 1 + Reallocation.ROUNDING / 2;
  }

  private boolean hasSeveralJobs() {
    for (int i = 1; i < peaks.size(); i++) {
      if (!peaks.get(i).port.isolation().equals(peaks.get(0).port.isolation())) {
        return true;
      }
    }
    return false;
  }

  Set<JobIsolation> jobs() {
    Set<JobIsolation> jobs = new LinkedHashSet<>();
    peaks.forEach(peak -> jobs.add(peak.port.isolation()));
    return jobs;
  }
}
