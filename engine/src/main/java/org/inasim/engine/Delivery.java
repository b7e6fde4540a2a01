package org.inasim.engine;

import org.jspecify.annotations.Nullable;

/** Hands envelopes to their entities and holds them to the rules that all executors share. */
abstract class Delivery<M> implements Context<M> {
  /** A message for this time never arrives. */
  static final long NEVER = Long.MAX_VALUE;

  private final Entity<M> coordinator;
  private final Lane<M> coordinatorLane;
  private Lane<M> lane;
  private Entity<M> self;
  private long now;
  private int turn;
  Moment horizon = new Moment(0, Moment.FIRST_TURN);
  long handled;
  boolean stopped;

  Delivery(Entity<M> coordinator, Lane<M> coordinatorLane) {
    this.coordinator = coordinator;
    this.coordinatorLane = coordinatorLane;
    this.lane = coordinatorLane;
    this.self = coordinator;
  }

  abstract void post(Envelope<M> envelope);

  abstract void postToCoordinator(Envelope<M> envelope);

  final void deliver(Envelope<M> envelope) {
    now = envelope.time;
    turn = envelope.turn;
    lane = envelope.lane;
    self = envelope.to;
    handled++;
    try {
      envelope.to.handle(envelope.message, this);
    } catch (RuntimeException | Error e) {
      throw SimulationException.of(envelope.to.name(), now, e);
    }
  }

  @Override
  public final long now() {
    return now;
  }

  @Override
  public final Entity<M> self() {
    return self;
  }

  @Override
  public final long horizon() {
    return horizon.time();
  }

  @Override
  public final void send(Lane<M> on, Entity<M> to, long time, M message) {
    post(time == now && lane != coordinatorLane ? turn : lane.turn, on, to, time, message);
  }

  @Override
  public final void setTimer(Lane<M> on, Entity<M> to, long time, M message) {
    post(
        time == now && lane != coordinatorLane ? Math.max(turn, on.turn) : on.turn,
        on,
        to,
        time,
        message);
  }

  private void post(int inTurn, Lane<M> on, Entity<M> to, long time, M message) {
    if (time < now) {
      throw intoThePast(to, time);
    }
    post(new Envelope<>(time, inTurn, lane, on, to, message));
  }

  @Override
  public final void sendToCoordinator(long time, M message) {
    if (time < now) {
      throw intoThePast(coordinator, time);
    }
    int inTurn = time == now && lane != coordinatorLane ? turn : Moment.LAST_TURN;
    if (lane != coordinatorLane
        && new Moment(time, inTurn).isBefore(horizon.time(), horizon.turn())) {
      throw new IllegalStateException(
          "sent %s a message for %d ns, before the horizon of %d ns that the model promised"
              .formatted(coordinator.name(), time, horizon.time()));
    }
    postToCoordinator(new Envelope<>(time, inTurn, lane, coordinatorLane, coordinator, message));
  }

  @Override
  public final void resume(Lane<M> on, Entity<M> to, long time, M message) {
    requireCoordinator("resume a lane");
    post(new Envelope<>(time, on.turn, lane, on, to, message));
  }

  @Override
  public final void continueTurn(M message) {
    requireCoordinator("continue its turn");
    postToCoordinator(new Envelope<>(now, turn, lane, coordinatorLane, coordinator, message));
  }

  private void requireCoordinator(String deed) {
    if (lane != coordinatorLane) {
      throw new IllegalStateException("only the coordinator may " + deed);
    }
  }

  @Override
  public final void stop() {
    requireCoordinator("stop a run");
    stopped = true;
  }

  /** The horizon of a window whose first message is at {@code start}. */
  static Moment windowEnd(
      Model<?> model, Moment start, @Nullable Envelope<?> forCoordinator, long until) {
    Moment limit = Moment.endOf(Math.min(until, NEVER - 1));
    Moment bound = forCoordinator == null ? limit : limit.earlier(forCoordinator.moment());
    try {
      return bound.earlier(start.later(model.horizon(start)));
    } catch (RuntimeException e) {
      throw SimulationException.of(model.coordinator().name(), start.time(), e);
    }
  }

  /** Fails if the model has work left, which no message will ever prompt. */
  static void checkDrained(Model<?> model, long now) {
    model
        .unfinished()
        .ifPresent(
            entity -> {
              throw new SimulationException(
                  entity.name(), now, "has work left, but no message is under way", null);
            });
  }

  private static IllegalArgumentException intoThePast(Entity<?> to, long time) {
    return new IllegalArgumentException(
        "sent " + to.name() + " a message into the past, for " + time + " ns");
  }
}
