package org.inasim.engine;

/** What an entity may do while it handles a message. */
public interface Context<M> {
  /** The time of the message being handled, in nanoseconds. */
  long now();

  /** The entity that is handling it. */
  Entity<M> self();

  /**
   * The coordinator handles no message before this time. It differs between executors, so a model
   * may use it only for shortcuts that never change a result.
   */
  long horizon();

  /**
   * Sends a message that arrives at {@code time}: in the current turn if that is now, and else in
   * the turn of the lane that is being handled. Unless the sender is the coordinator, the two lanes
   * must be tied.
   */
  void send(Lane<M> lane, Entity<M> to, long time, M message);

  /** The same, but it waits for the turn of the given lane, unless that is over. */
  void setTimer(Lane<M> lane, Entity<M> to, long time, M message);

  /**
   * Sends the coordinator a message, which must not arrive before the horizon. One from an entity
   * for now comes at the end of the current turn, and any other at the end of its instant.
   */
  void sendToCoordinator(long time, M message);

  /**
   * For the coordinator: sends a message into the past of a lane that has been idle since then. The
   * model must be sure that what follows in it, up to now, affects nothing that has happened.
   */
  void resume(Lane<M> lane, Entity<M> to, long time, M message);

  /** For the coordinator: sends itself a message for this turn, after all that it has resumed. */
  void continueTurn(M message);

  /** Ends the run after this message. Only the coordinator may. */
  void stop();
}
