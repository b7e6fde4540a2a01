package org.inasim.model.metrics;

/**
 * What some steps of a job take when they are replayed with more and more of what really happened.
 * The differences say where the job's time went.
 *
 * @param alone with no aggregation, no neighbours and no waits
 * @param always the same if every all-reduce aggregates
 * @param withOutcomes if those aggregate that really did
 * @param withTransfers and each takes as long as it really did
 * @param withWaits and starts as late as it really did
 */
public record TimeAccount(
    long steps, long alone, long always, long withOutcomes, long withTransfers, long withWaits) {
  static final TimeAccount EMPTY = new TimeAccount(0, 0, 0, 0, 0, 0);

  TimeAccount plus(long times, TimeAccount other) {
    return new TimeAccount(
        steps + times * other.steps,
        plus(alone, times, other.alone),
        plus(always, times, other.always),
        plus(withOutcomes, times, other.withOutcomes),
        plus(withTransfers, times, other.withTransfers),
        plus(withWaits, times, other.withWaits));
  }

  private static long plus(long sum, long times, long each) {
    return Math.addExact(sum, Math.multiplyExact(times, each));
  }

  /** One step, of which only the time alone is known. */
  static TimeAccount ofStepAlone(long nanos) {
    return new TimeAccount(1, nanos, 0, 0, 0, 0);
  }
}
