package org.inasim.model.network;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * Whether other jobs can slow a job's stay, which decides whether its steps can be fast-forwarded.
 * The defaults are those of a job that has a network to itself.
 *
 * <p>Whoever runs a step's graph calls {@link #endStep} after each, {@link #fallBehind} as the job
 * goes to sleep, and {@link #catchUp} once it has run up to the present. A round first wakes the
 * {@link #neighbours}, and then calls {@link #replan}.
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
   * Notes a step that has ended, and whether the job would repeat it if it were alone. Returns the
   * time, at most {@code limit}, up to which it is sure to, unless a round concerns it or its
   * {@link #neighbours}.
   */
  default long endStep(long start, long end, boolean repeats, long limit) {
    return repeats ? limit : end;
  }

  /** Notes that it sleeps, and so may run a step later than the others have run that time. */
  default void fallBehind() {}

  /** Notes that it is awake, and at the same time as the others. */
  default void catchUp() {}

  /** Notes that its steps may go another way from now on. */
  default void replan() {}

  /**
   * A communicator of each job that must be awake when this one starts or is replanned, itself
   * included.
   */
  default IntList neighbours() {
    return IntList.of();
  }
}
