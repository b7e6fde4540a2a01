package org.inasim.gainaware;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.Function;
import org.inasim.api.AggregationTree;
import org.inasim.api.ClusterView;
import org.inasim.api.PlacedJob;
import org.inasim.api.Topology;

/** The claims on each switch and link, and when they last changed. */
final class Resources {
  static final class Resource {
    final int number;
    final int slots;
    Claim[] claims = {};

    private Resource(int number, int slots) {
      this.number = number;
      this.slots = slots;
    }
  }

  private final Int2ObjectMap<Resource> byNumber = new Int2ObjectOpenHashMap<>();
  private long changes;

  /** By number, since a search reads thousands of them. */
  private long[] changedAt = {};

  /** The time on the clock of {@link #changedAt}, which counts changes. */
  long now() {
    return changes;
  }

  long changedAt(int resource) {
    return resource < changedAt.length ? changedAt[resource] : 0;
  }

  Resource[] of(AggregationTree tree, Topology topology) {
    Resource[] crossed = new Resource[tree.resourceCount()];
    Arrays.setAll(
        crossed,
        i ->
            byNumber.computeIfAbsent(
                tree.resource(i), (int number) -> new Resource(number, topology.slotsOf(number))));
    return crossed;
  }

  /** Reads again who is on the resources of a claim that has begun or ended. */
  void update(Claim claim, ClusterView cluster, Function<PlacedJob, Claim> claimOf) {
    for (Resource resource : claim.resources) {
      Claim[] claims =
          cluster.claimants(resource.number).stream().map(claimOf).toArray(Claim[]::new);
      if (!Arrays.equals(claims, resource.claims)) {
        resource.claims = claims;
        changedAt = LongArrays.grow(changedAt, resource.number + 1);
        changedAt[resource.number] = ++changes;
      }
    }
  }
}
