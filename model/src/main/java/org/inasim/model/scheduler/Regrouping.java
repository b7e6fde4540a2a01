package org.inasim.model.scheduler;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a round has assigned.
 *
 * @param started the stays that begin now
 * @param reassigned the communicators of others whose tree or group has changed, in number order
 * @param newRivals those that keep their tree and group, but whose bottlenecks have changed
 */
public record Regrouping(
    List<RunningJob> started, List<Communicator> reassigned, List<Communicator> newRivals) {
  /** All communicators that get a new assignment, in the order in which they are told. */
  public List<Communicator> assigned() {
    List<Communicator> all = new ArrayList<>(reassigned);
    started.forEach(job -> all.addAll(job.communicators()));
    return all;
  }

  /** A communicator of each job that must be awake for these changes, some perhaps twice. */
  public IntList concerned() {
    IntList numbers = new IntArrayList();
    replanned().forEach(each -> numbers.add(each.number()));
    Stream.concat(replanned().map(Communicator::job), started.stream())
        .distinct()
        .forEach(job -> numbers.addAll(job.isolation().neighbours()));
    return numbers;
  }

  /** Tells the network which jobs' steps may change, once those have caught up. */
  public void replan() {
    replanned().forEach(each -> each.job().isolation().replan());
  }

  private Stream<Communicator> replanned() {
    return Stream.concat(reassigned.stream(), newRivals.stream());
  }
}
