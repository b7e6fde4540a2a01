package org.inasim.model.network;

import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/** Measures what one job sends over shared links. */
public interface LinkMeter {
  /** Notes that an all-reduce has run so many times, on a tree or else among the hosts. */
  void carried(int index, @Nullable Tree tree, long times);

  /** Notes the part of one between two times, which count from its start. */
  void carriedPart(int index, @Nullable Tree tree, long from, long to);

  /** Whether a transfer tells it of the all-reduces that are run, and not passed over. */
  boolean followsTransfer();

  /** Adds all that the job has sent by {@code now} to the links' loads. */
  void addTo(LinkLoads loads, long now);
}
