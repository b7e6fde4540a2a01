package org.inasim.experiments.cli;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Notices a heap that is not quite full, in which a run can crawl on for hours without failing. */
final class CollectorWatch {
  /** Also long enough to spare short commands the loading of Java's management classes. */
  private static final Duration PERIOD = Duration.ofSeconds(8);

  private CollectorWatch() {}

  /** Calls back, once, when collecting garbage has taken most of a period. */
  static void start(Runnable whenCrawling) {
    Thread watcher =
        new Thread(
            () -> {
              try {
                awaitCrawl(PERIOD, System::nanoTime, CollectorWatch::pausedNanos);
                whenCrawling.run();
              } catch (InterruptedException | OutOfMemoryError e) {
                // A full heap has a watch of its own.
              }
            },
            "collector-watch");
    watcher.setDaemon(true);
    watcher.start();
  }

  /** Takes the time now, and all the time that the collector has paused the program. */
  static void awaitCrawl(Duration period, LongSupplier clock, LongSupplier paused)
      throws InterruptedException {
    long then = clock.getAsLong();
    long pausedThen = 0;
    while (true) {
      Thread.sleep(period.toMillis());
      long pausedNow = paused.getAsLong();
      long now = clock.getAsLong();
      if (2 * (pausedNow - pausedThen) > now - then) {
        return;
      }
      then = now;
      pausedThen = pausedNow;
    }
  }

  /** Some collectors also report their cycles, during which the program goes on. */
  private static long pausedNanos() {
    return 1_000_000
        * ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(collector -> !collector.getName().endsWith("Cycles"))
            .mapToLong(GarbageCollectorMXBean::getCollectionTime)
            .sum();
  }
}
