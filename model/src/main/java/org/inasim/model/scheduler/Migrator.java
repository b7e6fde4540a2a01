package org.inasim.model.scheduler;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.inasim.api.JobTiming;
import org.inasim.api.MigrationPolicy;
import org.inasim.api.MigrationRound;
import org.inasim.api.MoveCost;
import org.inasim.api.PlacedJob;
import org.inasim.model.Migration;
import org.inasim.model.PolicyGuard;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.network.Fabric;
import org.inasim.model.scheduler.Move.Mover;
import org.inasim.model.step.StepTimings;
import org.inasim.model.topology.FatTree;
import org.inasim.model.topology.FreeHosts;
import org.inasim.model.topology.HostPool;
import org.jspecify.annotations.Nullable;

/** Calls the migration policy, and checks its answers. */
final class Migrator {

  /** What a move needs of the scheduler. */
  record Resources(
      Int2ObjectMap<RunningJob> running,
      HostPool pool,
      Bookings bookings,
      Fabric fabric,
      StepTimings timings,
      Moves moves) {}

  private record Destination(RunningJob job, IntList hosts) {}

  private final ScenarioSpec scenario;
  private final Migration migration;
  private final PolicyGuard guard;
  private final MigrationPolicy policy;
  private final RoundView.State state;
  private final Resources resources;
  private final boolean everAggregates;
  private boolean treesGiven;

  /** The timings that this round and the last have asked for. Policies weigh a move many times. */
  private Map<Destination, JobTiming> timings = Map.of();

  private Map<Destination, JobTiming> formerTimings = Map.of();

  Migrator(
      ScenarioSpec scenario, RoundView.State state, Resources resources, boolean everAggregates) {
    this.scenario = scenario;
    this.migration = scenario.policies().migration();
    this.state = state;
    this.resources = resources;
    this.everAggregates = everAggregates;
    this.guard = new PolicyGuard("migration", migration.name());
    this.policy =
        guard.create(() -> migration.policy().create(scenario.policyRandom("migration", 0)));
  }

  /** Returns the jobs that the policy orders to move. */
  List<RunningJob> migrate(long now, Poll poll) {
    treesGiven =
        treesGiven || state.communicators().values().stream().anyMatch(each -> each.tree != null);
    formerTimings = timings;
    timings = new HashMap<>();
    View view = new View(now, poll);
    view.offer(() -> policy.migrate(view));
    return view.ordered;
  }

  private static Supplier<String> moving(RunningJob job) {
    return () -> "would move job " + job.number() + " to";
  }

  private final class View extends RoundView implements MigrationRound, PoolView {
    private final MoveForecast forecast;
    private final List<RunningJob> ordered = new ArrayList<>();

    View(long now, Poll poll) {
      super(Migrator.this.state, guard, now);
      this.forecast = new MoveForecast(migration.rules(), everAggregates, now, poll);
    }

    @Override
    public FreeHosts pool() {
      return resources.pool;
    }

    /** A job moves as a whole, so that is how it is seen here. */
    @Override
    public List<PlacedJob> running() {
      return state.jobs().values().stream().map(job -> job.view).toList();
    }

    @Override
    public List<PlacedJob> claimants(int resource) {
      return state.claims().on(resource).stream().map(each -> each.job().view).toList();
    }

    @Override
    public double stepsLeft(PlacedJob job) {
      RunningJob own = own(job);
      return own.foreseeable(own.spec().steps() - forecast.stepsDone(own));
    }

    @Override
    public boolean mayMove(PlacedJob job) {
      return obstacle(own(job)) == null;
    }

    /** A job gets further between any two moves, so no policy can keep it from finishing. */
    private @Nullable String obstacle(RunningJob job) {
      if (job.spec().sharesHost(scenario.network().gpusPerHost())) {
        return "takes only part of a host";
      } else if (resources.moves.involves(job)) {
        return "is moving already";
      } else if (forecast.stepsDone(job) < job.stepsBefore()) {
        return "is still repeating steps";
      }
      return forecast.stopAfter(job) < job.spec().steps() ? null : "finishes before it can stop";
    }

    private RunningJob movable(PlacedJob job) {
      RunningJob own = own(job);
      String obstacle = obstacle(own);
      if (obstacle != null) {
        throw guard.wrong("would move " + job + ", which " + obstacle);
      }
      return own;
    }

    @Override
    public Map<PlacedJob, int[]> underWay() {
      Map<PlacedJob, int[]> destinations = new LinkedHashMap<>();
      resources
          .moves
          .movers()
          .forEach(mover -> destinations.put(mover.job.view, mover.destination.toIntArray()));
      return destinations;
    }

    @Override
    public JobTiming timing(PlacedJob job, int[] hosts) {
      RunningJob own = own(job);
      return timings.computeIfAbsent(
          new Destination(own, IntList.of(checked(own, hosts))), this::timingAt);
    }

    private JobTiming timingAt(Destination destination) {
      JobTiming known = formerTimings.get(destination);
      RunningJob job = destination.job;
      return known != null
          ? known
          : resources
              .timings
              .placed(job.number(), job.spec(), destination.hosts.toIntArray(), resources.fabric)
              .timing();
    }

    private int[] checked(RunningJob job, int @Nullable [] hosts) {
      return checked(hosts, job.spec().hosts(), moving(job));
    }

    @Override
    public MoveCost cost(PlacedJob job, Collection<? extends PlacedJob> together) {
      return forecast.cost(movable(job), together.stream().map(this::movable).toList());
    }

    @Override
    public double price(int host) {
      FatTree fatTree = state.cluster().fatTree();
      return migration.prices().of(fatTree, Objects.checkIndex(host, fatTree.hosts()));
    }

    @Override
    public boolean sharesLinks() {
      return scenario.network().loadsLinks();
    }

    @Override
    public boolean aggregates() {
      return everAggregates && treesGiven;
    }

    @Override
    public void move(Map<? extends PlacedJob, int[]> destinations) {
      List<Mover> movers = new ArrayList<>();
      destinations.forEach(
          (job, hosts) -> movers.add(new Mover(movable(job), checked(own(job), hosts))));
      if (movers.isEmpty()) {
        throw guard.wrong("ordered a move of no job");
      }
      movers.sort(Comparator.comparingInt(mover -> mover.job.number()));
      checkDestinations(movers);
      long resume = 0;
      for (Mover mover : movers) {
        MoveCost cost = cost(mover.job.view, destinations.keySet());
        resume = cost.resume();
        resources.bookings.delayed(mover.job.number(), forecast.delay(mover.job, cost));
        mover.job.stopsAfter = forecast.stopAfter(mover.job);
        ordered.add(mover.job);
      }
      resources.moves.order(movers, resume, now());
    }

    private void checkDestinations(List<Mover> movers) {
      IntSet vacated = new IntOpenHashSet();
      movers.forEach(mover -> vacated.addAll(mover.job.hosts()));
      IntSet taken = new IntOpenHashSet();
      for (Mover mover : movers) {
        if (mover.destination.equals(mover.job.hosts())) {
          throw wrongHosts(moving(mover.job), "the hosts that it has");
        }
        for (int host : mover.destination) {
          if (free(0, host) == 0 && !vacated.contains(host)) {
            throw wrongHosts(moving(mover.job), "host " + host + ", which is busy");
          } else if (!taken.add(host)) {
            throw wrongHosts(moving(mover.job), "host " + host + ", and another job too");
          }
        }
      }
    }

    private RunningJob own(@Nullable PlacedJob job) {
      requireOpen();
      if (job instanceof JobView view) {
        RunningJob own = view.job();
        if (own
            == resources.running.getOrDefault(
                own.number(), resources.moves.paused().get(own.number()))) {
          return own;
        }
      }
      throw guard.wrong("named " + job + ", which is not a running job, or has moved since");
    }
  }
}
