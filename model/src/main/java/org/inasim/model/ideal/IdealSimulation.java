package org.inasim.model.ideal;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.inasim.engine.Execution;
import org.inasim.engine.SimulationException;
import org.inasim.model.Observer;
import org.inasim.model.RunResult;
import org.inasim.model.Scenario;
import org.inasim.model.metrics.JobResult;
import org.inasim.model.metrics.Stay;
import org.inasim.model.metrics.Totals;
import org.inasim.model.network.Nanos;
import org.inasim.model.noise.Noise;
import org.inasim.model.noise.Outages;
import org.inasim.model.scheduler.Assignment;
import org.inasim.model.scheduler.MoveRules;
import org.inasim.model.scheduler.Poll;
import org.inasim.model.scheduler.Round;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.scheduler.Scheduler;
import org.inasim.model.topology.Tree;
import org.inasim.model.trees.Trials;
import org.jspecify.annotations.Nullable;

/** Runs a scenario with free coordination: only jobs and the scheduler, on one thread. */
public final class IdealSimulation {
  /** A round at an appointment comes after the events of every job at that instant. */
  private static final int AFTER_ALL_JOBS = Integer.MAX_VALUE;

  private record Running(RunningJob admission, IdealJob job) {}

  private final Scenario scenario;
  private final Observer observer;
  private final Scheduler scheduler;
  private final EventLoop loop;
  private final Totals totals;
  private final Int2ObjectMap<Running> running = new Int2ObjectLinkedOpenHashMap<>();

  /** The last stays that jobs have ended without finishing. */
  private final Int2ObjectMap<Stay> earlier = new Int2ObjectLinkedOpenHashMap<>();

  private final Poll poll =
      new Poll() {
        @Override
        public boolean isFree(Tree tree) {
          for (int i = 0; i < tree.resourceCount(); i++) {
            scheduler.claimants(tree.resource(i)).forEach(job -> wakeIfStarted(job));
          }
          scheduler.moved().forEach(job -> wakeIfStarted(job));
          return loop.isFree(tree);
        }

        @Override
        public long stepsDone(int number) {
          IdealJob job = jobOf(number);
          loop.wake(job, now, turn);
          return job.clock.stepsDoneBy(now);
        }
      };

  private boolean begun;
  private long now;
  private int turn;
  private long makespan;

  public IdealSimulation(Scenario scenario, Trials trials, Observer observer, Totals totals) {
    Noise noise = scenario.noise();
    Outages outages = new Outages(noise.failures(), scenario.seed());
    this.scenario = scenario;
    this.observer = observer;
    this.totals = totals;
    this.scheduler = new Scheduler(scenario, trials, outages);
    this.loop =
        new EventLoop(
            scenario.cluster(),
            outages,
            !outages.isOff() || !noise.compute().isOff() || scenario.network().loadsLinks(),
            scenario.fastForward());
  }

  public RunResult run() {
    while (advance()) {}
    return finish();
  }

  /** Runs up to the next round and makes it. Returns false instead once the run is over. */
  public boolean advance() {
    if (!begun) {
      begun = true;
      round(0, null);
      return true;
    }
    if (scheduler.isDone() || (scheduler.allAdmitted() && scenario.stop().atLastAdmission())) {
      return false;
    }
    long limit = scenario.stop().timeLimitNanos();
    long appointment = scheduler.nextAppointment();
    IdealJob finished = loop.runUntil(Math.min(appointment, limit));
    if (finished != null) {
      round(finished.eventTime, running.remove(finished.number));
    } else if (appointment <= limit && appointment != Nanos.NEVER) {
      round(appointment, null);
    } else {
      now = limit;
      turn = AFTER_ALL_JOBS;
      return false;
    }
    return true;
  }

  /** Reports the jobs that are left, once the run is over. */
  public RunResult finish() {
    for (Running unfinished : running.values()) {
      loop.wake(unfinished.job(), now, turn);
      report(unfinished);
    }
    earlier.values().forEach(stay -> totals.add(JobResult.of(stay)));
    scheduler.drainQueue((spec, number) -> totals.add(JobResult.neverAdmitted(spec, number)));
    return new RunResult(totals.summary(makespan, scheduler), Execution.sequential(loop.events()));
  }

  private void round(long time, @Nullable Running finished) {
    now = time;
    turn = finished == null ? AFTER_ALL_JOBS : finished.job().number;
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the run was cancelled");
    }
    if (finished != null) {
      report(finished);
    }
    Round round;
    try {
      round =
          finished == null
              ? scheduler.onAppointment(now, poll)
              : scheduler.onLeave(finished.admission(), finished.job().clock.step(), now, poll);
      apply(round);
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      throw SimulationException.of("the scheduler", now, e);
    }
    observer.onRound(round);
  }

  private void apply(Round round) {
    round.reassigned().forEach(job -> loop.wake(jobOf(job.number()), now, turn));
    List<RunningJob> started = round.started();
    for (RunningJob admitted : started) {
      int number = admitted.number();

      Observer watcher = observer.watches(number) ? observer : null;
      IdealJob job =
          new IdealJob(
              number,
              admitted.port(),
              admitted.newClock(),
              scenario.sharingPolicy(admitted.id()),
              admitted.pace(),
              watcher);
      running.put(number, new Running(admitted, job));
      loop.add(job);
    }
    boolean oldTreesHeld = false;
    for (List<RunningJob> jobs : List.of(round.reassigned(), started)) {
      for (RunningJob job : jobs) {
        oldTreesHeld |= assign(jobOf(job.number()), job.assignment());
      }
    }
    round.newRivals().forEach(job -> choosePeers(jobOf(job.number()), job.assignment()));
    // With several slots, an old tree can fill a switch whose other users are in no group.
    if (oldTreesHeld && !scenario.cluster().slots().exclusive()) {
      running.values().forEach(other -> loop.wake(other.job(), now, turn));
    }
    MoveRules rules = scenario.policies().migration().rules();
    for (RunningJob job : round.ordered()) {
      loop.stopAfter(jobOf(job.number()), rules.stopAfter(poll.stepsDone(job.number()) + 1));
    }
  }

  private boolean assign(IdealJob job, Assignment assignment) {
    job.groupSize = assignment.group().size();
    choosePeers(job, assignment);
    return loop.moveTo(job, assignment);
  }

  private void choosePeers(IdealJob job, Assignment assignment) {
    int[] peers = job.policy.peers(assignment.seenBy(job.number));
    IdealJob[] jobs = new IdealJob[peers.length];
    for (int i = 0; i < peers.length; i++) {
      jobs[i] = jobOf(peers[i]);
    }
    job.peers = List.of(jobs);
  }

  private void wakeIfStarted(RunningJob job) {
    Running started = running.get(job.number());
    if (started != null) {
      loop.wake(started.job(), now, turn);
    }
  }

  private IdealJob jobOf(int number) {
    return running.get(number).job();
  }

  private void report(Running ended) {
    IdealJob job = ended.job();
    job.book(now);
    makespan = Math.max(makespan, job.lastEventBy(now));
    Stay stay = Stay.of(earlier.remove(job.number), ended.admission(), job.clock, job.ledger, now);
    if (stay.finishesJob()) {
      totals.add(JobResult.of(stay));
    } else {
      earlier.put(job.number, stay);
    }
  }
}
