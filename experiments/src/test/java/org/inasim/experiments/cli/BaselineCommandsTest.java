package org.inasim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.inasim.experiments.Checkout;
import org.inasim.experiments.Invocation;
import org.inasim.experiments.output.Numbers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples of switch memory and compression, against the calculations in their comments. */
class BaselineCommandsTest {
  private static final Path MEMORY = Checkout.ROOT.resolve("conf/network/switch-memory.conf");
  private static final Path COMPRESSION = Checkout.ROOT.resolve("conf/network/compression.conf");

  @TempDir Path folder;

  private Path out() {
    return folder.resolve("out");
  }

  private List<Double> column(String key) throws IOException {
    return Invocation.csv(out().resolve("jobs.csv")).stream()
        .map(job -> Double.valueOf(job.get(key)))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "best-effort, hosts, 1050, 0.75",
    "best-effort, wait, 1200, 1",
    "fixed, hosts, 1100, 0.5",
    "fixed, wait, 1400, 1"
  })
  void twoJobsShareASwitchsMemory(String allocation, String overflow, double millis, double share)
      throws IOException {
    Invocation run =
        Invocation.run(
            MEMORY,
            out(),
            "network.switch-memory.allocation=" + allocation,
            "network.switch-memory.overflow=" + overflow);

    assertThat(run.succeeds().err()).isEmpty();
    assertThat(column("jct_ns")).containsExactly(millis * 1e6, millis * 1e6);
    assertThat(column("aggregated_data_share")).containsExactly(share, share);
    assertThat(run.out())
        .contains("the switches summed " + Numbers.percent(share) + " of the data");
  }

  /**
   * A kilobyte passes each 10 ms, so an all-reduce takes hours, and a million steps fit a span
   * without aggregation.
   */
  @Test
  void jobsThatWaitForAlmostNoMemoryAreSlowButHaveAResult() throws IOException {
    Invocation.run(MEMORY, out(), "network.switch-memory={size=1kB,overflow=wait,round-trip=10ms}")
        .succeeds();

    assertThat(column("jct_always_ns")).allMatch(nanos -> Math.abs(nanos / 1e14 - 1) < 1e-4);
    assertThat(column("jct_never_ns")).containsExactly(1200e6, 1200e6);
  }

  @ParameterizedTest
  @CsvSource({
    "seed=42, 4, 2, 750, 720",
    "compression.rate=100 GB/s, 8, 2, 775, 760",
    "compression.budget=100 ms, 2, 1, 900, 840",
    "compression.ratios=4, 4, 4, 750, 660",
    "network.model=dedicated, 8, 2, 700, 760",
    "trees.policy=first-root, 4, 2, 700, 680",
    "trees.policy=first-root;compression.count-on-aggregation=true, 4, 1, 700, 760"
  })
  void twoJobsCompressToKeepTheirBudget(
      String assignments, double ratio, double otherRatio, double millis, double otherMillis)
      throws IOException {
    Invocation run = Invocation.run(COMPRESSION, out(), assignments.split(";", -1));

    assertThat(run.succeeds().err()).isEmpty();
    assertThat(column("compression_ratio")).containsExactly(ratio, otherRatio);
    assertThat(column("jct_ns")).containsExactly(millis * 1e6, otherMillis * 1e6);
  }

  @Test
  void aRunAndASweepGiveTheRatioBesideTheTime() throws IOException {
    assertThat(Invocation.of("run", COMPRESSION, "--out", out(), "--report").succeeds().out())
        .contains("by aggregation on top of compression", "mean ratio 3.000; 0 jobs over budget");
    assertThat(out().resolve("report.html"))
        .content()
        .contains("compressed by a mean ratio of 3", "accuracy is not modelled");

    Path sweep =
        Files.writeString(
            folder.resolve("sweep.conf"),
            """
            include "conf/network/compression.conf"
            sweep.axes = [{ key = compression.ratios, values = [1, 4] }]
            """);
    assertThat(
            Invocation.of("sweep", sweep, "--out", folder.resolve("swept"))
                .succeeds()
                .out()
                .replaceAll("\\s+", " "))
        .contains("compressed by a mean ratio of 1", "accuracy is not modelled");
  }

  @ParameterizedTest
  @CsvSource({
    "network.model=dedicated, needs network.model = shared",
    "network.switch-memory.allocation=fixed;aggregation.switch-slots=unlimited, number of parts",
    "network.switch-memory.size=0 B, from 1 kB up",
    "network.switch-memory.round-trip=0 ns, above 0",
    "compression.ratios=[0.5], compression.ratios",
    "compression.budget=10%, a multiple from 1 to 1000",
    "compression.rate=1 B/s, from 1 MB/s up"
  })
  void settingsThatMakeNoSenseAreRefused(String assignments, String message) {
    Invocation run = Invocation.run(MEMORY, out(), assignments.split(";", -1));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @ParameterizedTest
  @CsvSource({
    "compression.budget=2, has no effect until compression.ratios",
    "network.switch-memory.size=unlimited;network.switch-memory.overflow=wait, has no effect",
    "'cluster.down-links=[4, 2];cluster.up-links=[1, 1]', aggregation.link-slots is 1 by default"
  })
  void settingsThatMayNotDoWhatIsMeantGetANote(String assignments, String note) {
    assertThat(Invocation.run(MEMORY, out(), assignments.split(";", -1)).succeeds().err())
        .contains(note);
  }
}
