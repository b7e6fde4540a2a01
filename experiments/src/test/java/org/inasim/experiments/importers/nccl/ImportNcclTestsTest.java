package org.inasim.experiments.importers.nccl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.inasim.experiments.importers.nccl.Logs.Layout.NAMED;

import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.inasim.experiments.Checkout;
import org.inasim.experiments.Invocation;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.report.Estimate;
import org.inasim.experiments.report.Table;
import org.inasim.experiments.settings.Hocon;
import org.inasim.experiments.settings.NetworkSettings;
import org.inasim.experiments.settings.Setting;
import org.inasim.experiments.settings.SettingsReader;
import org.inasim.model.network.AloneTimes;
import org.inasim.model.network.Network;
import org.inasim.model.workload.CollectiveKind;
import org.inasim.model.workload.ProcessGroups;
import org.inasim.model.workload.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportNcclTestsTest {
  private static final long GIB = 1L << 30;

  @TempDir Path folder;

  private Path log(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** An all-reduce on 4 hosts of 8 GPUs, whose busbw tends to this many GB/s. */
  private static String allReduce(double busbw) {
    return Logs.of(NAMED, "all_reduce", 4, 8, size -> 200 + 2 * 31 / 32.0 * size / busbw / 1e3);
  }

  private Invocation fit(Object... args) {
    return Invocation.of(
        Stream.concat(
                Stream.of(
                    "import", "nccl-tests", "--overwrite", "--out", folder.resolve("fit.conf")),
                Stream.of(args))
            .toArray());
  }

  private Network fitted() {
    InputFiles files = new InputFiles();
    return NetworkSettings.read(
        Setting.root(
            new SettingsReader(files).resolve(new Hocon(files).file(folder.resolve("fit.conf")))));
  }

  private static double allReduceMicros(Network network, int hosts, long bytes, boolean sharp) {
    ProcessGroups all = ProcessGroups.all(hosts * network.gpusPerHost());
    return new AloneTimes(network)
            .nanos(new Step.Collective(all, CollectiveKind.ALL_REDUCE, bytes, IntList.of()), sharp)
        / 1e3;
  }

  private double busbw(boolean sharp) {
    return 2 * 31 / 32.0 * 8 * GIB / allReduceMicros(fitted(), 4, 8 * GIB, sharp) / 1e3;
  }

  private String lineOf(String key) throws IOException {
    return Files.readAllLines(folder.resolve("fit.conf")).stream()
        .filter(line -> line.startsWith(key + " "))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void fitsLogsWithAndWithoutSharpThatAreFarFromThePreset() throws IOException {
    Path plain = log("plain.log", allReduce(150));
    Path sharp = log("sharp.log", allReduce(270));
    assertThat(fit(plain, sharp).succeeds().err())
        .contains("sharp.log:", "give it after --sharp", "the fit is poor");

    assertThat(fit("--no-sharp", plain, "--sharp", sharp).succeeds().err())
        .doesNotContain("SHARP", "poor");
    assertThat(busbw(false)).isCloseTo(150, withinPercentage(2));
    assertThat(busbw(true)).isCloseTo(270, withinPercentage(2));
    assertThat(lineOf("network.efficiency.aggregation")).contains("# fitted");

    String byOption = Files.readString(folder.resolve("fit.conf"));
    log("sharp.log", Logs.saying(allReduce(270), "INFO SHARP rank 0/4 initialized on mlx5_0:1"));
    assertThat(fit(plain, sharp).succeeds().err())
        .contains("taken to be without it: " + plain + ".");
    assertThat(folder.resolve("fit.conf")).hasContent(byOption);
  }

  @Test
  void aBusbwAboveTheLinksIsSharpUnlessTheyAreFaster() throws IOException {
    Path fast = log("fast.log", allReduce(500));
    assertThat(fit(log("plain.log", allReduce(380)), fast).succeeds().err())
        .contains("taken to be with SHARP");
    assertThat(busbw(false)).isCloseTo(380, withinPercentage(2));
    assertThat(busbw(true)).isCloseTo(500, withinPercentage(2));

    fit(fast, "--set", "network.link-rate=800 Gbit/s").succeeds();
    assertThat(busbw(false)).isCloseTo(500, withinPercentage(2));
    assertThat(lineOf("network.link-rate")).contains("800 Gbit/s", "given with --set");
  }

  @Test
  void whatTheLogsCannotTellIsMarkedAndSharpKeepsItsGain() throws IOException {
    Invocation result = fit(log("plain.log", allReduce(100))).succeeds();
    assertThat(result.out())
        .containsPattern("network.efficiency.all-to-all +assumed; run alltoall");
    assertThat(lineOf("network.efficiency.links")).endsWith("# fitted");
    assertThat(lineOf("network.efficiency.aggregation")).contains("# assumed");
    assertThat(busbw(true) / busbw(false)).isBetween(1.3, 1.7);
  }

  @Test
  void theFileRunsWithOnlyAJobListAndHasTheLogsHosts() throws IOException {
    Path four = log("four.log", Logs.of(NAMED, "all_gather", 2, 4, size -> 100 + size / 1e5));
    assertThat(fit(four).succeeds().err()).contains("no test used more than 4 GPUs");
    assertThat(fitted().gpusPerHost()).isEqualTo(4);
    Invocation.run(
            folder.resolve("fit.conf"),
            folder.resolve("out"),
            "workload.jobs=[{model=bert-base-4, hosts=128, steps=1}, {model=mine, hosts=2, steps=1}]",
            "workload.custom-models.mine={sequence=2048, transformer{layers=2, hidden=1024, heads=8, ffn=4096, gated=false, vocabulary=1000}}",
            "coordination.protocol=ideal")
        .succeeds();
  }

  @ParameterizedTest
  @CsvSource({"H100 80GB HBM3, false", "H200, true", "H100 PCIe, true"})
  void aGpuThatIsNotThePresetsOwnGetsANote(String gpu, boolean noted) throws IOException {
    String text =
        Logs.of(NAMED, "all_gather", 1, 8, size -> 50 + size / 4e5).replace("H100 80GB HBM3", gpu);
    assertThat(fit(log("one.log", text)).succeeds().err().contains("Change the gpu block"))
        .isEqualTo(noted);
  }

  @Test
  void fitsAnAllToAllOnManyHosts() throws IOException {
    Path wide =
        log("wide.log", Logs.of(NAMED, "alltoall", 40, 8, size -> 900 + size * 39 / 40.0 / 30e3));
    assertThat(fit(wide).succeeds().out()).containsPattern("median error 0\\.\\d%");
    assertThat(lineOf("network.efficiency.all-to-all"))
        .containsPattern("= 0\\.(59|6)\\d* +# fitted$");
  }

  /** Starts from another GPU's preset, since that of the same one was fitted to these very logs. */
  @ParameterizedTest
  @CsvSource({"a100, 5", "h100, 8"})
  void fitsEachSampleTest(String gpu, double mostPercent) throws IOException {
    List<Path> logs =
        new InputFiles()
            .list(Checkout.shared("samples/nccl-tests")).stream()
                .filter(file -> String.valueOf(file.getFileName()).startsWith(gpu))
                .toList();
    Table errors =
        new NcclImport(new NcclImport.Request(logs, List.of(), List.of(), "dgx-b200", List.of()))
            .errors();
    assertThat(errors.rows()).hasSize(gpu.equals("a100") ? 3 : 15);
    assertThat(errors.rows())
        .allSatisfy(
            row ->
                assertThat(((Estimate) row.get(3)).value())
                    .as(row.toString())
                    .isLessThan(mostPercent));
  }

  /** The formula is known to hold on 8 and 16 hosts of that cluster. */
  @Test
  void theFitOfUpToFourA100HostsHoldsOnSixteen() throws IOException {
    Path samples = Checkout.shared("samples/nccl-tests");
    fit(Stream.of(8, 16, 32).map(gpus -> samples.resolve("a100-" + gpus + "-gpus.log")).toArray())
        .succeeds();
    Network network = fitted();
    assertThat(lineOf("gpu.memory")).contains("40 GiB");
    for (int levels = 3; levels <= 4; levels++) {
      int ranks = 8 << levels;
      for (long size : Logs.SIZES) {
        double expected = 36 + 75 * levels + 2.0 * (ranks - 1) / ranks * size / 127e3;
        assertThat(allReduceMicros(network, 1 << levels, size, false))
            .isCloseTo(expected, withinPercentage(size < GIB / 4 ? 20 : 3));
      }
    }
  }

  @Test
  void refusesWhatItCannotFitAndWritesNothing() throws IOException {
    Path good = log("good.log", allReduce(300));
    Path other = log("other.log", allReduce(300).replace("H100 80GB HBM3", "L40S"));
    fit().isRefused("name a log");
    fit(folder.resolve("lost.log")).isRefused("lost.log", "no such file");
    fit(good, log("notes.txt", "hello\n")).isRefused("notes.txt holds no table");
    fit(log("failed.log", allReduce(300).replace("0 OK", "1 FAILED")))
        .isRefused("no test can be used", "wrong results");
    fit(other).isRefused("NVIDIA L40S", "--like");
    fit(good, other).isRefused("different GPUs");
    fit(good, "--like", "dgx-h10").isRefused("Did you mean dgx-h100?");
    fit("--sharp", good, "--no-sharp", good).isRefused("both");
    fit(good, "--set", "network.link-rat=1 GB/s").isRefused("link-rate");
    fit(good, "--set", "network.host.gpus=4").isRefused("the logs use 8");
    assertThat(folder.resolve("fit.conf")).doesNotExist();
  }
}
