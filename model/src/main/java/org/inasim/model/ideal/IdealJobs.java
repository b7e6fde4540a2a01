package org.inasim.model.ideal;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.ObjectImmutableList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.inasim.engine.Moment;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.metrics.StayRecorder;
import org.inasim.model.network.StepProgress;
import org.inasim.model.noise.Outages;
import org.inasim.model.scheduler.Communicator;
import org.inasim.model.scheduler.Regrouping;
import org.inasim.model.scheduler.RunningJob;
import org.inasim.model.step.GraphClock;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that are running with free coordination, as a scheduler's rounds find and leave them.
 */
final class IdealJobs {
  /** A stay, its state in the event loop, and its record. */
  record Running(
      RunningJob stay, List<IdealRunner> runners, @Nullable GraphJob graph, StayRecorder recorder) {
    StepProgress progress() {
      return graph == null ? runners.get(0).clock : graph.clock;
    }

    long lastEventBy(long now) {
      return graph == null ? runners.get(0).lastEventBy(now) : graph.clock.lastEventBy(now);
    }
  }

  private final ScenarioSpec scenario;
  private final Function<RunningJob, StayRecorder> recorders;
  private final Outages outages;
  private final EventLoop loop;
  private final Int2ObjectMap<Running> running = new Int2ObjectLinkedOpenHashMap<>();

  /** The loop has run all events up to this time and, at it, those of the jobs up to this one. */
  private long now;

  private int turn = Moment.LAST_TURN;

  IdealJobs(ScenarioSpec scenario, Outages outages, Function<RunningJob, StayRecorder> recorders) {
    this.scenario = scenario;
    this.recorders = recorders;
    this.outages = outages;
    boolean noisy =
        !outages.isOff() || !scenario.noise().compute().isOff() || scenario.network().loadsLinks();
    this.loop = new EventLoop(scenario.cluster(), outages, noisy, scenario.fastForward());
  }

  long now() {
    return now;
  }

  long events() {
    return loop.events();
  }

  /** Runs up to a job's turn in an instant, but stops when a stay ends, and returns that. */
  @Nullable Running runUntil(long time, int lastTurn) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the run was cancelled");
    }
    Scheduled finished = loop.runUntil(time, lastTurn);
    now = finished == null ? time : finished.eventTime;
    turn = finished == null ? lastTurn : finished.job;
    return finished == null ? null : running.remove(finished.job);
  }

  /** Brings a job up to date, if it is running and has been fast-forwarded. */
  void wake(int number) {
    Running found = running.get(number);
    if (found != null && found.graph != null) {
      loop.wake(found.graph, now, turn);
    } else if (found != null) {
      loop.wake(found.runners.get(0), now, turn);
    }
  }

  private void wakeJobOf(int communicator) {
    IdealRunner runner = loop.runner(communicator);
    if (runner != null) {
      wake(runner.job);
    }
  }

  /** All running stays, with everything booked that has ended. */
  List<Running> upToDate() {
    for (Running each : running.values()) {
      wake(each.stay().number());
      each.runners.forEach(runner -> runner.book(now));
    }
    return List.copyOf(running.values());
  }

  boolean isFree(Tree tree) {
    return loop.isFree(tree);
  }

  long stepsDone(int number) {
    Running job = wakeForProgress(number);
    return job.graph == null ? job.progress().stepsDoneBy(now) : job.graph.stepsDoneBy(now);
  }

  /** A step of a graph is too much work to run just to count it. */
  private Running wakeForProgress(int number) {
    Running job = running.get(number);
    if (job.graph == null || !outages.isOff() || !job.graph.sleepsThrough(now)) {
      wake(number);
    }
    return job;
  }

  /** Makes a job leave after so many steps, which take in the current one. */
  void stopAfter(int number, long steps) {
    Running job = wakeForProgress(number);
    job.runners.forEach(runner -> loop.stopAfter(runner, steps));
    if (job.graph != null) {
      job.graph.stopAfter(steps);
    }
  }

  void apply(Regrouping changes) {
    changes.concerned().forEach(this::wakeJobOf);
    changes.replan();
    changes.started().forEach(this::start);
    // The members of a group have one list of it, which can be long.
    IdentityHashMap<IntList, IdealRunner[]> membersOf = new IdentityHashMap<>(2);
    boolean oldTreesHeld = false;
    for (Communicator communicator : changes.assigned()) {
      choosePeers(communicator, membersOf);
      oldTreesHeld |= loop.assign(loop.runner(communicator.number()), communicator.assignment());
    }
    changes.newRivals().forEach(communicator -> choosePeers(communicator, membersOf));
    // With several slots, an old tree can fill a switch whose other users are in no group.
    if (oldTreesHeld && !scenario.cluster().slots().exclusive()) {
      running.keySet().forEach(this::wake);
      running.values().forEach(each -> each.stay.isolation().replan());
    }
  }

  private void choosePeers(
      Communicator communicator, IdentityHashMap<IntList, IdealRunner[]> membersOf) {
    IdealCommunicator own = loop.runner(communicator.number()).communicator;
    int[] peers = own.policy.peers(communicator.assignment().seenBy(own.number));
    IntList group = communicator.assignment().group();
    IdealRunner[] members =
        membersOf.computeIfAbsent(
            group, key -> key.intStream().mapToObj(loop::runner).toArray(IdealRunner[]::new));
    IdealRunner[] jobs = new IdealRunner[peers.length];
    if (peers.length == members.length - 1) {
      // All the others, as with most policies.
      int place = ~Arrays.binarySearch(peers, own.number);
      System.arraycopy(members, 0, jobs, 0, place);
      System.arraycopy(members, place + 1, jobs, place, jobs.length - place);
    } else {
      Arrays.setAll(jobs, i -> loop.runner(peers[i]));
    }
    own.peers = new ObjectImmutableList<>(jobs);
  }

  private void start(RunningJob stay) {
    StayRecorder recorder = recorders.apply(stay);
    GraphClock clock = stay.newGraphClock();
    GraphJob graph = clock == null ? null : new GraphJob(stay, clock, recorder, loop.queue);
    List<IdealRunner> runners = graph == null ? new ArrayList<>(1) : graph.runners;
    for (Communicator each : stay.communicators()) {
      IdealCommunicator communicator =
          new IdealCommunicator(
              each.number(), each.port(), outages, each.newSharingPolicy(scenario));
      runners.add(
          new IdealRunner(
              stay.number(),
              each.place(),
              stay.newClock(each),
              communicator,
              stay.pace(),
              recorder.of(each),
              graph));
    }
    running.put(stay.number(), new Running(stay, runners, graph, recorder));
    runners.forEach(loop::add);
    if (graph != null) {
      loop.add(graph);
    }
  }
}
