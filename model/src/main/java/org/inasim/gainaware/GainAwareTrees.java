package org.inasim.gainaware;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import org.inasim.api.AggregationTree;
import org.inasim.api.PlacedJob;
import org.inasim.api.TreePolicy;
import org.inasim.api.TreeRound;
import org.inasim.gainaware.ConflictCosts.Estimate;
import org.inasim.gainaware.Resources.Resource;
import org.jspecify.annotations.Nullable;

/**
 * Gives each job that gains from aggregating the tree whose conflicts cost least, out of all its
 * trees. A job with a conflict is reconsidered when one that blocked it changes its tree or leaves.
 * Any job is reconsidered when another takes a tree that conflicts with its own.
 */
public final class GainAwareTrees implements TreePolicy {
  /** A cap for each job, since changes that follow estimated costs need not converge. */
  private static final int MOST_REVIEWS_PER_ROUND = 3;

  /**
   * A job changes its tree only if the cost falls below this share, so never for a rounding error.
   */
  private static final double CHANGE_THRESHOLD = 0.999;

  /**
   * The cost of having no tree, as a multiple of the job's gain. It exceeds 1 because losses to
   * several rivals overlap, so that their sum overstates them.
   */
  private static final double NO_TREE_COST = 2;

  private static final int NO_TREE = -1;

  private static final class JobState {
    final PlacedJob job;
    final Benefit benefit;
    int root;
    Claim claim;

    /** Made at its first search, and anew once the switches have changed. */
    @Nullable TreeCosts costs;

    long seenInRound;
    int reviews;
    boolean queued;

    JobState(PlacedJob job, Claim claim) {
      this.job = job;
      this.benefit = claim.benefit;
      this.root = rootOf(job);
      this.claim = claim;
    }
  }

  private final BenefitCache benefits = new BenefitCache();
  private final Int2ObjectMap<JobState> states = new Int2ObjectLinkedOpenHashMap<>();
  private final Resources resources = new Resources();
  private final ConflictCosts conflicts = new ConflictCosts();

  /** Those of the last round. In weighing them, the scheduler may reorder their claimants. */
  private final List<Claim> newClaims = new ArrayList<>();

  private final Queue<JobState> toReview =
      new PriorityQueue<>(
          Comparator.comparingDouble((JobState state) -> -state.benefit.gain())
              .thenComparingInt(state -> state.claim.job));
  private long rounds;

  @Override
  public void assign(TreeRound round) {
    enqueueChanged(round);
    for (JobState state = toReview.poll(); state != null; state = toReview.poll()) {
      state.queued = false;
      review(state, round);
    }
  }

  /** Finds the jobs that have come, gone, or lost their hosts or trees since the last round. */
  private void enqueueChanged(TreeRound round) {
    rounds++;
    List<JobState> changed = new ArrayList<>();
    List<JobState> gone = new ArrayList<>();
    for (PlacedJob job : round.running()) {
      JobState state = states.get(job.number());
      if (state == null || state.root != rootOf(job) || !state.job.equals(job)) {
        if (state != null) {
          gone.add(state);
        }
        state = new JobState(job, claimOf(job, benefits.of(job), round));
        states.put(job.number(), state);
        changed.add(state);
      } else if (round.switchesChanged()) {
        state.costs = null;
        changed.add(state);
      }
      state.seenInRound = rounds;
      state.reviews = 0;
    }
    states.values().removeIf(state -> state.seenInRound != rounds && gone.add(state));
    newClaims.forEach(claim -> update(claim, round));
    newClaims.clear();
    for (JobState state : changed) {
      update(state.claim, round);
      enqueue(state.job.number());
    }
    round.newcomers().forEach(job -> enqueue(job.number()));
    gone.forEach(state -> end(state.claim, round));
  }

  private Claim claimOf(PlacedJob job, Benefit benefit, TreeRound round) {
    return new Claim(
        job.number(),
        benefit,
        job.tree().map(tree -> resources.of(tree, round.topology())).orElse(new Resource[0]));
  }

  private static int rootOf(PlacedJob job) {
    Optional<AggregationTree> tree = job.tree();
    return tree.isPresent() ? tree.get().root() : NO_TREE;
  }

  private void update(Claim claim, TreeRound round) {
    resources.update(claim, round, job -> states.get(job.number()).claim);
  }

  private void end(Claim claim, TreeRound round) {
    update(claim, round);
    claim.blocked.forEach(this::enqueue);
  }

  private void enqueue(int job) {
    JobState state = states.get(job);
    if (state != null && !state.queued && state.reviews++ < MOST_REVIEWS_PER_ROUND) {
      state.queued = true;
      toReview.add(state);
    }
  }

  private void review(JobState state, TreeRound round) {
    PlacedJob job = state.job;
    if (round.pinsTrees() && state.root != NO_TREE) {
      return;
    } else if (!state.benefit.gains()) {
      changeTree(state, Optional.empty(), round);
      return;
    }
    // A job that locks its tree for life gets nothing from one that it shares.
    double costWithoutTree =
        round.pinsTrees() ? Double.MIN_VALUE : state.benefit.gain() * NO_TREE_COST;
    Function<Resource[], Estimate> estimator =
        tree -> conflicts.estimate(state.claim, tree, round.sharingTakesMessages());
    double currentCost =
        state.root == NO_TREE ? costWithoutTree : estimator.apply(state.claim.resources).cost();
    // Only a job without a tree can be refused one.
    if (currentCost == 0 || (state.root == NO_TREE && round.trees(job).isEmpty())) {
      return;
    } else if (state.costs == null) {
      state.costs = new TreeCosts(resources, round.topology(), round.trees(job));
    }
    TreeCosts costs = state.costs;
    double least = costs.search(estimator);
    if (Math.min(least, costWithoutTree) < currentCost * CHANGE_THRESHOLD || least == 0) {
      changeTree(
          state, least < costWithoutTree ? Optional.of(costs.cheapest()) : Optional.empty(), round);
    }
    if (state.root == NO_TREE || costs.hasAvoidableRival()) {
      costs.forNewRivals(rival -> addBlocked(rival.blocked, job.number()));
    }
  }

  private void addBlocked(IntSet blocked, int job) {
    blocked.add(job);
    if (blocked.size() > 2 * states.size()) {
      blocked.retainAll(states.keySet());
    }
  }

  private void changeTree(JobState state, Optional<AggregationTree> tree, TreeRound round) {
    if (tree.isPresent()) {
      round.assign(state.job, tree.get());
      round.conflicts(state.job, tree.get()).forEach(rival -> enqueue(rival.number()));
    } else {
      round.unassign(state.job);
    }
    Claim former = state.claim;
    state.root = rootOf(state.job);
    state.claim = claimOf(state.job, state.benefit, round);
    newClaims.add(state.claim);
    update(state.claim, round);
    end(former, round);
  }
}
