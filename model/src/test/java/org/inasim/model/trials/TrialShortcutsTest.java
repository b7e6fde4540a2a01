package org.inasim.model.trials;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.inasim.api.TrialResult;
import org.inasim.model.Scenarios;
import org.inasim.model.network.DedicatedNetwork;
import org.inasim.model.network.Network;
import org.inasim.model.network.StepTiming;
import org.inasim.model.workload.BuiltInModel;
import org.inasim.model.workload.Profile;
import org.junit.jupiter.api.Test;

class TrialShortcutsTest {
  private static IdealTrials trials(Scenarios scenario, TrialCache cache) {
    return new IdealTrials(scenario.build(), cache);
  }

  /** Times so short that ties abound, and models that gain much, little or nothing. */
  private static List<StepTiming> tinyJobs(SplittableRandom random) {
    Network network =
        new DedicatedNetwork(5e8, random.nextInt(2), random.nextInt(5) == 0 ? 0.5 : 2);
    List<Profile> models = new ArrayList<>();
    for (int model = 0; model < 3; model++) {
      long[] readyAndBytes = random.longs(2L * (1 + random.nextInt(4)), 0, 6).toArray();
      models.add(Scenarios.profile("m" + model, 1 + random.nextInt(40), readyAndBytes));
    }
    return Stream.generate(
            () -> new StepTiming(models.get(random.nextInt(3)), 2 + random.nextInt(3), network))
        .limit(1 + random.nextInt(7))
        .sorted(Comparator.comparingInt(StepTiming::hosts).thenComparing(job -> job.model()))
        .toList();
  }

  @Test
  void shortcutsAndASharedCacheGiveWhatTheEventLoopGives() {
    TrialCache shared = new TrialCache();
    List<IdealTrials> bySlots =
        List.of(
            trials(new Scenarios().slots(1, 1), shared),
            trials(new Scenarios().slots(2, 3), shared));
    int contended = 0;
    for (int seed = 0; seed < 5000; seed++) {
      List<StepTiming> jobs = tinyJobs(new SplittableRandom(seed));
      for (IdealTrials trials : bySlots) {
        TrialResult plain = trials.simulate(jobs, false);
        assertThat(trials.run(jobs)).as("seed %d", seed).isEqualTo(plain);
        contended += plain.saved() < plain.possible() ? 1 : 0;
      }
    }
    assertThat(contended).isGreaterThan(2000);
  }

  @Test
  void aTrialEndsEarlyOnlyIfItCannotWin() {
    int ended = 0;
    for (int seed = 0; seed < 5000; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      List<StepTiming> jobs = seed % 50 == 0 ? papersJobs(random, 2 + seed % 3) : tinyJobs(random);
      IdealTrials trials = trials(new Scenarios().slots(1, 1), new TrialCache());
      TrialResult plain = trials(new Scenarios().slots(1, 1), new TrialCache()).run(jobs);
      double score = plain.saved() / plain.possible();
      ended += trials.run(jobs, Math.min(1, score + 0.1)) == null ? 1 : 0;
      assertThat(trials.run(jobs, Math.nextDown(score))).as("seed %d", seed).isEqualTo(plain);
    }
    assertThat(ended).isGreaterThan(300);
  }

  private static List<StepTiming> papersJobs(SplittableRandom random, double speedup) {
    return random
        .ints(2 + random.nextInt(20), 0, BuiltInModel.ALL.size())
        .mapToObj(
            i ->
                new StepTiming(
                    BuiltInModel.ALL.get(i).profile(speedup), 2 + i % 5, Scenarios.PAPERS_NETWORK))
        .toList();
  }

  /** Models whose compute hides all their all-reduces, some of them long, or all but the last. */
  private static List<StepTiming> jobsWithBounds(SplittableRandom random) {
    Network network = new DedicatedNetwork(5e8, random.nextInt(2), 2);
    int grain = random.nextBoolean() ? 1 : 7;
    List<Profile> models = new ArrayList<>();
    while (models.size() < 4) {
      long[] readyAndBytes = new long[2 * (2 + random.nextInt(4))];
      long ready = 0;
      for (int i = 0; i < readyAndBytes.length; i += 2) {
        ready += random.nextInt(12 * grain);
        readyAndBytes[i] = ready;
        readyAndBytes[i + 1] = 1L + random.nextInt((random.nextInt(4) == 0 ? 14 : 3) * grain);
      }
      Profile model =
          Scenarios.profile(
              "m" + models.size(),
              1 + ready + random.nextInt(150 * grain) / (1 + 20 * (models.size() % 2)),
              readyAndBytes);
      if (StepBounds.of(new StepTiming(model, 2, network)).isPresent()) {
        models.add(model);
      }
    }
    return Stream.generate(
            () -> new StepTiming(models.get(random.nextInt(4)), 2 + random.nextInt(3), network))
        .limit(1 + random.nextInt(8))
        .toList();
  }

  @Test
  void decidingOnlyTheTailsGivesWhatTheEventLoopGives() {
    int swayedByHidden = 0;
    for (int seed = 0; seed < 10_000; seed++) {
      IdealTrials trials = trials(new Scenarios().slots(1, 1), new TrialCache());
      List<StepTiming> jobs = jobsWithBounds(new SplittableRandom(seed));
      TrialResult plain = trials.simulate(jobs, false);
      assertThat(trials.simulate(jobs, true)).as("seed %d", seed).isEqualTo(plain);
      assertReducedAlike(trials, jobs);
      long gainingJobs = jobs.stream().filter(job -> job.alwaysStep() < job.neverStep()).count();
      swayedByHidden += gainingJobs == 1 && plain.saved() < plain.possible() ? 1 : 0;
    }
    assertThat(swayedByHidden).isGreaterThan(300);
  }

  @Test
  void soTheyDoForThePapersModels() {
    IdealTrials trials = trials(new Scenarios(), new TrialCache());
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 60; trial++) {
      List<StepTiming> jobs = papersJobs(random, 1 + trial % 2);
      assertThat(trials.simulate(jobs, true)).isEqualTo(trials.simulate(jobs, false));
      assertReducedAlike(trials, jobs);
    }
  }

  /** A whole trial first puts the jobs in order, and may leave some out. */
  static void assertReducedAlike(IdealTrials trials, List<StepTiming> jobs) {
    List<StepTiming> sorted =
        jobs.stream()
            .sorted(
                Comparator.comparingInt(StepTiming::hosts)
                    .thenComparing(StepTiming::model)
                    .thenComparing(StepTiming.BY_DURATIONS))
            .toList();
    assertThat(trials.run(jobs)).isEqualTo(trials.simulate(sorted, false));
  }
}
