package org.inasim.model.network;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.inasim.api.JobTiming;
import org.inasim.model.time.Nanos;
import org.inasim.model.workload.Profile;
import org.jspecify.annotations.Nullable;

/** The predicted times of one communicator's collectives within a step. */
@SuppressWarnings("ArrayRecordComponent") // These records are never compared.
public final class StepTiming implements JobTiming {
  public static final String TOO_LATE = "runs past 292 years, the most that can be simulated";

  /** Tells apart jobs of one model whose hosts give them different times. */
  public static final Comparator<StepTiming> BY_DURATIONS =
      Comparator.<StepTiming, long[]>comparing(timing -> timing.byHosts, Arrays::compare)
          .thenComparing(timing -> timing.aggregated, Arrays::compare)
          .thenComparing(timing -> timing.ready, Arrays::compare);

  /** A step's collectives, with their times among the hosts and in the switches. */
  public record Collectives(List<Payload> payloads, long[] byHosts, long[] aggregated) {}

  /**
   * What is left of a step after each collective, if all take given durations.
   *
   * @param tails the longest chain of operations that waits for each
   * @param step the step's length
   */
  public record Tails(long[] tails, long step) {
    /** For collectives that hold up nothing but each other. */
    static Tails backToBack(int count, IntToLongFunction duration) {
      long[] tails = new long[count];
      for (int i = count - 2; i >= 0; i--) {
        tails[i] = Math.addExact(tails[i + 1], duration.applyAsLong(i + 1));
      }
      return new Tails(tails, 0);
    }
  }

  /**
   * When a step's collectives can start, and what waits for them.
   *
   * @param compute the step is never shorter
   * @param lags the least time from the end of each to the start of the next, or to the step's end
   */
  public record Order(
      long compute, long[] ready, long[] lags, Tails never, Tails always, Tails fastest) {
    /** For collectives that wait for compute, and hold none up. */
    static Order of(Profile profile, long[] byHosts, long[] aggregated) {
      int count = byHosts.length;
      return new Order(
          profile.computeNanos(),
          profile.allReduces().stream().mapToLong(Profile.AllReduce::readyNanos).toArray(),
          new long[count],
          Tails.backToBack(count, i -> byHosts[i]),
          Tails.backToBack(count, i -> aggregated[i]),
          Tails.backToBack(count, i -> Math.min(byHosts[i], aggregated[i])));
    }
  }

  /** What is left of a step after each collective. */
  private static final class Rest {
    final long[] tail;

    /** The step's earliest end after its start, however early this collective ends. */
    final long[] floor;

    final long step;

    Rest(Order order, Tails tails, IntToLongFunction duration) {
      tail = tails.tails;
      floor = new long[tail.length];
      long end = order.compute;
      for (int i = tail.length - 1; i >= 0; i--) {
        floor[i] = end;
        end =
            Math.max(
                end,
                Math.addExact(order.ready[i], Math.addExact(duration.applyAsLong(i), tail[i])));
      }
      step = Math.max(end, tails.step);
    }

    long stepEnd(long stepStart, int index, long end) {
      return Math.max(end + tail[index], stepStart + floor[index]);
    }
  }

  private final String model;
  private final int hosts;
  private final List<Payload> payloads;
  private final long compute;
  private final long[] ready;
  private final long[] lags;
  private final long[] byHosts;
  private final long[] aggregated;
  private final Rest never;
  private final Rest fastest;
  private final long alwaysStep;
  private final int hash;
  private final boolean neverSlowerAggregated;

  /** The times of a profile on whole hosts, for a job that has none yet. */
  public StepTiming(Profile profile, int hosts, Network network) {
    this(
        profile,
        hosts,
        network.unplaced(
            HostGroups.all(hosts, hosts * network.gpusPerHost(), network.gpusPerHost())));
  }

  /**
   * Works out a profile's times.
   *
   * @throws ArithmeticException if a step is too long to count in nanoseconds
   */
  public StepTiming(Profile profile, int hosts, Connection connection) {
    this(profile, hosts, timed(profile, connection));
  }

  private StepTiming(Profile profile, int hosts, Collectives all) {
    this(profile.name(), hosts, all, Order.of(profile, all.byHosts, all.aggregated));
  }

  public StepTiming(String model, int hosts, Collectives all, Order order) {
    this.model = model;
    this.hosts = hosts;
    payloads = all.payloads;
    byHosts = all.byHosts;
    aggregated = all.aggregated;
    compute = order.compute;
    ready = order.ready;
    lags = order.lags;
    never = new Rest(order, order.never, i -> byHosts[i]);
    fastest = new Rest(order, order.fastest, i -> Math.min(byHosts[i], aggregated[i]));
    alwaysStep = new Rest(order, order.always, i -> aggregated[i]).step;
    hash = Objects.hash(model, hosts, neverStep(), alwaysStep);
    neverSlowerAggregated =
        IntStream.range(0, ready.length).allMatch(i -> aggregated[i] <= byHosts[i]);
  }

  private static Collectives timed(Profile profile, Connection connection) {
    List<Payload> all =
        profile.allReduces().stream().map(each -> Payload.allReduce(each.bytes())).toList();
    return new Collectives(
        all,
        all.stream().mapToLong(each -> connection.nanos(each, false)).toArray(),
        all.stream().mapToLong(each -> connection.nanos(each, true)).toArray());
  }

  /** The name of the model. */
  public String model() {
    return model;
  }

  public Payload payload(int index) {
    return payloads.get(index);
  }

  @Override
  public int hosts() {
    return hosts;
  }

  @Override
  public int allReduces() {
    return ready.length;
  }

  @Override
  public long compute() {
    return compute;
  }

  @Override
  public long ready(int index) {
    return ready[index];
  }

  @Override
  public long lag(int index) {
    return lags[index];
  }

  @Override
  public long duration(int index, boolean aggregates) {
    return aggregates ? aggregated[index] : byHosts[index];
  }

  @Override
  public long alwaysStep() {
    return alwaysStep;
  }

  @Override
  public long neverStep() {
    return never.step;
  }

  /** The compute time, and a ready time, in a step that a slow host stretches by a factor. */
  public long compute(double stretch) {
    return stretched(compute, stretch);
  }

  public long ready(int index, double stretch) {
    return stretched(ready[index], stretch);
  }

  public static long stretched(long nanos, double stretch) {
    return stretch == 1 ? nanos : Math.max(nanos, Math.round(nanos * stretch));
  }

  /** Whether aggregating makes no collective take longer. */
  public boolean neverSlowerAggregated() {
    return neverSlowerAggregated;
  }

  /** Whether no collective holds up anything but the next one. */
  public boolean holdsNothingUp() {
    return Arrays.stream(lags).allMatch(lag -> lag == 0)
        && Arrays.equals(never.tail, Tails.backToBack(lags.length, i -> byHosts[i]).tails);
  }

  /** No step is shorter than this. */
  public long shortestStep() {
    return fastest.step;
  }

  @Override
  public long gain(long stepStart, int index, long start) {
    return never.stepEnd(stepStart, index, start + byHosts[index])
        - never.stepEnd(stepStart, index, start + aggregated[index]);
  }

  /**
   * The latest that collective {@code index} can end, counted from the start of its step, without
   * delaying the step's end. The communicator's later ones are taken not to aggregate.
   */
  public long latestEnd(int index) {
    return never.floor[index] - never.tail[index];
  }

  /** How far a collective that starts so long into its step could be delayed for free. */
  public long slack(int index, long start, boolean aggregates) {
    return Math.max(0, latestEnd(index) - start - duration(index, aggregates));
  }

  /** When a step ends, if collective {@code index} ends as given and no later one aggregates. */
  long stepEndByHosts(long stepStart, int index, long end) {
    return never.stepEnd(stepStart, index, end);
  }

  /** The earliest that a step can end, if collective {@code index} ends no sooner than given. */
  public long earliestStepEnd(long stepStart, int index, long end) {
    return fastest.stepEnd(stepStart, index, end);
  }

  /** From this time on, what policies predict up to the end of the next step could overflow. */
  public long latestStart() {
    return Nanos.NEVER - Nanos.plus(1, 3, Nanos.plus(neverStep(), alwaysStep));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof StepTiming that
            && hash == that.hash
            && hosts == that.hosts
            && model.equals(that.model)
            && compute == that.compute
            && neverStep() == that.neverStep()
            && alwaysStep == that.alwaysStep
            && Arrays.equals(ready, that.ready)
            && Arrays.equals(lags, that.lags)
            && Arrays.equals(never.tail, that.never.tail)
            && Arrays.equals(byHosts, that.byHosts)
            && Arrays.equals(aggregated, that.aggregated));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
