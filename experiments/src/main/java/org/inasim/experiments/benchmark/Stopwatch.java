package org.inasim.experiments.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Starts processes one after another, and times each from its start to its exit. */
final class Stopwatch {
  private static final int MEMORY_POLL_MILLIS = 100;

  /**
   * Some work, and the build that does it.
   *
   * @param mayFail whether the benchmark goes on if it fails
   */
  record Command(List<String> launcher, Work work, boolean mayFail) {}

  private final Path scratch;
  private final Consumer<String> log;

  Stopwatch(Path scratch, Consumer<String> log) {
    this.scratch = scratch;
    this.log = log;
  }

  /**
   * Runs the commands in turn, several times over, so that drift affects all alike. Returns the
   * median of each that never failed.
   */
  Map<Command, Timing> alternate(int repeats, List<Command> commands)
      throws IOException, InterruptedException {
    Map<Command, List<Timing>> timings = new LinkedHashMap<>();
    commands.forEach(command -> timings.put(command, new ArrayList<>()));
    for (int repeat = 0; repeat < repeats; repeat++) {
      for (Command command : List.copyOf(timings.keySet())) {
        if (repeat > 0 && command.work() instanceof Work.Peer peer && peer.once()) {
          continue;
        }
        try {
          requireNonNull(timings.get(command)).add(time(command));
        } catch (ProcessFailedException e) {
          if (!command.mayFail()) {
            throw e;
          }
          log.accept("    failed  " + e.getMessage());
          timings.remove(command);
        }
      }
    }
    Map<Command, Timing> medians = new LinkedHashMap<>();
    timings.forEach((command, all) -> medians.put(command, Timing.median(all)));
    return medians;
  }

  Timing time(Command timed) throws IOException, InterruptedException {
    Path out = scratch.resolve("out");
    delete(out);
    Path output = scratch.resolve("output.txt");
    ProcessBuilder builder =
        builder(timed, out).redirectErrorStream(true).redirectOutput(output.toFile());
    long start = System.nanoTime();
    Process process = builder.start();
    double peak = Double.NaN;
    try {
      while (!process.waitFor(MEMORY_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        peak = peakMegabytes(process).orElse(peak);
      }
    } finally {
      process.destroyForcibly();
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    String heap =
        timed.work() instanceof Work.Own own && !own.heap().isEmpty()
            ? "JAVA_TOOL_OPTIONS=-Xmx" + own.heap() + " "
            : "";
    String command = heap + String.join(" ", builder.command());
    if (process.exitValue() != 0) {
      String said = new String(Files.readAllBytes(output), UTF_8).strip();
      throw new ProcessFailedException(
          command
              + " ended with status "
              + process.exitValue()
              + ": "
              + said.substring(said.lastIndexOf('\n') + 1));
    }
    log.accept(String.format(Locale.ROOT, "%8.2f s  %s", seconds, command));
    return new Timing(seconds, peak, figures(out));
  }

  private static ProcessBuilder builder(Command timed, Path out) {
    if (timed.work() instanceof Work.Peer peer) {
      Path binary = peer.binary().toAbsolutePath().normalize();
      return new ProcessBuilder(binary.toString(), peer.experiment())
          .directory(binary.resolveSibling("..").toFile());
    }
    Work.Own own = (Work.Own) timed.work();
    List<String> command = new ArrayList<>(timed.launcher());
    command.addAll(own.arguments());
    if (own.writes()) {
      command.addAll(List.of("--out", out.toString()));
    }
    ProcessBuilder builder = new ProcessBuilder(command);
    if (!own.heap().isEmpty()) {
      builder
          .environment()
          .merge("JAVA_TOOL_OPTIONS", "-Xmx" + own.heap(), (given, heap) -> given + " " + heap);
    }
    return builder;
  }

  private static OptionalDouble peakMegabytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
          .findFirst();
    } catch (IOException notLinuxOrJustEnded) {
      return OptionalDouble.empty();
    }
  }

  private static Map<String, Double> figures(Path out) throws IOException {
    Map<String, Double> figures = new TreeMap<>();
    for (String name : List.of("execution.json", "summary.json")) {
      if (Files.exists(out.resolve(name))) {
        for (Map.Entry<String, JsonNode> field :
            new ObjectMapper().readTree(out.resolve(name).toFile()).properties()) {
          if (field.getValue().isNumber()) {
            figures.put(field.getKey(), field.getValue().doubleValue());
          }
        }
      }
    }
    return figures;
  }

  static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
