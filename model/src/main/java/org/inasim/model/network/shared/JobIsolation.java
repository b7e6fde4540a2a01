package org.inasim.model.network.shared;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2LongMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.inasim.model.network.Isolation;

/**
 * A job's isolation on shared links. Its communicators seldom all send at once, so on links that it
 * shares it measures the most that it really asks for. Suppose that each of the jobs that such
 * links connect has been measured through a step that it would repeat, and that no link is too
 * small for the sum. Then none of them slows another, so they all do repeat those steps.
 */
final class JobIsolation implements Isolation {
  /** Those of its groups that other jobs can use too. */
  private final Set<LinkGroup> groups = new LinkedHashSet<>();

  /** The most that it has asked of each link, in the units of {@link Link#FULL}. */
  private final Object2LongMap<Link> peaks = new Object2LongLinkedOpenHashMap<>(2);

  private int communicator;
  private boolean usesPools;
  private boolean measures;

  /** Whether the current step has been measured from its start, under one plan. */
  private boolean wholeStep = true;

  /** Whether its peaks hold for the steps to come. */
  private boolean known;

  void add(int number, List<LinkGroup> ofCommunicator, boolean pools) {
    communicator = number;
    groups.addAll(ofCommunicator);
    usesPools |= pools;
  }

  @Override
  public boolean isComplete() {
    for (LinkGroup group : groups) {
      if (group.shared) {
        return false;
      }
    }
    return !usesPools;
  }

  @Override
  public void measureSteps() {
    measures = true;
  }

  /** Takes the links that one of its transfers has just joined. */
  void measure(Link[] links) {
    for (int i = 0; measures && i < links.length; i++) {
      Link link = links[i];
      if (link.group.shared) {
        notePeak(link);
        for (int m = 0; m < link.busyCount; m++) {
          notePeak(link.busyMembers[m]);
        }
      }
    }
  }

  private void notePeak(Link link) {
    peaks.mergeLong(link, link.demandOf(this), Math::max);
  }

  /** Whether no link of a group has been too small for all that these jobs have asked of it. */
  static boolean fit(Set<JobIsolation> jobs, LinkGroup group) {
    return jobs.stream().allMatch(job -> job.measures)
        && jobs.stream()
            .flatMap(job -> job.peaks.keySet().stream())
            .filter(link -> link.group.equals(group))
            .allMatch(link -> jobs.stream().mapToLong(job -> job.peak(link)).sum() <= Link.FULL);
  }

  private long peak(Link link) {
    return Math.max(peaks.getLong(link), link.bundle == null ? 0 : peaks.getLong(link.bundle));
  }

  @Override
  public boolean endStep(boolean repeats) {
    boolean measured = wholeStep && !usesPools;
    wholeStep = true;
    known |= measured && repeats && measures;
    return measured && (isComplete() || isAmongKnownJobsThatFit());
  }

  private boolean isAmongKnownJobsThatFit() {
    List<JobIsolation> jobs = connected(job -> job.known);
    return jobs.stream().allMatch(job -> job.known)
        && jobs.stream().flatMap(job -> job.groups.stream()).allMatch(LinkGroup::slowsNobody);
  }

  @Override
  public void replan() {
    known = false;
    wholeStep = false;
  }

  /** A job that doesn't measure keeps all that are connected to it awake. */
  @Override
  public IntList neighbours() {
    return IntArrayList.toList(
        connected(job -> job.measures).stream().mapToInt(job -> job.communicator));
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
