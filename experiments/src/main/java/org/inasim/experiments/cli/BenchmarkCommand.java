package org.inasim.experiments.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.inasim.experiments.benchmark.Benchmark;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.Decimals;
import org.inasim.experiments.input.Wording;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code inasim benchmark}. */
@Command(
    name = "benchmark",
    header = "Measure inasim's speed and memory.",
    description = {
      "",
      "Times whole processes, by the median of alternating runs, and prints a Markdown table. All parts together take many minutes, and the runs of a peer or another build come on top. Run nothing else meanwhile.",
      ""
    })
final class BenchmarkCommand implements Callable<Integer> {
  private static final int MOST_REPEATS = 99;

  /** The parts' names, for the help and for completion. */
  static final class PartNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Benchmark.Part.values()).map(Benchmark.Part::key).iterator();
    }
  }

  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "PART",
      description = "One or more of ${COMPLETION-CANDIDATES} (default: all).",
      completionCandidates = PartNames.class)
  private List<String> parts = new ArrayList<>();

  @Option(
      names = "--beside",
      paramLabel = "LAUNCHER",
      description =
          "The launcher of another build of inasim, which is timed in turn with this one.")
  private @Nullable Path beside;

  @Option(
      names = "--conference-peer",
      paramLabel = "BINARY",
      description =
          "The MINA authors' program, conference edition. It runs in the folder above its own.")
  private @Nullable Path conferencePeer;

  @Option(
      names = "--journal-peer",
      paramLabel = "BINARY",
      description = "The same, journal edition.")
  private @Nullable Path journalPeer;

  @Option(
      names = "--reference",
      paramLabel = "DIR",
      description =
          "A folder with the authors' profiles/ and jobs/mix-1-1000.csv and mix-1-2000.csv (default: drawn jobs).")
  private @Nullable Path reference;

  @Option(names = "--repeats", paramLabel = "N", description = "Runs for each median (default: 3).")
  private int repeats = 3;

  @Option(
      names = "--tiny",
      description = "Shrink the work, but not the peer's, only to see that it runs.")
  private boolean tiny;

  @Override
  public Integer call() throws IOException, InterruptedException {
    CommandLine console = requireNonNull(spec).commandLine();
    List<Benchmark.Part> chosen = chosenParts();
    if (repeats < 1 || repeats > MOST_REPEATS) {
      throw new BadInputException(
          "--repeats: expected "
              + Decimals.describeCount(1, MOST_REPEATS)
              + ", but found "
              + repeats
              + ".");
    }
    Predicate<Path> isProgram = path -> Files.isRegularFile(path) && Files.isExecutable(path);
    require("--beside", beside, "a program", isProgram);
    require("--conference-peer", conferencePeer, "a program", isProgram);
    require("--journal-peer", journalPeer, "a program", isProgram);
    require(
        "--reference",
        reference,
        "a folder with profiles/, jobs/mix-1-1000.csv and jobs/mix-1-2000.csv",
        path ->
            Files.isDirectory(path.resolve("profiles"))
                && Files.exists(path.resolve("jobs/mix-1-1000.csv"))
                && Files.exists(path.resolve("jobs/mix-1-2000.csv")));
    boolean hasPeer = conferencePeer != null || journalPeer != null;
    if (tiny) {
      Progress.note(
          console.getErr(),
          "note: with --tiny, the work is far smaller than its labels say, and the figures mean nothing."
              + (hasPeer ? " The peer cannot be shrunk, and takes its full time." : ""));
    } else if (hasPeer && reference == null) {
      Progress.note(
          console.getErr(),
          "note: without --reference, inasim runs other jobs than the peer, from the same mix.");
    }
    PrintWriter out = console.getOut();
    Consumer<List<String>> table = cells -> out.println("| " + String.join(" | ", cells) + " |");
    Benchmark.Setup setup =
        new Benchmark.Setup(
            launcher(), beside, reference, conferencePeer, journalPeer, repeats, tiny);
    List<String> headings = Benchmark.headings(setup);
    table.accept(headings);
    out.println("|---".repeat(headings.size()) + "|");
    Benchmark.run(setup, chosen, table, console.getErr()::println);
    return 0;
  }

  private List<Benchmark.Part> chosenParts() {
    Map<String, Benchmark.Part> byName = new LinkedHashMap<>();
    for (Benchmark.Part part : Benchmark.Part.values()) {
      byName.put(part.key(), part);
    }
    for (String name : parts) {
      if (!byName.containsKey(name)) {
        throw new BadInputException(
            "unknown part "
                + Wording.quote(name)
                + ". "
                + Wording.choices(name, byName.keySet())
                + ".");
      }
    }
    return parts.isEmpty()
        ? List.copyOf(byName.values())
        : parts.stream().map(name -> requireNonNull(byName.get(name))).toList();
  }

  private static void require(
      String option, @Nullable Path given, String what, Predicate<Path> test) {
    if (given != null && !test.test(given)) {
      throw new BadInputException(option + ": " + Wording.file(given) + " is not " + what + ".");
    }
  }

  /** Users start inasim through its launcher, so that is what is timed, if there is one. */
  private static List<String> launcher() {
    String script = System.getProperty("inasim.launcher");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return script != null
        ? List.of(script)
        : List.of(java, "-cp", System.getProperty("java.class.path"), Inasim.class.getName());
  }
}
