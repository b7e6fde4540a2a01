package org.inasim.gainaware;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.inasim.api.AggregationTree;
import org.inasim.api.Topology;
import org.inasim.gainaware.ConflictCosts.Estimate;
import org.inasim.gainaware.Resources.Resource;

/**
 * The costs of one job's trees. A round changes the claims on few switches and links, so a tree's
 * estimate is kept until those on one that it crosses change.
 */
final class TreeCosts {
  private static final class Candidate {
    final Resource[] crossed;
    List<Claim> rivals = List.of();

    /** Its rivals as of the last call of {@link #forNewRivals}. */
    List<Claim> reported = List.of();

    Candidate(Resource[] crossed) {
      this.crossed = crossed;
    }
  }

  private final Resources resources;
  private final Topology topology;
  private final List<? extends AggregationTree> trees;

  /** These are made as a search first reaches them, in the order of the trees. */
  private final List<Candidate> candidates = new ArrayList<>();

  private final DoubleArrayList costs = new DoubleArrayList();

  /** The resources that any candidate crosses, and for each the candidates that do. */
  private final IntArrayList watched = new IntArrayList();

  private final List<BitSet> crossing = new ArrayList<>();
  private final Int2IntMap placeOf = new Int2IntOpenHashMap();
  private long watchedUntil;

  private final BitSet outdated = new BitSet();
  private final BitSet unreported = new BitSet();

  /** How many trees the last search looked at, and the first of the cheapest. */
  private int searched;

  private int best;

  /** Takes at least one tree. */
  TreeCosts(Resources resources, Topology topology, List<? extends AggregationTree> trees) {
    this.resources = resources;
    this.topology = topology;
    this.trees = trees;
  }

  /** Returns the least cost of any tree. It looks no further than one that costs nothing. */
  double search(Function<Resource[], Estimate> estimator) {
    for (int i = 0; i < watched.size(); i++) {
      if (resources.changedAt(watched.getInt(i)) > watchedUntil) {
        outdated.or(crossing.get(i));
      }
    }
    watchedUntil = resources.now();
    double least = Double.POSITIVE_INFINITY;
    for (searched = 0; searched < trees.size() && least > 0; searched++) {
      if (searched == candidates.size()) {
        addCandidate(searched);
      }
      if (outdated.get(searched)) {
        Candidate candidate = candidates.get(searched);
        Estimate estimate = estimator.apply(candidate.crossed);
        candidate.rivals = estimate.rivals();
        costs.set(searched, estimate.cost());
        unreported.set(searched);
      }
      if (costs.getDouble(searched) < least) {
        best = searched;
        least = costs.getDouble(searched);
      }
    }
    outdated.clear(0, searched);
    return least;
  }

  private void addCandidate(int index) {
    Candidate candidate = new Candidate(resources.of(trees.get(index), topology));
    for (Resource resource : candidate.crossed) {
      if (!placeOf.containsKey(resource.number)) {
        placeOf.put(resource.number, watched.size());
        watched.add(resource.number);
        crossing.add(new BitSet());
      }
      crossing.get(placeOf.get(resource.number)).set(index);
    }
    candidates.add(candidate);
    costs.add(0);
    outdated.set(index);
  }

  AggregationTree cheapest() {
    return trees.get(best);
  }

  /** Whether the cheapest tree has a rival that some other tree may not have. */
  boolean hasAvoidableRival() {
    List<Claim> rivals = candidates.get(best).rivals;
    return searched < trees.size()
        ? !rivals.isEmpty()
        : candidates.stream().anyMatch(other -> !other.rivals.containsAll(rivals));
  }

  /** Names the rivals on the trees of the last search, but for those that it named last time. */
  void forNewRivals(Consumer<Claim> action) {
    for (int index = unreported.nextSetBit(0);
        index >= 0 && index < searched;
        index = unreported.nextSetBit(index + 1)) {
      Candidate candidate = candidates.get(index);
      for (int i = 0; i < candidate.reported.size(); i++) {
        candidate.reported.get(i).place = i;
      }
      for (Claim rival : candidate.rivals) {
        if (!rival.isAtItsPlaceIn(candidate.reported)) {
          action.accept(rival);
        }
      }
      candidate.reported = candidate.rivals;
    }
    unreported.clear(0, searched);
  }
}
