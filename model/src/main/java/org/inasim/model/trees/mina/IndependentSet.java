package org.inasim.model.trees.mina;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Finds a large independent set by reducing and peeling, after the linear-time method of Chang, Li
 * and Zhang (SIGMOD 2017). Nodes of degree 0 or 1 and paths of degree 2 are reduced without loss.
 * When neither is left, a node of the highest degree is dropped.
 */
final class IndependentSet {
  /** The degree of a node that is no part of the graph, although others may list it. */
  static final int ABSENT = -1;

  private final int[][] original;
  private final int[] originalDegree;
  private final int[][] adjacent;
  private final int[] degree;
  private final boolean[] gone;
  private final boolean[] inSet;
  private final IntArrayList leaves = new IntArrayList();
  private final IntArrayList onPaths = new IntArrayList();

  /**
   * A bucket queue by degree, as linked lists. It is lazy: {@link #peel} refiles a node whose
   * degree has fallen.
   */
  private final int[] firstOfDegree;

  private final int[] nextOfDegree;
  private int highest;

  /** Nodes cut out of paths, to be decided last, as triples: its two neighbours, then the node. */
  private final IntArrayList postponed = new IntArrayList();

  /** Returns, for each node, whether it is in the set. No further node fits into that set. */
  static boolean[] find(int[][] neighbours, int[] degrees) {
    return new IndependentSet(neighbours, degrees).solve();
  }

  private IndependentSet(int[][] neighbours, int[] degrees) {
    int nodes = neighbours.length;
    original = neighbours;
    adjacent = neighbours.clone();
    originalDegree = degrees;
    degree = degrees.clone();
    gone = new boolean[nodes];
    inSet = new boolean[nodes];
    firstOfDegree = new int[nodes + 1];
    nextOfDegree = new int[nodes];
    Arrays.fill(firstOfDegree, -1);
    for (int node = 0; node < nodes; node++) {
      if (degree[node] == ABSENT) {
        remove(node);
      } else {
        highest = Math.max(highest, degree[node]);
        fileByDegree(node);
      }
    }
    for (int node = nodes - 1; node >= 0; node--) {
      if (!gone[node]) {
        noteIfReducible(node);
      }
    }
  }

  private boolean[] solve() {
    do {
      while (!leaves.isEmpty() || !onPaths.isEmpty()) {
        if (leaves.isEmpty()) {
          reducePath(onPaths.popInt());
        } else {
          takeLeaf(leaves.popInt());
        }
      }
    } while (peel());
    while (!postponed.isEmpty()) {
      int node = postponed.popInt();
      boolean blockedOnOneSide = inSet[postponed.popInt()];
      inSet[node] = !inSet[postponed.popInt()] && !blockedOnOneSide;
    }
    addAllThatFit();
    return inSet;
  }

  private void addAllThatFit() {
    boolean[] blocked = new boolean[inSet.length];
    for (int node = 0; node < inSet.length; node++) {
      if (inSet[node]) {
        blockNeighbours(node, blocked);
      }
    }
    for (int node = 0; node < inSet.length; node++) {
      if (!inSet[node] && !blocked[node] && originalDegree[node] != ABSENT) {
        inSet[node] = true;
        blockNeighbours(node, blocked);
      }
    }
  }

  private void blockNeighbours(int node, boolean[] blocked) {
    for (int other : original[node]) {
      blocked[other] = true;
    }
  }

  private void takeLeaf(int node) {
    if (!gone[node]) {
      int neighbour = neighbourBesides(node, -1);
      remove(node);
      inSet[node] = true;
      if (neighbour >= 0) {
        drop(neighbour);
      }
    }
  }

  private void reducePath(int node) {
    if (gone[node] || degree[node] != 2) {
      return;
    }
    int first = node;
    int left = neighbourBesides(node, -1);
    while (degree[left] == 2) {
      if (left == node) {
        drop(node); // Any node of a cycle may go.
        return;
      }
      int further = neighbourBesides(left, first);
      first = left;
      left = further;
    }
    IntArrayList path = IntArrayList.of(left, first);
    while (degree[path.topInt()] == 2) {
      path.add(neighbourBesides(path.topInt(), path.peekInt(1)));
    }
    shorten(path);
  }

  /** Reduces a longest path of degree 2, given with the node beyond each of its ends. */
  private void shorten(IntArrayList path) {
    int left = path.getInt(0);
    int right = path.topInt();
    int length = path.size() - 2;
    boolean joined = IntArrayList.wrap(adjacent[left]).contains(right);
    if (left == right) {
      drop(left);
    } else if (length % 2 == 1 && joined) {
      drop(left);
      drop(right);
    } else if (length > 1) {
      int kept = length % 2;
      for (int i = length; i > kept; i--) {
        remove(path.getInt(i));
        postponed.add(path.getInt(i - 1));
        postponed.add(path.getInt(i + 1));
        postponed.add(path.getInt(i));
      }
      if (joined) {
        loseNeighbour(left);
        loseNeighbour(right);
      } else {
        rewire(path.getInt(kept), path.getInt(kept + 1), right);
        rewire(right, path.getInt(length), path.getInt(kept));
        noteIfReducible(path.getInt(kept));
      }
    }
  }

  private void rewire(int node, int from, int to) {
    adjacent[node] = adjacent[node].clone();
    adjacent[node][IntArrayList.wrap(adjacent[node]).indexOf(from)] = to;
  }

  /** Drops a node of the highest degree, if any node is left. */
  private boolean peel() {
    while (highest >= 0) {
      int node = firstOfDegree[highest];
      if (node < 0) {
        highest--;
        continue;
      }
      firstOfDegree[highest] = nextOfDegree[node];
      if (!gone[node] && degree[node] == highest) {
        drop(node);
        return true;
      } else if (!gone[node]) {
        fileByDegree(node);
      }
    }
    return false;
  }

  private void drop(int node) {
    remove(node);
    for (int other : adjacent[node]) {
      if (--degree[other] <= 2) {
        noteIfReducible(other);
      }
    }
  }

  /**
   * Its degree never falls to 2 again, which spares {@link #drop} a branch that is hard to predict.
   */
  private void remove(int node) {
    gone[node] = true;
    degree[node] = Integer.MAX_VALUE;
  }

  private void loseNeighbour(int node) {
    degree[node]--;
    noteIfReducible(node);
  }

  private void noteIfReducible(int node) {
    if (degree[node] < 2) {
      leaves.add(node);
    } else if (degree[node] == 2) {
      onPaths.add(node);
    }
  }

  private void fileByDegree(int node) {
    nextOfDegree[node] = firstOfDegree[degree[node]];
    firstOfDegree[degree[node]] = node;
  }

  private int neighbourBesides(int node, int excluded) {
    for (int other : adjacent[node]) {
      if (!gone[other] && other != excluded) {
        return other;
      }
    }
    return -1;
  }
}
