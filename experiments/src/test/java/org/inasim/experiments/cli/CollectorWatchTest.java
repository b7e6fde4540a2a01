package org.inasim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CollectorWatchTest {
  @Test
  void waitsForAPeriodThatIsMostlyPausesHoweverWellTheRunBegan() throws InterruptedException {
    PrimitiveIterator.OfLong clock = LongStream.iterate(1000, time -> time + 100).iterator();
    PrimitiveIterator.OfLong paused = LongStream.of(10, 10, 60, 111, 211).iterator();

    CollectorWatch.awaitCrawl(Duration.ZERO, clock::nextLong, paused::nextLong);

    assertThat(paused.nextLong()).isEqualTo(211);
  }
}
