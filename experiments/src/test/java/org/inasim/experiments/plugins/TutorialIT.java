package org.inasim.experiments.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.inasim.experiments.Checkout;
import org.inasim.experiments.Invocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual's page as a user would: in an empty folder, with the packaged jars. */
@DisabledOnOs(OS.WINDOWS)
class TutorialIT {
  private static final Pattern BLOCK = Pattern.compile("(?s)(.*?)```(\\w+)\\n(.*?)```");
  private static final Pattern FILE = Pattern.compile("`(\\w+\\.(?:java|conf))`");

  @TempDir Path folder;
  @TempDir Path bin;

  @Test
  void thePagesCodeAndCommandsWork() throws Exception {
    install();
    StringBuilder printed = new StringBuilder();
    String page = Files.readString(Checkout.ROOT.resolve("docs/plugins.md"));
    for (MatchResult block : BLOCK.matcher(page).results().toList()) {
      if (block.group(2).equals("sh")) {
        printed.append(shell(block.group(3)));
      } else {
        String name =
            FILE.matcher(block.group(1)).results().reduce((a, b) -> b).orElseThrow().group(1);
        Files.writeString(folder.resolve(name), block.group(3));
      }
    }

    assertThat(Files.readAllLines(folder.resolve("Courteous.java"))).hasSizeLessThan(40);
    assertThat(printed)
        .containsPattern("courteous +give way")
        .containsPattern("opt-125m-4: \\d+ ms");
    assertThat(
            Invocation.json(folder.resolve("results/more/summary.json"))
                .get("finished_jobs")
                .asInt())
        .isEqualTo(50);

    assertThat(Invocation.json(folder.resolve("results/gather/summary.json")).get("moves").asInt())
        .isOne();
    assertThat(Files.readAllLines(folder.resolve("Gossip.java"))).hasSizeLessThan(80);
    assertThat(Files.readAllLines(folder.resolve("Largest.java"))).hasSizeLessThan(30);
    assertThat(Files.readAllLines(folder.resolve("Denials.java"))).hasSizeLessThan(30);
    assertTheOtherKindsActed(Invocation.csv(folder.resolve("results/mine/runs.csv")));

    Path greedy = folder.resolve("greedy");
    Invocation.of(
            "sweep",
            folder.resolve("courteous.conf"),
            "--out",
            greedy,
            "--set",
            "sharing.policy=greedy",
            "--set",
            "sweep.axes=[{ key = coordination.protocol, values = [ideal, consensus] }]")
        .succeeds();
    List<Map<String, String>> runs = Invocation.csv(folder.resolve("results/courteous/runs.csv"));
    assertThat(runs).hasSize(18);
    assertThat(jcts(withWindow("0 ms", runs)))
        .isEqualTo(jcts(Invocation.csv(greedy.resolve("runs.csv"))));
    assertThat(withWindow("20 ms", runs))
        .hasSize(6)
        .allSatisfy(
            run -> assertThat(Long.parseLong(run.get("gave_way_all_reduces"))).isPositive());
  }

  private static void assertTheOtherKindsActed(List<Map<String, String>> runs) {
    assertThat(runs).hasSize(12);
    Map<String, Long> denied = new TreeMap<>();
    Map<String, Long> queued = new TreeMap<>();
    for (Map<String, String> run : runs) {
      long denials = Long.parseLong(run.get("denied_all_reduces"));
      assertThat(Double.parseDouble(run.get("denials.share")))
          .isEqualTo(denials / Double.parseDouble(run.get("all_reduces")));
      denied.merge(run.get("coordination.protocol"), denials, Long::sum);
      queued.merge(run.get("queue.policy"), Long.parseLong(run.get("queue_ns")), Long::sum);
    }
    assertThat(denied.get("gossip"))
        .as("news spares jobs most denials")
        .isLessThan(denied.get("switch-lock") / 2);
    assertThat(queued.get("largest")).isNotEqualTo(queued.get("fifo"));
  }

  private static List<Map<String, String>> withWindow(
      String window, List<Map<String, String>> runs) {
    return runs.stream().filter(run -> run.get("sharing.courteous.window").equals(window)).toList();
  }

  private static List<String> jcts(List<Map<String, String>> runs) {
    return runs.stream()
        .map(run -> run.get("coordination.protocol") + " " + run.get("jct_ns"))
        .toList();
  }

  /** The class path never changes, so Java is asked for it only once. */
  private void install() throws IOException {
    Path launcher =
        Files.writeString(
            bin.resolve("inasim"),
            """
            #!/bin/sh
            inasim() { java -cp "$PACKAGED" org.inasim.experiments.cli.Inasim "$@"; }
            [ "$*" = classpath ] || { inasim "$@"; exit; }
            [ -s "$0.classpath" ] || inasim classpath >"$0.classpath"
            cat "$0.classpath"
            """);
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
  }

  private String shell(String commands) throws IOException, InterruptedException {
    Path output = bin.resolve("output");
    Path jar = Path.of(System.getProperty("packaged.jar"));
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", commands)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    Map<String, String> environment = builder.environment();
    // Every program here is short, javac and jar too, and so is fastest with the least machinery.
    environment.put(
        "JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn128m -XX:-UsePerfData");
    environment.put("PACKAGED", jar + File.pathSeparator + jar.resolveSibling("lib/*"));
    environment.put(
        "PATH",
        String.join(
            File.pathSeparator,
            bin.toString(),
            System.getProperty("java.home") + "/bin",
            environment.get("PATH")));
    Process process = builder.start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as(commands).isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    String printed = Files.readString(output);
    assertThat(process.exitValue()).as(commands + printed).isZero();
    return printed;
  }
}
