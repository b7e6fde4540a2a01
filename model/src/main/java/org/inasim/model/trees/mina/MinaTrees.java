package org.inasim.model.trees.mina;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.stream.IntStream;
import org.inasim.api.PlacedJob;
import org.inasim.api.TreePolicy;
import org.inasim.api.TreeRound;

/**
 * The journal edition's tree building (Dong et al., IEEE Transactions on Networking 2025). Each job
 * samples its candidates once. In every round, an independent set of the conflict graph gets trees
 * of its own, and other jobs share with it where they can, or where trials say that it pays.
 */
public final class MinaTrees implements TreePolicy {
  /**
   * The graph may keep the numbers of so many jobs that have gone, and of some more if it is large.
   */
  private static final int MOST_GONE = 16;

  private final int candidates;
  private final ResourceUsers users = new ResourceUsers();

  private ConflictGraph graph = new ConflictGraph(List.of(), users);

  /** The places in the graph of the jobs that were running in the last round, in their order. */
  private IntList places = IntList.of();

  public MinaTrees(int candidates) {
    this.candidates = candidates;
  }

  @Override
  public void assign(TreeRound round) {
    if (round.switchesChanged()) {
      // Each job has its own generator, so one whose trees are unaffected gets the same sample.
      graph = new ConflictGraph(List.of(), users);
      places = IntList.of();
    }
    follow(round);

    // A component that has not changed keeps its answer.
    List<IntList> components = graph.changedComponents();
    if (!components.isEmpty()) {
      int[] chosen = TreeSelection.withoutConflicts(graph, components, round.topology());
      GroupBuilder.extend(graph, round, chosen);
      components.forEach(jobs -> jobs.forEach((int job) -> graph.assign(round, job, chosen[job])));
    }
    if (graph.jobs() > places.size() + places.size() / 8 + MOST_GONE) {
      renumber();
    }
  }

  /** Running jobs keep their order, and new ones come last. */
  private void follow(TreeRound round) {
    IntList before = places;
    places = new IntArrayList(before.size() + 1);
    int next = 0;
    for (PlacedJob job : round.running()) {
      while (next < before.size() && graph.job(before.getInt(next)).number() != job.number()) {
        graph.remove(before.getInt(next++));
      }
      places.add(
          next < before.size()
              ? before.getInt(next++)
              : graph.add(Candidates.sample(job, round.trees(job), candidates, round.random(job))));
    }
    before.subList(next, before.size()).forEach((int job) -> graph.remove(job));
  }

  private void renumber() {
    graph = new ConflictGraph(places.intStream().mapToObj(graph::candidates).toList(), users);
    graph.changedComponents();
    places = IntList.of(IntStream.range(0, places.size()).toArray());
  }
}
