package org.inasim.model.trials;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.inasim.api.TrialResult;
import org.inasim.model.Scenarios;
import org.inasim.model.network.DedicatedNetwork;
import org.inasim.model.network.Network;
import org.inasim.model.network.StepTiming;
import org.inasim.model.workload.Profile;
import org.junit.jupiter.api.Test;

/** Steps at the very edge of having {@link StepBounds}, against the event loop. */
class TailTrialTest {
  private static final int CASES = Integer.getInteger("inasim.tails.cases", 20_000);

  /** With the last, all times have the same low bits. */
  private static final long[] UNITS = {1, 1, 1, 1, 1_000_003, 1L << 32};

  /** All-reduces may be ready at 0 or all at once, and a step may end with its last one. */
  private static Profile model(SplittableRandom random, int number, int grain, long unit) {
    long[] readyAndBytes = new long[2 * (1 + random.nextInt(random.nextBoolean() ? 3 : 8))];
    boolean tail = random.nextBoolean();
    int gaps = 2 + random.nextInt(6 * grain);
    long ready = 0;
    long end = 0;
    for (int i = 0; i < readyAndBytes.length; i += 2) {
      ready += random.nextInt(3) == 0 ? 0 : random.nextInt(gaps);
      if (tail && i == readyAndBytes.length - 2) {
        ready = end + random.nextInt(random.nextBoolean() ? 3 : 8 * grain);
      }
      long bytes =
          random.nextInt(40) == 0
              ? 0
              : 1L + random.nextInt(random.nextInt(5) == 0 ? 10 * grain : grain);
      readyAndBytes[i] = ready * unit;
      readyAndBytes[i + 1] = bytes * unit;
      end = Math.max(end, ready) + 2 * bytes;
    }
    long compute = tail ? ready : end + (random.nextBoolean() ? 0 : random.nextInt(20 * grain));
    return Scenarios.profile("m" + number, Math.max(1, compute) * unit, readyAndBytes);
  }

  private static List<StepTiming> draw(SplittableRandom random) {
    long unit = UNITS[random.nextInt(UNITS.length)];
    int grain = 1 + random.nextInt(random.nextBoolean() ? 3 : 30);
    List<Profile> models = new ArrayList<>();
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      models.add(model(random, left, grain, unit));
    }
    // Where aggregating is no faster, a job may hold the slot until the very end of its step.
    List<Network> networks = List.of(Scenarios.TWO_NANOS_A_BYTE, new DedicatedNetwork(5e8, 0, 1));
    return Stream.generate(
            () ->
                new StepTiming(
                    models.get(random.nextInt(models.size())),
                    2 + random.nextInt(8),
                    networks.get(random.nextInt(4) / 3)))
        .limit(1 + random.nextInt(9))
        .toList();
  }

  @Test
  void tiesAndTimesBeyondAnIntGiveWhatTheEventLoopGives() {
    int contendedTails = 0;
    for (int seed = 0; seed < CASES; seed++) {
      TrialCache cache = new TrialCache();
      IdealTrials trials = new IdealTrials(new Scenarios().slots(1, 1).build(), cache);
      List<StepTiming> jobs = draw(new SplittableRandom(seed));
      TrialResult plain = trials.simulate(jobs, false);

      assertThat(trials.simulate(jobs, true)).as("seed %d", seed).isEqualTo(plain);
      TrialShortcutsTest.assertReducedAlike(trials, jobs);
      boolean byTails = jobs.stream().allMatch(job -> cache.jobOf(job).bounds != null);
      contendedTails += byTails && plain.saved() < plain.possible() ? 1 : 0;
    }
    assertThat(contendedTails).isGreaterThan(CASES / 10);
  }

  /** A burst whose sizes double can end at a different time for each choice of what aggregates. */
  private static StepTiming burst(int allReduces, Network network) {
    long[] readyAndBytes =
        LongStream.range(0, allReduces).flatMap(i -> LongStream.of(0, 1L << i)).toArray();
    return new StepTiming(Scenarios.profile("burst", 1L << 30, readyAndBytes), 2, network);
  }

  @Test
  void aStepHasNoBoundsIfItCanGoTooManyWaysOrAggregatingSlowsIt() {
    assertThat(StepBounds.of(burst(10, Scenarios.TWO_NANOS_A_BYTE))).isPresent();
    assertThat(StepBounds.of(burst(20, Scenarios.TWO_NANOS_A_BYTE))).isEmpty();
    assertThat(StepBounds.of(burst(10, new DedicatedNetwork(5e8, 0, 0.5)))).isEmpty();
  }
}
