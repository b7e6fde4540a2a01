package org.inasim.model.metrics;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.math.BigInteger;
import java.util.List;

/** Where one job was, or all were, and what the moves took. */
final class Mobility {
  private long moves;
  private long movedHosts;
  private final Total pauseNanos = new Total();
  private long repeatedSteps;
  private final Total fragmentNanos = new Total();

  /** Adds a job's stays. A pause counts for the stay before it, up to the run's stop. */
  void add(List<Stay> stays, long stop) {
    for (int i = 0; i < stays.size(); i++) {
      Stay stay = stays.get(i);
      long until = stay.end();
      if (i + 1 < stays.size()) {
        Stay next = stays.get(i + 1);
        until = next.start();
        moves++;
        movedHosts += movedHosts(stay, next);
        pauseNanos.add(until - stay.end());
        repeatedSteps += stay.endStep() - next.firstStep();
      } else if (stay.stoppedToMove()) {
        pauseNanos.add(stop - stay.end());
      }
      fragmentNanos.add(until - stay.start(), stay.fragments());
    }
  }

  static long movedHosts(Stay from, Stay to) {
    IntSet old = new IntOpenHashSet(from.hosts());
    return to.hosts().intStream().filter(host -> !old.contains(host)).count();
  }

  void putInto(ResultValues values, BigInteger jctNanos) {
    values.put(ResultKey.MOVES, moves);
    values.put(ResultKey.MOVED_HOSTS, movedHosts);
    values.put(ResultKey.PAUSE_NS, pauseNanos.value());
    values.put(ResultKey.REPEATED_STEPS, repeatedSteps);
    values.put(ResultKey.JOB_FRAGMENTS, Sum.ratio(fragmentNanos.value(), jctNanos));
  }
}
