package org.inasim.model.scheduler;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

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

  /** The numbers of the communicators that the new stays can slow, some perhaps twice. */
  public IntList neighbours() {
    IntList numbers = new IntArrayList();
    for (RunningJob stay : started) {
      stay.communicators().forEach(each -> numbers.addAll(each.port().neighbours()));
    }
    return numbers;
  }
}
