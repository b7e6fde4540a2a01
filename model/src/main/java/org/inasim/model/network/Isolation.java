package org.inasim.model.network;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * Whether other jobs can slow a job's stay, which decides whether its steps can be fast-forwarded.
 * The defaults are those of a job that has a network to itself.
 */
public interface Isolation {
  Isolation COMPLETE = new Isolation() {};

  /** Whether no other job can slow it now, whatever any of them does. */
  default boolean isComplete() {
    return true;
  }

  /** Before its first step, promises that only a round or another job can make its steps differ. */
  default void measureSteps() {}

  /**
   * Notes the end of a step, and whether the job would repeat it if it were alone. Returns whether
   * no other job has slowed that step, or can slow any until a round concerns it or its {@link
   * #neighbours}.
   */
  default boolean endStep(boolean repeats) {
    return true;
  }

  /** Notes that its steps may go another way from now on. */
  default void replan() {}

  /** A communicator of each job that must wake before this one starts or is replanned. */
  default IntList neighbours() {
    return IntList.of();
  }
}
