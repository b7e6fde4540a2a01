package org.inasim.model.trees.mina;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * Who crosses each limited switch or link, in the order of adding. A policy keeps one for all its
 * rounds, since hash maps took most of the time of building a graph.
 */
final class Crossings {
  private int[][] owners = new int[0][];
  private int[] counts = new int[0];
  private final IntArrayList crossed = new IntArrayList();

  void clear() {
    while (!crossed.isEmpty()) {
      counts[crossed.popInt()] = 0;
    }
  }

  void add(int resource, int owner) {
    if (resource >= counts.length) {
      counts = IntArrays.grow(counts, resource + 1);
      int known = owners.length;
      owners = Arrays.copyOf(owners, counts.length);
      Arrays.fill(owners, known, owners.length, IntArrays.EMPTY_ARRAY);
    }
    int count = counts[resource]++;
    if (count == 0) {
      crossed.add(resource);
    }
    if (count == owners[resource].length) {
      owners[resource] = Arrays.copyOf(owners[resource], 2 * count + 2);
    }
    owners[resource][count] = owner;
  }

  /** How many cross a resource that has been added. */
  int count(int resource) {
    return counts[resource];
  }

  /** Those are at the start of this array. */
  int[] owners(int resource) {
    return owners[resource];
  }
}
