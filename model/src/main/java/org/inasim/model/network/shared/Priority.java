package org.inasim.model.network.shared;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import org.inasim.model.time.Nanos;

/**
 * Serves transfers one by one, each with what the others have left. Their order changes with time,
 * so it is found anew among all that contended links connect with a change.
 */
final class Priority extends Reallocation {
  private final LeastSlackSharing order;
  private final List<Link> links = new ArrayList<>();

  Priority(LeastSlackSharing order) {
    this.order = order;
  }

  @Override
  void leaving(Share share) {
    forEachContended(share, (link, use) -> includeAllOn(link));
  }

  @Override
  void review(Share share, long now) {
    include(share);
  }

  @Override
  long reviewAt(Share share, long now) {
    return share.links.length == 0 ? Nanos.NEVER : order.reviewAt(share.transfer, now);
  }

  @Override
  void solve(long now) {
    for (int next = 0; next < included.size(); next++) {
      forEachContended(included.get(next), (link, use) -> reach(link));
    }
    included.sort(order.at(now));
    included.forEach(Priority::serve);
    links.forEach(link -> link.included = false);
    links.clear();
  }

  private void reach(Link link) {
    if (!link.included) {
      link.included = true;
      link.load = 0;
      links.add(link);
      includeAllOn(link);
    }
  }

  private void includeAllOn(Link link) {
    for (Link part = link; part != null; part = part.bundle) {
      for (int i = 0; i < part.count; i++) {
        include(part.shares[i]);
      }
    }
  }

  /** A blend can cross a link twice, on its tree and sprayed, so its uses are added up first. */
  private static void serve(Share share) {
    share.speed = 1;
    forEachContended(
        share,
        (link, use) -> {
          link.wanted += use;
          share.speed = Math.min(share.speed, (1 - link.load) / link.wanted);
        });
    share.speed = share.speed < ROUNDING ? 0 : share.speed > 1 - ROUNDING ? 1 : share.speed;
    forEachContended(
        share,
        (link, use) -> {
          link.wanted = 0;
          link.load += use * share.speed;
        });
  }

  private static void forEachContended(Share share, ObjDoubleConsumer<Link> action) {
    for (int i = 0; i < share.links.length; i++) {
      Link link = share.links[i];
      for (int m = -1; m < link.busyCount; m++) {
        Link each = m < 0 ? link : link.busyMembers[m];
        if (each.isContended()) {
          action.accept(each, share.uses[i]);
        }
      }
    }
  }
}
