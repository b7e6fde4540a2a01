package org.inasim.model.actors;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.inasim.engine.Entity;
import org.inasim.engine.Execution;
import org.inasim.engine.Executor;
import org.inasim.engine.Model;
import org.inasim.engine.Moment;
import org.inasim.engine.Ties;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.metrics.Measurements;
import org.inasim.model.metrics.Observer;
import org.inasim.model.noise.Outages;
import org.inasim.model.scheduler.Scheduler;
import org.inasim.model.time.Nanos;

/**
 * Runs a scenario with every host, switch and job as an entity of the engine.
 *
 * <p>Jobs that share no slot or link can't affect each other until the scheduler's next round. That
 * is no sooner than the next arrival, or the earliest time at which any job could finish or stop to
 * move: the horizon.
 */
public final class ActorSimulation implements Model<Message> {
  /** How long a window may be at first, while jobs are still tied by former trees and groups. */
  private static final long FIRST_SETTLING_NANOS = 2_000_000;

  private final Scheduler scheduler;
  private final long limit;
  private final Directory directory;
  private final ControllerEntity controller;
  private final FabricEntity fabric = new FabricEntity();
  private final SchedulerEntity coordinator;

  /** The engine asks for the horizon as it opens a window, just before it asks for the ties. */
  private long windowStart;

  private boolean settling;

  public ActorSimulation(
      ScenarioSpec scenario,
      Scheduler scheduler,
      Outages outages,
      Observer observer,
      Measurements measurements) {
    this.limit = scenario.stop().timeLimitNanos();
    this.controller = new ControllerEntity(scenario);
    this.scheduler = scheduler;
    this.directory =
        new Directory(
            new RunContext(
                scenario,
                outages,
                measurements,
                controller,
                fabric,
                scheduler.readsSlots() || scheduler.readsProgress()));
    this.coordinator = new SchedulerEntity(scenario, observer, scheduler, directory);
  }

  /** Runs until all jobs have finished or the scenario's stop, and closes every stay. */
  public Execution run(Executor executor) {
    Execution execution = executor.run(this, limit);
    directory.closeAll(scheduler.stopTime());
    return execution;
  }

  @Override
  public Entity<Message> coordinator() {
    return coordinator;
  }

  @Override
  public List<Entity<Message>> entities() {
    List<Entity<Message>> entities = new ArrayList<>(directory.hosts());
    entities.addAll(directory.switches());

    entities.add(controller);
    entities.add(fabric);
    return entities;
  }

  @Override
  public Message start() {
    return SchedulerEntity.Appointment.INSTANCE;
  }

  @Override
  public Moment horizon(Moment start) {
    long now = start.time();
    windowStart = now;
    if (coordinator.awaitsSleepers()) {
      return Moment.endOf(Nanos.NEVER); // Its own message ends the window.
    } else if (start.turn() == Moment.FIRST_TURN) {
      return start; // Jobs have yet to take in the scheduler's messages.
    }
    Moment safe = Moment.endOf(scheduler.nextAppointment()).earlier(directory.earliestFinish(now));
    // Old ties soon end, and shorter windows let the domains that they join come apart.
    long settled =
        Nanos.plus(now, Math.max(FIRST_SETTLING_NANOS, 2 * (now - coordinator.lastRound())));
    return settling ? safe.earlier(Moment.endOf(settled)) : safe;
  }

  @Override
  public void tie(Ties<Message> ties) {
    settling = directory.tie(new DomainTies(ties), windowStart);
  }

  @Override
  public Optional<? extends Entity<Message>> unfinished() {
    if (!directory.isEmpty()) {
      directory.running().forEach(job -> job.agents.forEach(CommunicatorAgent::onSilence));
      return Optional.of(directory.running().get(0));
    }
    if (!scheduler.isDone()) {
      return Optional.of(coordinator);
    }
    return directory.switches().stream().filter(SwitchEntity::holdsSlots).findFirst();
  }
}
