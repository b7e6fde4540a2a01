package org.inasim.model.trees.mina;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.inasim.api.AggregationTree;
import org.inasim.api.PlacedJob;
import org.inasim.api.TreePolicy;
import org.inasim.api.TreeRound;

/**
 * The conference edition's tree building (Dong et al., INFOCOM 2025). Whenever a job is admitted,
 * all jobs sample candidates anew, and those of an independent set of the conflict graph are
 * assigned. Any other job keeps the tree that it had.
 */
public final class MinaConferenceTrees implements TreePolicy {
  private final int candidates;
  private final ResourceUsers users = new ResourceUsers();
  private final RandomGenerator random;

  /** Each job's trees, which are made once however often they are sampled. */
  private Int2ObjectMap<List<AggregationTree>> usable = new Int2ObjectOpenHashMap<>();

  public MinaConferenceTrees(int candidates, RandomGenerator random) {
    this.candidates = candidates;
    this.random = random;
  }

  @Override
  public void assign(TreeRound round) {
    if (round.switchesChanged()) {
      usable.clear();
    }
    if (round.newcomers().isEmpty()) {
      return;
    }
    ConflictGraph graph = new ConflictGraph(sample(round), users);
    List<IntList> components = graph.changedComponents();
    int[] chosen = TreeSelection.withoutConflicts(graph, components, round.topology());
    for (IntList component : components) {
      for (int job : component.toIntArray()) {
        if (chosen[job] != ConflictGraph.NONE) {
          graph.assign(round, job, chosen[job]);
        }
      }
    }
  }

  private List<Candidates> sample(TreeRound round) {
    Int2ObjectMap<List<AggregationTree>> before = usable;
    usable = new Int2ObjectOpenHashMap<>(before.size());
    round.newcomers().forEach(job -> before.remove(job.number()));
    List<Candidates> sampled = new ArrayList<>();
    for (PlacedJob job : round.running()) {
      List<AggregationTree> trees = before.get(job.number());
      if (trees == null) {
        trees = List.copyOf(round.trees(job));
      }
      usable.put(job.number(), trees);
      if (!trees.isEmpty()) {
        sampled.add(Candidates.sample(job, trees, candidates, random));
      }
    }
    return sampled;
  }
}
