package org.inasim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.inasim.experiments.Invocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** CI also runs every part at a tiny size. Nothing here asserts a time. */
class BenchmarkCommandTest {
  @TempDir Path folder;

  private Path peer(String script) throws IOException {
    Path binary = Files.createDirectories(folder.resolve("build")).resolve("peer");
    Files.writeString(binary, "#!/bin/sh\n" + script + "\n");
    return Files.setPosixFilePermissions(binary, PosixFilePermissions.fromString("rwx------"));
  }

  private static Invocation conference(Path peer) {
    return Invocation.of(
        "benchmark", "conference", "--tiny", "--repeats", 1, "--conference-peer", peer);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void runsThePeersExperimentFromItsCheckout() throws IOException {
    Invocation run = conference(peer("echo \"$1\" > asked")).succeeds();
    assertThat(folder.resolve("asked")).hasContent("sharing-overhead");
    assertThat(run.err()).contains("The peer cannot be shrunk");
    assertThat(run.out()).hasLineCount(3).containsPattern("ideal \\| [0-9.]+x: [0-9.]+ s against");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPeerThatFailsIsNotTimed() throws IOException {
    Invocation run = conference(peer("echo no traces; exit 3"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .contains("the benchmark failed", "status 3: no traces")
        .doesNotContain("cannot write");
    assertThat(run.out()).doesNotContain("against");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anotherBuildGetsTheSameCommandsInTurn() throws IOException {
    Path other = peer("exit 0");
    Invocation run =
        Invocation.of("benchmark", "shared", "--tiny", "--repeats", 2, "--beside", other)
            .succeeds();
    List<String> timed = run.err().lines().filter(line -> line.contains(" run --set ")).toList();
    assertThat(timed)
        .map(line -> line.contains(other.toString()))
        .containsExactly(false, true, false, true);
    assertThat(timed.stream().map(line -> line.substring(line.indexOf(" run --set "))).distinct())
        .hasSize(1);
    assertThat(run.out())
        .startsWith("| work | measured | the other build | speed-up |\n|---|---|---|---|\n")
        .containsPattern("8:2 \\| [0-9.]+ s \\| [0-9.]+ s \\| [0-9.]+x \\|");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aRowThatTheOtherBuildCannotRunIsStillMeasured() throws IOException {
    Path other = peer("[ \"$1\" = settings ] || { echo unknown setting; exit 2; }");
    Invocation run =
        Invocation.of("benchmark", "defragment", "--tiny", "--repeats", 1, "--beside", other)
            .succeeds();
    assertThat(run.out()).containsPattern("against [0-9.]+ s \\| fails \\|  \\|");
    assertThat(run.err()).contains("status 2: unknown setting");
  }

  @Test
  void badOptionsAreRefusedBeforeAnythingRuns() throws IOException {
    Invocation.of("benchmark", "actor").isRefused("unknown part", "actors");
    Invocation.of("benchmark", "--repeats", 0).isRefused("--repeats");
    Invocation.of("benchmark", "--beside", folder).isRefused("--beside", "is not a program");
    Invocation.of("benchmark", "--journal-peer", folder).isRefused("is not a program");
    Invocation.of("benchmark", "--reference", folder).isRefused("profiles/");
    Files.createDirectories(folder.resolve("profiles"));
    Files.createDirectories(folder.resolve("jobs"));
    Invocation.of("benchmark", "--reference", folder).isRefused("mix-1-2000.csv");
  }
}
