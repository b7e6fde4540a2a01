package org.inasim.model.network.shared;

/** How all-reduces that want more than a link has divide it. It stands for congestion control. */
public abstract class LinkSharing {
  LinkSharing() {}

  abstract Reallocation newReallocation();
}
