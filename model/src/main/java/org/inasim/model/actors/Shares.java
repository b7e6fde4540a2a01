package org.inasim.model.actors;

import org.jspecify.annotations.Nullable;

/** Collects the hosts' shares of one all-reduce. */
final class Shares {
  /**
   * What some hosts' shares say of the slowest of them.
   *
   * @param index the all-reduce's place in its step
   * @param stretch the factor on that host's compute times in this step
   * @param refused whether a switch on the way no longer held the slots
   */
  record Slowest(
      int index, long stepStart, long ready, long start, double stretch, boolean refused) {
    Slowest refusedIf(boolean lapsed) {
      return lapsed ? new Slowest(index, stepStart, ready, start, stretch, true) : this;
    }

    private Slowest and(Slowest other) {
      boolean noSlower = other.ready <= ready && other.start <= start && other.stretch <= stretch;
      return noSlower && !other.refused
          ? this
          : new Slowest(
              index,
              stepStart,
              Math.max(ready, other.ready),
              Math.max(start, other.start),
              Math.max(stretch, other.stretch),
              refused || other.refused);
    }
  }

  private int count;
  private @Nullable Slowest soFar;

  /** Adds a share. If that completes the {@code expected} number, returns all of them together. */
  @Nullable Slowest add(Slowest share, int expected) {
    soFar = soFar == null ? share : soFar.and(share);
    if (++count < expected) {
      return null;
    }
    Slowest all = soFar;
    count = 0;
    soFar = null;
    return all;
  }
}
