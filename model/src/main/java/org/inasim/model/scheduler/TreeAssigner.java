package org.inasim.model.scheduler;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.inasim.api.AggregationTree;
import org.inasim.api.Job;
import org.inasim.api.JobTiming;
import org.inasim.api.PlacedJob;
import org.inasim.api.TreePolicy;
import org.inasim.api.TreeRound;
import org.inasim.api.TrialResult;
import org.inasim.model.PolicyGuard;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.network.StepTiming;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/** Calls the tree policy, and checks its answers. */
final class TreeAssigner {

  /** Carries out a valid assignment. */
  @FunctionalInterface
  interface Mover {
    void move(Communicator job, @Nullable Tree tree);
  }

  private final PolicyGuard guard;
  private final TreePolicy policy;
  private final boolean readsSlots;
  private final boolean pinsTrees;
  private final boolean takesMessages;
  private final RoundView.State state;
  private final Trials trials;
  private final IntFunction<RandomGenerator> randomOfJob;
  private final Mover mover;

  /** Whether the subnet's limit lets a communicator have a tree. */
  private final Predicate<Communicator> hasRoom;

  /** Those that it has refused one since the policy last heard of room. */
  private final Set<Communicator> refused = new HashSet<>();

  TreeAssigner(
      ScenarioSpec scenario,
      RoundView.State state,
      Trials trials,
      Mover mover,
      Predicate<Communicator> hasRoom) {
    this.hasRoom = hasRoom;
    this.guard = new PolicyGuard("tree", scenario.policies().names().trees());
    this.pinsTrees = scenario.coordination().protocol().pinsTrees();
    this.takesMessages = scenario.coordination().takesTime();
    this.state = state;
    this.trials = trials;
    this.randomOfJob = job -> scenario.policyRandom("trees", job);
    this.mover = mover;
    this.policy =
        guard.create(() -> scenario.policies().trees().create(scenario.policyRandom("trees", 0)));
    this.readsSlots = guard.call(policy::readsSlots);
  }

  boolean readsSlots() {
    return readsSlots;
  }

  void assign(
      long now, List<Communicator> newcomers, boolean switchesChanged, Predicate<Tree> isFree) {
    refused.removeIf(
        each -> each.tree != null || !each.equals(state.communicators().get(each.number())));
    // Policies keep a job's trees until the switches change. A lock for life is tried only once.
    boolean gainedRoom = refused.removeIf(hasRoom) && !pinsTrees;
    View view = new View(now, RoundView.seen(newcomers), switchesChanged || gainedRoom, isFree);
    view.offer(() -> policy.assign(view));
  }

  private boolean admits(Communicator communicator) {
    boolean fits = hasRoom.test(communicator);
    if (!fits) {
      refused.add(communicator);
    }
    return fits;
  }

  private final class View extends RoundView implements TreeRound {
    private final List<PlacedJob> newcomers;
    private final boolean switchesChanged;
    private final Predicate<Tree> isFree;

    View(long now, List<PlacedJob> newcomers, boolean switchesChanged, Predicate<Tree> isFree) {
      super(TreeAssigner.this.state, guard, now);
      this.newcomers = newcomers;
      this.switchesChanged = switchesChanged;
      this.isFree = isFree;
    }

    @Override
    public List<PlacedJob> newcomers() {
      return newcomers;
    }

    @Override
    public List<Tree> trees(PlacedJob job) {
      Communicator own = own(job);
      return admits(own) ? usable(own.roots()) : List.of();
    }

    @Override
    public boolean switchesChanged() {
      return switchesChanged;
    }

    @Override
    public boolean pinsTrees() {
      return pinsTrees;
    }

    @Override
    public boolean sharingTakesMessages() {
      return takesMessages;
    }

    @Override
    public boolean isFree(AggregationTree tree) {
      if (!readsSlots) {
        throw guard.wrong("called isFree, for which its readsSlots must return true");
      }
      return isFree.test(real(tree));
    }

    @Override
    public TrialResult trial(List<? extends JobTiming> jobs) {
      return trials.run(timingsOf(jobs));
    }

    @Override
    public Optional<TrialResult> trial(List<? extends JobTiming> jobs, double toBeat) {
      // Whether a trial ends early depends on the cache, which a policy must not notice.
      return Optional.ofNullable(trials.run(timingsOf(jobs), toBeat))
          .filter(result -> result.saved() / result.possible() > toBeat);
    }

    private List<StepTiming> timingsOf(List<? extends JobTiming> jobs) {
      List<StepTiming> timings = new ArrayList<>(jobs.size());
      for (JobTiming job : jobs) {
        if (!(job instanceof StepTiming timing)) {
          throw guard.wrong("asked for a trial with a timing that is not a job's");
        }
        timings.add(timing);
      }
      return timings;
    }

    @Override
    public RandomGenerator random(Job job) {
      return randomOfJob.apply(job.number());
    }

    @Override
    public void assign(PlacedJob job, AggregationTree tree) {
      Communicator own = own(job);
      Tree real = real(tree);
      if (!real.isOf(own.roots())) {
        throw guard.wrong(
            "gave job " + own.number() + " a tree that is not its own, with root " + real.root());
      } else if (state.health().downSince(real) != Nanos.NEVER) {
        throw guard.wrong(
            "gave job " + own.number() + " a tree with a failed switch, with root " + real.root());
      }
      move(own, real);
    }

    @Override
    public void unassign(PlacedJob job) {
      move(own(job), null);
    }

    private void move(Communicator job, @Nullable Tree tree) {
      boolean inUse = job.tree != null && Tree.same(job.tree, job.settledTree);
      if (!(inUse && pinsTrees) && (tree == null || admits(job))) {
        mover.move(job, tree);
      }
    }

    private Communicator own(@Nullable PlacedJob job) {
      requireOpen();
      Communicator own = job == null ? null : state.communicators().get(job.number());
      if (own == null) {
        throw guard.wrong("named " + job + ", which is not a running job");
      }
      return own;
    }

    private Tree real(@Nullable AggregationTree tree) {
      if (tree instanceof Tree real) {
        return real;
      }
      throw guard.wrong(
          "named " + (tree == null ? "null as a tree" : "a tree that it made itself"));
    }
  }
}
