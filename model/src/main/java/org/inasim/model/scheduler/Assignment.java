package org.inasim.model.scheduler;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import org.inasim.api.SharingGroup;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * What the scheduler has told a communicator: its trees, if any, and its sharing group.
 *
 * @param trees the one that the policy chose, then any others that an all-reduce may take instead
 * @param group the numbers of the group's jobs in order, the job's own among them
 * @param overfull the trees' resources that more trees cross than they have slots
 */
public record Assignment(List<Tree> trees, IntList group, List<Overfull> overfull) {
  /** A resource's slots, and the numbers of all the jobs that claim them, in order. */
  public record Overfull(int slots, IntList jobs) {}

  public @Nullable Tree tree() {
    return trees.isEmpty() ? null : trees.get(0);
  }

  /** The assignment as the sharing policy of this job sees it. */
  public SharingGroup seenBy(int job) {
    return new GroupView(this, job);
  }

  private record GroupView(Assignment assignment, int job) implements SharingGroup {
    @Override
    public int[] others() {
      return without(assignment.group, job);
    }

    @Override
    public List<BottleneckView> bottlenecks() {
      return assignment.overfull.stream()
          .distinct()
          .map(it -> new BottleneckView(it, job))
          .toList();
    }
  }

  private record BottleneckView(Overfull resource, int job) implements SharingGroup.Bottleneck {
    @Override
    public int slots() {
      return resource.slots;
    }

    @Override
    public int[] rivals() {
      return without(resource.jobs, job);
    }
  }

  /** Takes numbers in order, among which is the job's. */
  private static int[] without(IntList jobs, int job) {
    int[] all = jobs.toIntArray();
    int place = Arrays.binarySearch(all, job);
    System.arraycopy(all, place + 1, all, place, all.length - place - 1);
    return Arrays.copyOf(all, all.length - 1);
  }
}
