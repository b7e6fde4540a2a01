package org.inasim.model.trees.mina;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.inasim.api.AggregationTree;
import org.junit.jupiter.api.Test;

/** Graphs that are built round after round on the same arrays, against comparing every pair. */
class ConflictGraphTest {
  private static boolean conflict(AggregationTree one, AggregationTree other) {
    return resources(one).anyMatch(resource -> resources(other).anyMatch(its -> its == resource));
  }

  private static IntStream resources(AggregationTree tree) {
    return IntStream.range(0, tree.resourceCount()).map(tree::resource);
  }

  private static boolean meet(Candidates one, Candidates other) {
    return one.trees().stream().anyMatch(a -> other.trees().stream().anyMatch(b -> conflict(a, b)));
  }

  private static List<Candidates> draw(SplittableRandom random) {
    StubRound round = new StubRound(4, 1);
    List<Candidates> jobs = new ArrayList<>();
    for (int left = 1 + random.nextInt(12); left > 0; left--) {
      StubRound.Job job =
          round.admit(random.ints(1 + random.nextInt(3), 0, 16).distinct().sorted().toArray());
      jobs.add(
          new Candidates(
              job,
              random
                  .ints(2, 0, job.roots.count())
                  .distinct()
                  .<AggregationTree>mapToObj(job.roots::tree)
                  .toList()));
    }
    return jobs;
  }

  @Test
  void candidatesAreAdjacentIfTheyConflictOrShareAJob() {
    ResourceUsers users = new ResourceUsers();
    for (int seed = 0; seed < 100; seed++) {
      List<Candidates> jobs = draw(new SplittableRandom(seed));
      List<AggregationTree> trees = jobs.stream().flatMap(job -> job.trees().stream()).toList();

      ConflictGraph graph = new ConflictGraph(jobs, users);

      for (int i = 0; i < trees.size(); i++) {
        int node = i;
        assertThat(Arrays.stream(graph.neighbours(node)).sorted().toArray())
            .isEqualTo(
                IntStream.range(0, trees.size())
                    .filter(other -> other != node)
                    .filter(
                        other ->
                            graph.jobOf(other) == graph.jobOf(node)
                                || conflict(trees.get(node), trees.get(other)))
                    .toArray());
      }
    }
  }

  @Test
  void componentsAreTheJobsThatReachEachOther() {
    ResourceUsers users = new ResourceUsers();
    for (int seed = 0; seed < 100; seed++) {
      List<Candidates> jobs = draw(new SplittableRandom(seed));
      List<List<Candidates>> expected = new ArrayList<>();
      for (List<Candidates> left = new ArrayList<>(jobs); !left.isEmpty(); ) {
        List<Candidates> reached = new ArrayList<>(List.of(left.remove(0)));
        for (int i = 0; i < reached.size(); i++) {
          Candidates from = reached.get(i);
          reached.addAll(left.stream().filter(other -> meet(from, other)).toList());
          left.removeAll(reached);
        }
        expected.add(jobs.stream().filter(reached::contains).toList());
      }

      ConflictGraph graph = new ConflictGraph(jobs, users);
      assertThat(
              graph.changedComponents().stream()
                  .map(component -> component.intStream().mapToObj(graph::candidates).toList()))
          .isEqualTo(expected);
    }
  }
}
