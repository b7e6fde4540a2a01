package org.inasim.model.trees.mina;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Graphs are bit masks of each node's neighbours. */
class IndependentSetTest {
  private final SplittableRandom random = new SplittableRandom(1);

  private static void join(long[] graph, int one, int other) {
    graph[one] |= 1L << other;
    graph[other] |= 1L << one;
  }

  private static int optimum(long[] graph, long nodes) {
    if (nodes == 0) {
      return 0;
    }
    int node = Long.numberOfTrailingZeros(nodes);
    long rest = nodes & ~(1L << node);
    int with = 1 + optimum(graph, rest & ~graph[node]);
    return (rest & graph[node]) == 0 ? with : Math.max(with, optimum(graph, rest));
  }

  /** Checks that the set is independent and maximal, and returns how far it is from the largest. */
  private int shortfall(long[] graph) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, graph.length).boxed().toList());
    Collections.shuffle(order, new Random(random.nextLong()));
    int[][] neighbours = new int[graph.length][];
    Arrays.setAll(
        neighbours,
        i ->
            IntStream.range(0, graph.length)
                .filter(k -> ((graph[order.get(i)] >> order.get(k)) & 1) == 1)
                .toArray());
    int[][] given = Arrays.stream(neighbours).map(int[]::clone).toArray(int[][]::new);

    boolean[] inSet =
        IndependentSet.find(given, Arrays.stream(given).mapToInt(each -> each.length).toArray());

    assertThat(given).isDeepEqualTo(neighbours);
    int size = 0;
    for (int node = 0; node < graph.length; node++) {
      assertThat(inSet[node]).isEqualTo(Arrays.stream(neighbours[node]).noneMatch(k -> inSet[k]));
      size += inSet[node] ? 1 : 0;
    }
    return optimum(graph, (1L << graph.length) - 1) - size;
  }

  @Test
  void optimalOnForests() {
    for (int i = 0; i < 300; i++) {
      long[] graph = new long[random.nextInt(22)];
      for (int node = 1; node < graph.length; node++) {
        if (random.nextInt(8) > 0) {
          join(graph, node, random.nextInt(node));
        }
      }
      assertThat(shortfall(graph)).isZero();
    }
  }

  @Test
  void optimalOnCyclesAndOnCyclesThatHangOffOthers() {
    for (int i = 0; i < 400; i++) {
      long[] graph = new long[3 + i % 20];
      for (int used = 1; used < graph.length; ) {
        int anchor = random.nextInt(used);
        int end = i < 20 ? graph.length : Math.min(graph.length, used + 1 + random.nextInt(6));
        join(graph, anchor, used);
        for (used++; used < end; used++) {
          join(graph, used - 1, used);
        }
        join(graph, end - 1, anchor);
      }
      assertThat(shortfall(graph)).isZero();
    }
  }

  @Test
  void optimalOnCliquesWhoseEdgesArePathsThatShortenBackToThem() {
    for (int i = 0; i < 200; i++) {
      long[] graph = new long[28];
      int used = 4;
      for (int one = 0; one < 4; one++) {
        for (int other = 0; other < one; other++) {
          int last = one;
          for (int extra = 2 * random.nextInt(3); extra > 0; extra--) {
            join(graph, last, used);
            last = used++;
          }
          join(graph, last, other);
        }
      }
      assertThat(shortfall(Arrays.copyOf(graph, used))).isZero();
    }
  }

  @Test
  void nearlyOptimalOnRandomGraphs() {
    int total = 0;
    for (int i = 0; i < 1500; i++) {
      long[] graph = new long[4 + random.nextInt(17)];
      double density = random.nextDouble(2, 7) / graph.length;
      for (int one = 0; one < graph.length; one++) {
        for (int other = 0; other < one; other++) {
          if (random.nextDouble() < density) {
            join(graph, one, other);
          }
        }
      }
      int shortfall = shortfall(graph);
      assertThat(shortfall).isLessThanOrEqualTo(2);
      total += shortfall;
    }
    assertThat(total).as("nodes missed in 1,500 graphs").isLessThan(150);
  }
}
