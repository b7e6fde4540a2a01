package org.inasim.model.network.shared;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a job asked of the links that it shares with others, in one of its steps. */
final class StepLoads {
  /** A transfer has joined a link, or with a negative demand has left it. */
  record Change(long time, Link link, long demand) {}

  final long start;
  private final long end;
  private final List<Change> changes;
  private final List<Link> links;
  private final Map<Link, PeriodicDemand> demands = new HashMap<>();

  StepLoads(long start, long end, List<Change> changes) {
    this.start = start;
    this.end = end;
    this.changes = changes;
    this.links = changes.stream().map(Change::link).distinct().toList();
  }

  long nanos() {
    return end - start;
  }

  Stream<Link> links() {
    return links.stream();
  }

  /** Its demand on a link, by itself or in its bundle, as the step repeats. */
  PeriodicDemand on(Link link) {
    return demands.computeIfAbsent(link, this::addUp);
  }

  private PeriodicDemand addUp(Link link) {
    LongArrayList offsets = LongArrayList.of(0);
    LongArrayList sums = LongArrayList.of(0);
    for (Change change : changes) {
      if (change.link.equals(link) || change.link.equals(link.bundle)) {
        offsets.add(change.time - start);
        sums.add(sums.topLong() + change.demand);
      }
    }
    offsets.add(end - start);
    return new PeriodicDemand(start, offsets.toLongArray(), sums.toLongArray());
  }
}
