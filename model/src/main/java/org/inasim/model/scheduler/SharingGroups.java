package org.inasim.model.scheduler;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.inasim.model.Policies;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.Roots;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * Keeps running communicators' trees, and forms the sharing groups that a round's changes touch.
 */
final class SharingGroups {
  /** The claims of the trees that the policy chose, which are all that it sees. */
  final Claims chosen;

  /** The claims of those trees and of their alternatives. Groups are formed from these. */
  final Claims all;

  private record Installation(long time, int communicator) {}

  private final int treeChoices;
  private final int mostTrees;

  /** The trees that count against the subnet's limit. */
  private int installed;

  private final long installNanos;
  private final Deque<Installation> installations = new ArrayDeque<>();

  /** The communicators that the current round has given other trees, if only for a moment. */
  private final Set<Communicator> changed = new LinkedHashSet<>();

  private final SwitchHealth health;
  private final Int2ObjectMap<Communicator> running;

  /** The communicators whose groups the current round may have changed. */
  private final IntSet touched = new IntLinkedOpenHashSet();

  /** The same as groups, whose members have one list of it. */
  private Set<IntList> touchedGroups = newIdentitySet();

  SharingGroups(
      Cluster cluster,
      Policies policies,
      SwitchHealth health,
      Int2ObjectMap<Communicator> running) {
    this.treeChoices = policies.treeChoices();
    this.mostTrees = cluster.mostTrees();
    this.installNanos = policies.treeChangeNanos();
    this.health = health;
    this.running = running;
    this.chosen = new Claims(cluster);
    this.all = treeChoices == 1 && installNanos == 0 ? chosen : new Claims(cluster);
  }

  /** Whether a communicator has a tree, or the subnet has room for one. */
  boolean hasRoomFor(Communicator communicator) {
    return communicator.tree != null || cost(communicator) <= mostTrees - installed;
  }

  /** Whether a tree that was taken back has no room left. */
  boolean isOverLimit() {
    return installed > mostTrees;
  }

  private int cost(Communicator communicator) {
    Roots roots = communicator.roots();
    return roots.level() == 0 ? 0 : Math.min(treeChoices, roots.count());
  }

  void assign(Communicator communicator, @Nullable Tree tree) {
    if (!Tree.same(communicator.tree, tree)) {
      installed +=
          (tree == null ? 0 : cost(communicator))
              - (communicator.tree == null ? 0 : cost(communicator));
      communicator.tree = tree;
      changed.add(communicator);
      if (all != chosen) {
        chosen.claim(communicator, tree == null ? List.of() : List.of(tree));
      }
      if (installNanos == 0) {
        claimAll(communicator, withAlternatives(communicator));
      }
    }
  }

  /** The communicators whose trees are not those that the last round left them. */
  List<Communicator> changed() {
    return changed.stream()
        .filter(communicator -> !Tree.same(communicator.tree, communicator.settledTree))
        .toList();
  }

  /**
   * Makes the round's changes final. A communicator gives up its old tree, and has none until the
   * new one is installed.
   */
  void settle(Set<Communicator> started, long now) {
    for (Communicator communicator : changed) {
      if (Tree.same(communicator.tree, communicator.settledTree)) {
        continue;
      }
      communicator.settledTree = communicator.tree;
      communicator.treeMigrations +=
          started.contains(communicator) || !running.containsKey(communicator.number()) ? 0 : 1;
      communicator.displaced &= communicator.tree == null;
      if (installNanos > 0) {
        boolean hasSwitches = communicator.tree != null && communicator.tree.height() > 0;
        communicator.installedAt = hasSwitches ? Nanos.plus(now, installNanos) : now;
        if (hasSwitches) {
          installations.add(new Installation(communicator.installedAt, communicator.number()));
        }
        renew(communicator, now);
      }
    }
    changed.clear();
    while (nextInstallation() <= now) {
      Communicator communicator = running.get(installations.remove().communicator());
      if (communicator != null) {
        renew(communicator, now);
      }
    }
  }

  long nextInstallation() {
    return installations.isEmpty() ? Nanos.NEVER : installations.element().time();
  }

  /**
   * Lets a communicator use what it now can: its tree once that is installed, and alternatives that
   * work.
   */
  void renew(Communicator communicator, long now) {
    use(communicator, communicator.installedAt > now ? List.of() : withAlternatives(communicator));
  }

  /** Lets a communicator use these trees, and no others. */
  void use(Communicator communicator, List<Tree> trees) {
    if (!same(trees, communicator.trees)) {
      claimAll(communicator, trees);
    }
  }

  private void claimAll(Communicator communicator, List<Tree> trees) {
    communicator.trees = trees;
    all.claim(communicator, trees);
    if (touchedGroups.add(communicator.assignment.group())) {
      touched.addAll(communicator.assignment.group());
    }
  }

  /** The trees of neighbouring roots differ from the lowest level up, so they share least. */
  private List<Tree> withAlternatives(Communicator communicator) {
    Tree tree = communicator.tree;
    if (tree == null || treeChoices == 1) {
      return tree == null ? List.of() : List.of(tree);
    }
    int[] usable = health.usable(communicator.roots());
    int first = Arrays.binarySearch(usable, tree.index());
    return IntStream.range(0, Math.min(treeChoices, usable.length))
        .mapToObj(i -> communicator.roots().tree(usable[(first + i) % usable.length]))
        .toList();
  }

  private static boolean same(List<Tree> some, List<Tree> others) {
    boolean same = some.size() == others.size();
    for (int i = 0; same && i < some.size(); i++) {
      same = Tree.same(some.get(i), others.get(i));
    }
    return same;
  }

  /**
   * Gives communicators their new assignments, and returns those that had other trees or another
   * group before. Those with only other bottlenecks go to {@code newRivals}.
   */
  List<Communicator> regroup(Set<Communicator> started, List<Communicator> newRivals, long now) {
    List<Communicator> reassigned = new ArrayList<>();
    IntSet grouped = new IntOpenHashSet();
    for (int number : touched.toIntArray()) {
      Communicator communicator = running.get(number);
      if (communicator == null || grouped.contains(number)) {
        continue;
      }
      List<Communicator> members = all.groupOf(communicator);
      IntList group = Claims.numbersOf(members);
      grouped.addAll(group);
      for (Communicator member : members) {
        Assignment before = member.assignment;
        List<Assignment.Overfull> overfull = all.overfullFor(member);
        if (!same(before.trees(), member.trees) || !before.group().equals(group)) {
          member.announce(group, overfull, now);
          if (!started.contains(member)) {
            reassigned.add(member);
          }
        } else if (!before.overfull().equals(overfull)) {
          member.announce(group, overfull, now);
          newRivals.add(member);
        }
      }
    }
    touched.clear();
    touchedGroups = newIdentitySet();
    reassigned.sort(Comparator.comparingInt(Communicator::number));
    return reassigned;
  }

  private static Set<IntList> newIdentitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>(2));
  }
}
