package org.inasim.model.trees.mina;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.inasim.api.JobTiming;
import org.inasim.api.TreeRound;
import org.inasim.api.TrialResult;
import org.jspecify.annotations.Nullable;

/**
 * The journal edition's way to give trees to jobs outside the independent set. Each tree of the set
 * starts a group. Other jobs are attached to a group, or merged with several where a trial says
 * that it pays. A candidate <em>touches</em> a group if it conflicts with any member's tree.
 */
final class GroupBuilder {
  static final int MAX_MERGED_JOBS = 30;
  private static final int DROPPED = -1;

  private final ConflictGraph graph;
  private final TreeRound round;
  private final int[] chosen;

  /** Each job's group. A group is identified by the index of one of its jobs. */
  private final int[] groupOf;

  private final int[] sizes;
  private final @Nullable Group[] groups;

  /**
   * For each candidate of a job that has no tree, how many jobs' trees conflict with it. It is
   * {@link #DROPPED} for others, and for one that touches too many jobs, since groups only grow.
   */
  private final int[] conflicts;

  /** Those jobs, in a row of {@link #MAX_MERGED_JOBS} for each candidate. */
  private final int[] conflicting;

  private final MergeOptions options;

  /**
   * Scratch space for finding the groups that a candidate touches: for each, the last search that
   * met it.
   */
  private final int[] found = new int[MAX_MERGED_JOBS];

  private final int[] seenIn;
  private int searches;

  /** The candidates whose groups have changed since they were filed among the options. */
  private final BitSet stale = new BitSet();

  private GroupBuilder(ConflictGraph graph, TreeRound round, int[] chosen) {
    this.graph = graph;
    this.round = round;
    this.chosen = chosen;
    this.groupOf = IntStream.range(0, chosen.length).toArray();
    this.seenIn = new int[chosen.length];
    this.sizes = new int[chosen.length];
    Arrays.fill(sizes, 1);
    this.groups = new Group[chosen.length];
    this.conflicts = new int[graph.firstNode(graph.jobs())];
    this.conflicting = new int[conflicts.length * MAX_MERGED_JOBS];
    for (int node = 0; node < conflicts.length; node++) {
      conflicts[node] = chosen[graph.jobOf(node)] == ConflictGraph.NONE ? 0 : DROPPED;
    }
    this.options = new MergeOptions(conflicts.length);
    for (int node : chosen) {
      if (node >= 0) {
        noteConflictsWith(node);
      }
    }
  }

  private void noteConflictsWith(int node) {
    int job = graph.jobOf(node);
    for (int own = graph.firstNode(job); own < graph.firstNode(job + 1); own++) {
      drop(own);
    }
    for (int other : graph.neighbours(node)) {
      int count = conflicts[other];
      if (count != DROPPED && count < MAX_MERGED_JOBS) {
        conflicting[other * MAX_MERGED_JOBS + conflicts[other]++] = job;
      }
    }
  }

  private void drop(int node) {
    conflicts[node] = DROPPED;
    options.remove(node);
  }

  /** Adds to {@code chosen}, which is a {@link TreeSelection}. */
  static void extend(ConflictGraph graph, TreeRound round, int[] chosen) {
    GroupBuilder builder = new GroupBuilder(graph, round, chosen);
    builder.attach();
    builder.stale.set(0, builder.conflicts.length);
    for (MergeOptions.Option best = builder.bestOption();
        best != null;
        best = builder.bestOption()) {
      builder.noteGrowthOf(builder.merge(best.groups, builder.newcomers(best)));
    }
  }

  private void noteGrowthOf(int group) {
    for (int job : group(group).jobs) {
      for (int node : graph.neighbours(chosen[job])) {
        if (conflicts[node] != DROPPED) {
          stale.set(node);
        }
      }
    }
  }

  private void attach() {
    IntList nodes = new IntArrayList();
    List<IntList> targets = new ArrayList<>();
    for (int job = 0; job < graph.jobs(); job++) {
      for (int node = graph.firstNode(job);
          chosen[job] == ConflictGraph.NONE && node < graph.firstNode(job + 1);
          node++) {
        // So far, each job with a tree is a group.
        if (conflicts[node] == 1) {
          nodes.add(node);
          targets.add(IntList.of(conflicting[node * MAX_MERGED_JOBS]));
          break;
        }
      }
    }
    for (int i = 0; i < nodes.size(); i++) {
      merge(targets.get(i), IntList.of(nodes.getInt(i)));
    }
  }

  private MergeOptions.@Nullable Option bestOption() {
    for (int node = stale.nextSetBit(0); node >= 0; node = stale.nextSetBit(node + 1)) {
      IntList touched =
          conflicts[node] == DROPPED || conflicts[node] == MAX_MERGED_JOBS ? null : touched(node);
      if (touched == null) {
        drop(node);
      } else {
        options.put(node, touched);
      }
    }
    stale.clear();
    return options.best(this::mostGain, this::gain);
  }

  /** The groups that a candidate touches, in order, unless they have too many jobs. */
  private @Nullable IntList touched(int node) {
    int search = ++searches;
    int count = 0;
    int members = 0;
    for (int i = 0; i < conflicts[node] && members < MAX_MERGED_JOBS; i++) {
      int group = groupOf[conflicting[node * MAX_MERGED_JOBS + i]];
      if (seenIn[group] != search) {
        seenIn[group] = search;
        members += sizes[group];
        found[count++] = group;
      }
    }
    if (members >= MAX_MERGED_JOBS) {
      return null;
    }
    Arrays.sort(found, 0, count);
    return IntArrayList.wrap(Arrays.copyOf(found, count));
  }

  /** The first of each job's candidates in an option. */
  private IntList newcomers(MergeOptions.Option option) {
    IntList nodes = new IntArrayList(option.nodes.size());
    for (int i = 0; i < option.nodes.size(); i++) {
      int node = option.nodes.getInt(i);
      if (i == 0 || graph.jobOf(option.nodes.getInt(i - 1)) != graph.jobOf(node)) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  /** Works out an option's score before the merge. No score after it exceeds 1. */
  private double mostGain(MergeOptions.Option option) {
    IntList newcomers = newcomers(option);
    int size = newcomers.size();
    for (int i = 0; i < option.groups.size(); i++) {
      size += sizes[option.groups.getInt(i)];
    }
    if (size > MAX_MERGED_JOBS) {
      return 0;
    }
    double saved = 0;
    double possible = 0;
    for (int i = 0; i < option.groups.size(); i++) {
      TrialResult trial = group(option.groups.getInt(i)).trial();
      saved += trial.saved();
      possible += trial.possible();
    }
    for (int i = 0; i < newcomers.size(); i++) {
      possible += group(graph.jobOf(newcomers.getInt(i))).trial().possible();
    }
    option.scoreBefore = saved / possible;
    return possible == 0 ? 0 : 1 - option.scoreBefore;
  }

  /** An option's gain, or 0 if it has none. */
  private double gain(MergeOptions.Option option) {
    List<JobTiming> merged = new ArrayList<>(MAX_MERGED_JOBS);
    option.groups.forEach((int group) -> merged.addAll(group(group).timings));
    newcomers(option).forEach((int node) -> merged.add(graph.job(graph.jobOf(node)).timing()));
    TrialResult after = round.trial(merged, option.scoreBefore).orElse(null);
    return after == null || after.possible() == 0
        ? 0
        : after.saved() / after.possible() - option.scoreBefore;
  }

  /** Returns the group that they become. */
  private int merge(IntList merged, IntList newcomers) {
    int into = merged.getInt(0);
    for (int i = 1; i < merged.size(); i++) {
      absorb(into, merged.getInt(i));
    }
    for (int i = 0; i < newcomers.size(); i++) {
      int node = newcomers.getInt(i);
      chosen[graph.jobOf(node)] = node;
      noteConflictsWith(node);
      absorb(into, graph.jobOf(node));
    }
    return into;
  }

  private void absorb(int into, int other) {
    group(other).jobs.forEach((int job) -> groupOf[job] = into);
    sizes[into] += sizes[other];
    group(into).jobs.addAll(group(other).jobs);
    group(into).timings.addAll(group(other).timings);
    group(into).trial = null;
  }

  private Group group(int job) {
    Group group = groups[job];
    if (group == null) {
      group = new Group(job);
      groups[job] = group;
    }
    return group;
  }

  /** A group's members. A job that has no tree yet stands alone in one that nothing touches. */
  private final class Group {
    final IntList jobs = new IntArrayList(1);
    final List<JobTiming> timings = new ArrayList<>(1);

    @Nullable TrialResult trial;

    Group(int job) {
      jobs.add(job);
      timings.add(graph.job(job).timing());
    }

    TrialResult trial() {
      if (trial == null) {
        trial = round.trial(timings);
      }
      return trial;
    }
  }
}
