package org.inasim.model.network.shared;

import org.jspecify.annotations.Nullable;

/** What the links give a transfer in its current phase. */
final class Share {
  static final Link[] NO_LINKS = {};

  final SharedTransfer transfer;
  final int number;

  /** Its tracked links, and the share of each that full speed takes. It has none between phases. */
  Link[] links = NO_LINKS;

  double[] uses = {};

  /** Its share of full speed. */
  double speed = 1;

  /** That speed as a flow's rate over its weight, which max-min fairness equalises. */
  double level;

  double weight;
  double speedPerLevel;
  double fullLevel;

  /** The full link that keeps it from going faster, if one does. */
  @Nullable Link bottleneck;

  /** Whether the current {@link Reallocation} is to give its transfer a speed. */
  boolean included;

  Share(SharedTransfer transfer, int number) {
    this.transfer = transfer;
    this.number = number;
  }

  void join(FlowPhase.Tracked tracked) {
    links = tracked.links();
    uses = tracked.uses();
    for (int i = 0; i < links.length; i++) {
      links[i].join(this, uses[i]);
    }
  }

  void leave() {
    for (int i = 0; i < links.length; i++) {
      links[i].leave(this, uses[i]);
    }
    links = NO_LINKS;
  }

  @SuppressWarnings("ReferenceEquality")
  void setBottleneck(@Nullable Link link) {
    if (link == bottleneck) {
      return;
    }
    if (bottleneck != null) {
      bottleneck.held--;
    }
    if (link != null) {
      link.held++;
    }
    bottleneck = link;
  }
}
