package org.inasim.gainaware;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.inasim.api.ClusterView;
import org.inasim.api.PlacedJob;
import org.inasim.api.Topology;

/**
 * For each block, the running jobs that gain from aggregating and need one of its switches. That
 * follows from their hosts, so jobs that have no tree yet count too.
 */
final class BlockUsers {
  /** A running job, what it gains from aggregating, and the level of its roots. */
  record BlockUser(int job, Benefit benefit, int rootLevel) {}

  /** A running job, and the blocks' lists that it is on. */
  private record Listed(PlacedJob job, BlockUser user, List<List<BlockUser>> lists) {}

  private final BenefitCache benefits;
  private final List<Int2ObjectMap<List<BlockUser>>> byLevel = new ArrayList<>();
  private List<Listed> running = List.of();

  BlockUsers(BenefitCache benefits) {
    this.benefits = benefits;
  }

  /** Drops the jobs that have left and adds those that have come, which are the last. */
  void update(ClusterView cluster) {
    while (byLevel.size() <= cluster.topology().height()) {
      byLevel.add(new Int2ObjectOpenHashMap<>());
    }
    List<? extends PlacedJob> jobs = List.copyOf(cluster.running());
    List<Listed> now = new ArrayList<>(jobs.size());
    for (Listed known : running) {
      if (now.size() < jobs.size() && Objects.equals(known.job, jobs.get(now.size()))) {
        now.add(known);
      } else {
        known.lists.forEach(list -> list.remove(known.user));
      }
    }
    for (PlacedJob job : jobs.subList(now.size(), jobs.size())) {
      now.add(add(job, cluster.topology()));
    }
    running = now;
  }

  private Listed add(PlacedJob job, Topology topology) {
    int[] hosts = job.hosts();
    int rootLevel = topology.commonLevel(hosts[0], hosts[hosts.length - 1]);
    BlockUser user = new BlockUser(job.number(), benefits.of(job), rootLevel);
    List<List<BlockUser>> lists = new ArrayList<>();
    for (int level = 1; user.benefit.gains() && level <= rootLevel; level++) {
      int size = topology.blockSize(level);
      for (int block : Arrays.stream(hosts).map(host -> host / size).distinct().toArray()) {
        lists.add(byLevel.get(level).computeIfAbsent(block, unused -> new ArrayList<>(2)));
      }
    }
    lists.forEach(list -> list.add(user));
    return new Listed(job, user, lists);
  }

  /** The jobs whose trees have a switch of this block, in order of admission. */
  List<BlockUser> in(int level, int block) {
    return byLevel.get(level).getOrDefault(block, List.of());
  }
}
