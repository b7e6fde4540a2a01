package org.inasim.model.network.shared;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
  private final List<SharedPort> ports = new ArrayList<>(1);

  /** Those of its groups that other jobs can use too. */
  private final List<LinkGroup> groups = new ArrayList<>();

  private boolean usesPools;
  private boolean measures;
  private boolean hasSent;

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

  /** Whether its transfers join the links of a group. */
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
  public long endStep(long start, long end, boolean repeats) {
    boolean undisturbed = repeats && !wasContendedSince(start);
    if (undisturbed && changes != null) {
      repeated = new StepLoads(start, end, changes);
    }
    changes = measures && !behind && !isKnown() ? new ArrayList<>() : null;
    if (!undisturbed) {
      return end;
    }
    return isComplete() ? Nanos.NEVER : Math.max(end, firstOverfill(end) - 1);
  }

  private boolean wasContendedSince(long time) {
    return groups.stream().anyMatch(group -> group.contendedAt >= time);
  }

  private boolean isKnown() {
    return repeated != null && !wasContendedSince(repeated.start);
  }

  private long firstOverfill(long from) {
    List<JobIsolation> jobs = isKnown() ? connected(JobIsolation::isKnown) : List.of(this);
    if (!jobs.stream().allMatch(JobIsolation::isKnown)) {
      return from;
    }
    return jobs.stream()
        .flatMap(job -> job.loads().links())
        .filter(link -> link.group.shared)
        .distinct()
        .mapToLong(
            link ->
                PeriodicDemand.firstOverfill(
                    link.group.jobs().stream().map(job -> job.loads().on(link)).toList(), from))
        .min()
        .orElse(Nanos.NEVER);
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

  /** A job that doesn't measure keeps all that are connected to it awake. */
  @Override
  public IntList neighbours() {
    return IntArrayList.toList(
        connected(job -> job.measures).stream().mapToInt(job -> job.ports.get(0).number));
  }

  /** This job, and those that shared links lead to from it, directly or by way of some. */
  private List<JobIsolation> connected(Predicate<JobIsolation> leadsOn) {
    List<JobIsolation> found = new ArrayList<>(List.of(this));
    Set<JobIsolation> seen = new HashSet<>(found);
    for (int i = 0; i < found.size(); i++) {
      if (i == 0 || leadsOn.test(found.get(i))) {
        for (LinkGroup group : found.get(i).groups) {
          if (group.shared) {
            group.jobs().stream().filter(seen::add).forEach(found::add);
          }
        }
      }
    }
    return found;
  }
}
