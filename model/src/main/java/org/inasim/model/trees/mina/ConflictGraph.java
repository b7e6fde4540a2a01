package org.inasim.model.trees.mina;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import org.inasim.api.AggregationTree;
import org.inasim.api.PlacedJob;
import org.inasim.api.TreeRound;
import org.jspecify.annotations.Nullable;

/**
 * Candidate trees as nodes, numbered job by job. Two are adjacent if they belong to one job, or
 * share a limited switch or link. It is kept up to date as jobs come and go. One that has gone
 * keeps its numbers, and may still be listed among the neighbours of others.
 */
final class ConflictGraph {
  /** Stands for the choice of a job that has no tree. */
  static final int NONE = -1;

  /** The same for a job that has gone, or that a round does not concern. */
  static final int LEFT_OUT = -2;

  private final ResourceUsers users;
  private final List<Candidates> jobs = new ArrayList<>();

  /** For each job, the switches and links of all its candidates. */
  private final List<int[]> resources = new ArrayList<>();

  private final List<AggregationTree> trees = new ArrayList<>();
  private final IntArrayList firstNode = IntArrayList.of(0);
  private int[] jobOf = {};

  /** Null for a node that has gained neighbours since anybody asked. */
  private int[] @Nullable [] neighbours = {};

  /** How many of each node's known neighbours have not gone since. */
  private int[] degrees = {};

  /** The jobs that have come or lost a neighbour since {@link #changedComponents}. */
  private final BitSet changed = new BitSet();

  /** Scratch space for finding neighbours: for each node, the last search that met it. */
  private int[] found = {};

  private long[] seenIn = {};
  private long searches;

  ConflictGraph(List<Candidates> jobs, ResourceUsers users) {
    this.users = users;
    users.clear();
    jobs.forEach(this::append);
  }

  /** Adds a job after all others, and returns its place. */
  int add(Candidates job) {
    append(job);
    aroundJob(jobs.size() - 1, other -> neighbours[other] = null);
    return jobs.size() - 1;
  }

  private void append(Candidates job) {
    changed.set(jobs.size());
    jobOf = IntArrays.grow(jobOf, trees.size() + job.trees().size());
    if (neighbours.length < jobOf.length) {
      neighbours = Arrays.copyOf(neighbours, jobOf.length);
      degrees = Arrays.copyOf(degrees, jobOf.length);
      found = new int[jobOf.length];
      seenIn = new long[jobOf.length];
    }
    int count = 0;
    int[] own =
        new int
            [job.trees().size() * (job.trees().isEmpty() ? 0 : job.trees().get(0).resourceCount())];
    for (AggregationTree tree : job.trees()) {
      for (int i = 0; i < tree.resourceCount(); i++) {
        if (users.add(tree.resource(i), trees.size()) < firstNode.topInt()) {
          own[count++] = tree.resource(i);
        }
      }
      jobOf[trees.size()] = jobs.size();
      trees.add(tree);
    }
    resources.add(Arrays.copyOf(own, count));
    jobs.add(job);
    firstNode.add(trees.size());
  }

  void remove(int job) {
    aroundJob(job, other -> degrees[other]--);
    changed.clear(job);
    for (int node = firstNode(job); node < firstNode(job + 1); node++) {
      for (int i = 0; i < tree(node).resourceCount(); i++) {
        users.remove(tree(node).resource(i), node);
      }
    }
  }

  private void aroundJob(int job, IntConsumer change) {
    for (int node = firstNode(job); node < firstNode(job + 1); node++) {
      for (int other : findNeighbours(node)) {
        change.accept(other);
        changed.set(jobOf[other]);
      }
    }
  }

  /** The connected components that have changed since the last call, with their jobs in order. */
  List<IntList> changedComponents() {
    List<IntList> components = new ArrayList<>();
    boolean[] reached = new boolean[jobs()];
    boolean[] crossed = new boolean[users.resources()];
    for (int job = changed.nextSetBit(0); job >= 0; job = changed.nextSetBit(job + 1)) {
      if (!reached[job]) {
        components.add(componentOf(job, reached, crossed));
      }
    }
    changed.clear();
    components.sort(Comparator.comparingInt(component -> component.getInt(0)));
    return components;
  }

  private IntList componentOf(int job, boolean[] reached, boolean[] crossed) {
    IntArrayList component = IntArrayList.of(job);
    reached[job] = true;
    for (int next = 0; next < component.size(); next++) {
      for (int resource : resources.get(component.getInt(next))) {
        if (crossed[resource]) {
          continue;
        }
        crossed[resource] = true;
        int[] nodes = users.of(resource);
        for (int i = users.count(resource); i > 0; i--) {
          int other = jobOf[nodes[i - 1]];
          if (!reached[other]) {
            reached[other] = true;
            component.add(other);
          }
        }
      }
    }
    Arrays.sort(component.elements(), 0, component.size());
    return component;
  }

  int[] neighbours(int node) {
    int[] known = neighbours[node];
    if (known == null) {
      known = findNeighbours(node);
      neighbours[node] = known;
      degrees[node] = known.length;
    }
    return known;
  }

  /** After a call of {@link #neighbours}, how many of those have not gone. */
  int degree(int node) {
    return degrees[node];
  }

  private int[] findNeighbours(int node) {
    long search = ++searches;
    int count = 0;
    for (int sibling = firstNode(jobOf[node]); sibling < firstNode(jobOf[node] + 1); sibling++) {
      seenIn[sibling] = search;
      if (sibling != node) {
        found[count++] = sibling;
      }
    }
    AggregationTree tree = tree(node);
    for (int i = 0; i < tree.resourceCount(); i++) {
      int[] others = users.of(tree.resource(i));
      for (int at = 0, end = users.count(tree.resource(i)); at < end; at++) {
        // Without a branch, which would be hard to predict.
        int other = others[at];
        found[count] = other;
        count += Long.signum(search - seenIn[other]);
        seenIn[other] = search;
      }
    }
    return Arrays.copyOf(found, count);
  }

  /** How many there have been. */
  int jobs() {
    return jobs.size();
  }

  Candidates candidates(int job) {
    return jobs.get(job);
  }

  PlacedJob job(int job) {
    return jobs.get(job).job();
  }

  /** A job's nodes run from its first node up to the next job's. */
  int firstNode(int job) {
    return firstNode.getInt(job);
  }

  int jobOf(int node) {
    return jobOf[node];
  }

  AggregationTree tree(int node) {
    return trees.get(node);
  }

  /** Gives a job the tree of a node, or none. */
  void assign(TreeRound round, int job, int node) {
    if (node == NONE) {
      round.unassign(job(job));
    } else {
      round.assign(job(job), tree(node));
    }
  }
}
