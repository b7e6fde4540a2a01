package org.inasim.model.network.shared;

import java.util.ArrayList;
import java.util.List;

/**
 * Weighted max-min fairness, kept up to date by touching only the rates that change.
 *
 * <p>A full link <em>holds</em> the transfers whose bottleneck it is, all at its level. When the
 * load on such a link changes, or another is overfilled, it finds its level anew. That changes the
 * load on the other links of the transfers that it holds, and so on. A level depends only on lower
 * ones (Ros-Giralt et al., SIGMETRICS 2020), so the lowest go first and most links are solved once.
 */
@SuppressWarnings("ReferenceEquality")
final class MaxMin extends Reallocation {
  private static final double NOT_FULL = Double.POSITIVE_INFINITY;

  private final WeightedSharing weights;
  private final LinkQueue unsolved = new LinkQueue();

  /** Overfilled links that hold nobody. They go last, since the others mostly relieve them. */
  private final List<Link> overfilled = new ArrayList<>();

  MaxMin(WeightedSharing weights) {
    this.weights = weights;
  }

  @Override
  void leaving(Share share) {
    share.setBottleneck(null);
    addLoad(share, 0);
  }

  @Override
  void review(Share share, long now) {
    share.weight = weights.weight(share.transfer, now);
    share.fullLevel = share.transfer.phase().flowRate / share.weight;
    share.speedPerLevel = 1 / share.fullLevel;
    share.level = share.speed * share.fullLevel;
    include(share);
    addLoad(share, 0);
  }

  @Override
  long reviewAt(Share share, long now) {
    // Its weight may have changed in this very instant, before its own review.
    return weights.weight(share.transfer, now) == share.weight
        ? weights.reviewAt(share.transfer, now)
        : now;
  }

  /** Changes the load on a transfer's links by some share of its full speed. */
  private void addLoad(Share share, double speed) {
    Link[] links = share.links;
    for (int i = 0; i < links.length; i++) {
      Link link = links[i];
      link.load += speed * share.uses[i];
      note(link);
      for (int m = 0; m < link.busyCount; m++) {
        note(link.busyMembers[m]);
      }
    }
  }

  private void note(Link link) {
    if (link.included) {
      return;
    } else if (link.held > 0) {
      unsolved.add(link, link.waterLevel);

    } else if (link.isOverfilled() && !link.suspect) {
      link.suspect = true;
      overfilled.add(link);
    }
  }

  @Override
  void solve(long now) {
    while (!unsolved.isEmpty() || !overfilled.isEmpty()) {
      Link link;
      if (unsolved.isEmpty()) {
        link = overfilled.remove(overfilled.size() - 1);
        link.suspect = false;
      } else {
        link = unsolved.remove();
      }
      if (link.held > 0 && link.count == 0 && link.bundle != null) {
        passToBundle(link, link.bundle);
      } else if (link.held > 0 || link.isOverfilled()) {
        link.included = true;
        setLevel(link, levelOf(link));
        link.included = false;
      }
    }
  }

  /** A link that has no transfers of its own is like the rest of its bundle. */
  private void passToBundle(Link link, Link bundle) {
    for (int i = 0; i < bundle.count; i++) {
      if (bundle.shares[i].bottleneck == link) {
        bundle.shares[i].setBottleneck(bundle);
      }
    }
    bundle.waterLevel = link.waterLevel;
    note(bundle);
  }

  /**
   * The level at which a link is full, if those that it holds rise and the others don't. The load
   * is concave in the level, so Newton's method finds it, mostly in one step from the last.
   */
  private static double levelOf(Link link) {
    double guess = link.held > 0 ? link.waterLevel : 0;
    for (boolean first = true; ; first = false) {
      double fixed = 0;
      double perLevel = 0;
      double from = 0;
      double to = NOT_FULL;
      for (Link part = link; part != null; part = part.bundle) {
        for (int i = 0; i < part.count; i++) {
          Share share = part.shares[i];
          double limit = share.bottleneck == link ? share.fullLevel : share.level;
          double use = part.uses[i] * share.speedPerLevel;
          if (limit <= guess) {
            fixed += use * limit;
            from = limit > from ? limit : from;
          } else {
            perLevel += use;
            to = limit < to ? limit : to;
          }
        }
      }
      guess = perLevel > 0 ? (1 - fixed) / perLevel : first && fixed > 1 + ROUNDING ? 0 : NOT_FULL;
      if (guess <= to && (guess >= from || !first)) {
        return guess;
      }
    }
  }

  /** Brings to a link's level those that it holds, and those that stand above. */
  private void setLevel(Link link, double level) {
    link.waterLevel = level;
    double above = level * (1 + ROUNDING);
    for (Link part = link; part != null; part = part.bundle) {
      for (int i = 0; i < part.count; i++) {
        Share share = part.shares[i];
        if (share.bottleneck == link || share.level > above) {
          boolean free = above >= share.fullLevel;
          share.setBottleneck(free ? null : link);
          double speed = free ? 1 : level * share.speedPerLevel;
          double change = speed - share.speed;
          if (change != 0 && (free || Math.abs(change) > speed * ROUNDING / 4)) {
            share.speed = speed;
            share.level = free ? share.fullLevel : level;
            include(share);
            addLoad(share, change);
          }
        }
      }
    }
  }
}
