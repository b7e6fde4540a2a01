package org.inasim.experiments.sweep;

/** Is told of a sweep's progress. Calls come one at a time, but from any thread. */
public interface Listener {
  Listener NONE = new Listener() {};

  /**
   * Before each round of runs, with how many are to be executed and how many are stored already.
   */
  default void onStart(int toExecute, int reused) {}

  /** After each run, with how many of the round are done. */
  default void onProgress(int done) {}

  default void onFailure(SweepOutcome.Failure failure) {}
}
