package org.inasim.model.network.shared;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.inasim.model.network.Isolation;
import org.inasim.model.time.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * A job's isolation on shared links. It measures what it asks of them in a step that nobody slows.
 * Once all jobs that those links connect have done so, they repeat their steps until the first time
 * at which their demands add up to more than a link.
 */
final class JobIsolation implements Isolation {
  /** A search for an overfill goes so many of the shortest steps ahead. */
  private static final int MOST_STEPS = 4096;

  private final List<SharedPort> ports = new ArrayList<>(1);

  /** Those of its groups that other jobs can use too. */
  private final List<LinkGroup> groups = new ArrayList<>();

  private boolean usesPools;
  private boolean measures;
  private boolean hasSent;

  /** Whether a job may ever have gone to sleep on the strength of its step. */
  private boolean nearSleepers;

  /** Scratch space for {@link #connected}. */
  private boolean reached;

  /** While it is behind, it stays off the links on which it would meet the others' later loads. */
  private boolean behind;

  /** The current step so far, if that is being measured. */
  private @Nullable List<StepLoads.Change> changes;

  /** The step that it repeats, unless it has been slowed since. */
  private @Nullable StepLoads repeated;

  void add(SharedPort port, List<LinkGroup> ofPort, boolean pools) {
    ports.add(port);
    groups.addAll(ofPort.stream().filter(group -> !groups.contains(group)).toList());
    usesPools |= pools;
  }

  @Override
  public boolean isComplete() {
    for (int i = 0; i < groups.size(); i++) {
      if (groups.get(i).shared) {
        return false;
      }
    }
    return !usesPools;
  }

  @Override
  public void measureSteps() {
    measures = !usesPools && groups.stream().noneMatch(group -> group.watched);
    changes = measures ? new ArrayList<>() : null;
  }

  /**
   * Whether its transfers join the links of a group. One that it shares only with newcomers may be
   * too small for the job itself, and holds nobody else's transfers yet.
   */
  boolean joins(LinkGroup group) {
    return group.tracked
        && !(behind && group.jobs().stream().anyMatch(job -> !equals(job) && job.hasSent));
  }

  void onJoined(Share share, long now) {
    hasSent = true;
    for (Link link : share.links) {
      if (link.group.shared && link.isContendedAnywhere()) {
        link.group.contendedAt = Math.max(link.group.contendedAt, now);
        changes = null;
      }
    }
    measure(share, now, 1);
  }

  void onLeaving(Share share, long now) {
    measure(share, now, -1);
  }

  private void measure(Share share, long now, int sign) {
    for (int i = 0; changes != null && i < share.links.length; i++) {
      if (share.links[i].group.shared) {
        changes.add(new StepLoads.Change(now, share.links[i], sign * Link.demand(share.uses[i])));
      }
    }
  }

  @Override
  public long endStep(long start, long end, boolean repeats, long limit) {
    boolean undisturbed = repeats && !wasContendedSince(start);
    if (undisturbed && changes != null) {
      repeated = new StepLoads(start, end, changes);
    }
    changes = measures && !behind && !isKnown() ? new ArrayList<>() : null;
    if (!undisturbed) {
      return end;
    }
    return isComplete() ? limit : clearUntil(end, limit);
  }

  private boolean wasContendedSince(long time) {
    return groups.stream().anyMatch(group -> group.contendedAt >= time);
  }

  private boolean isKnown() {
    return repeated != null && !wasContendedSince(repeated.start);
  }

  /** A time up to which the jobs that are connected to it overfill no link. */
  private long clearUntil(long from, long limit) {
    List<JobIsolation> jobs = isKnown() ? connected(JobIsolation::isKnown, false) : List.of(this);
    if (!jobs.stream().allMatch(JobIsolation::isKnown)) {
      return from;
    }
    jobs.forEach(job -> job.nearSleepers = true);
    List<List<PeriodicDemand>> tight =
        jobs.stream()
            .flatMap(job -> job.loads().links())
            .filter(link -> link.group.shared)
            .distinct()
            .map(link -> link.group.jobs().stream().map(job -> job.loads().on(link)).toList())
            .filter(demands -> !PeriodicDemand.peaksFit(demands))
            .toList();
    long step = jobs.stream().mapToLong(job -> job.loads().nanos()).min().orElseThrow();
    long clear = tight.isEmpty() ? limit : from;
    // The search widens, so that it costs little where it gains little.
    for (int steps = 8; steps <= MOST_STEPS && clear < limit; steps *= 8) {
      long to = Math.min(limit, Math.min(Nanos.plus(from, steps, step), Nanos.NEVER - 1));
      long first = Nanos.NEVER;
      for (List<PeriodicDemand> link : tight) {
        first = Math.min(first, PeriodicDemand.firstOverfill(link, clear, to));
      }
      if (first != Nanos.NEVER) {
        return first - 1;
      }
      clear = to;
    }
    return clear;
  }

  private StepLoads loads() {
    return requireNonNull(repeated);
  }

  @Override
  public void fallBehind() {
    setBehind(behind || !isComplete());
  }

  @Override
  public void catchUp() {
    setBehind(false);
  }

  private void setBehind(boolean value) {
    if (behind != value) {
      behind = value;
      changes = null;
      ports.forEach(SharedPort::retrack);
    }
  }

  @Override
  public void replan() {
    repeated = null;
    changes = null;
  }

  @Override
  public IntList neighbours() {
    IntList numbers = new IntArrayList();
    connected(job -> job.nearSleepers, true).forEach(job -> numbers.add(job.ports.get(0).number));
    return numbers;
  }

  /**
   * This job, and those that shared links lead to from it, directly or by way of some.
   *
   * @param whole whether to go on after a job that is none of those
   */
  private List<JobIsolation> connected(Predicate<JobIsolation> leadsOn, boolean whole) {
    List<JobIsolation> found = new ArrayList<>(List.of(this));
    reached = true;
    for (int i = 0; i < found.size(); i++) {
      if (i == 0 || leadsOn.test(found.get(i))) {
        found.get(i).reachOthers(found);
      } else if (!whole) {
        break;
      }
    }
    found.forEach(job -> job.reached = false);
    return found;
  }

  private void reachOthers(List<JobIsolation> found) {
    for (LinkGroup group : groups) {
      for (int i = 0; group.shared && i < group.peaks.size(); i++) {
        JobIsolation other = group.peaks.get(i).port().isolation();
        if (!other.reached) {
          other.reached = true;
          found.add(other);
        }
      }
    }
  }
}
