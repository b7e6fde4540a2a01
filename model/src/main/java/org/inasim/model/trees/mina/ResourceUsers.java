package org.inasim.model.trees.mina;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * For each limited switch or link, the candidates whose trees cross it, in the order of adding. It
 * is an array by resource, which a policy reuses in all its rounds for speed.
 */
final class ResourceUsers {
  private int[][] users = new int[0][];
  private int[] counts = new int[0];
  private final IntArrayList inUse = new IntArrayList();

  void clear() {
    while (!inUse.isEmpty()) {
      counts[inUse.popInt()] = 0;
    }
  }

  /** Returns the user before it, or -1. */
  int add(int resource, int user) {
    if (resource >= counts.length) {
      counts = IntArrays.grow(counts, resource + 1);
      int known = users.length;
      users = Arrays.copyOf(users, counts.length);
      Arrays.fill(users, known, users.length, IntArrays.EMPTY_ARRAY);
    }
    int count = counts[resource]++;
    if (count == 0) {
      inUse.add(resource);
    }
    if (count == users[resource].length) {
      users[resource] = Arrays.copyOf(users[resource], 2 * count + 2);
    }
    users[resource][count] = user;
    return count == 0 ? -1 : users[resource][count - 1];
  }

  void remove(int resource, int user) {
    int[] all = users[resource];
    int place = Arrays.binarySearch(all, 0, counts[resource], user);
    System.arraycopy(all, place + 1, all, place, --counts[resource] - place);
  }

  /** The number of users of a resource that has been added. */
  int count(int resource) {
    return counts[resource];
  }

  /** An array whose first {@link #count} entries are the resource's users. */
  int[] of(int resource) {
    return users[resource];
  }

  /** A number above that of every resource that has been added. */
  int resources() {
    return counts.length;
  }
}
