package org.inasim.gainaware;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import org.inasim.gainaware.Resources.Resource;

/** A job on one tree, or on none. It gets a new claim whenever it changes its tree. */
final class Claim {
  final int job;
  final Benefit benefit;
  final Resource[] resources;

  /** The jobs to reconsider when this one changes its tree or leaves. */
  final IntSet blocked = new IntOpenHashSet(0);

  /** Where it was last put or seen in a list of rivals, which spares a search of the list. */
  int place;

  Claim(int job, Benefit benefit, Resource[] resources) {
    this.job = job;
    this.benefit = benefit;
    this.resources = resources;
  }

  boolean isAtItsPlaceIn(List<Claim> rivals) {
    return place < rivals.size() && equals(rivals.get(place));
  }
}
