package org.inasim.experiments.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Prints what a command found out about its input. */
final class Findings {
  private Findings() {}

  static void print(CommandLine console, Map<String, String> lines, List<String> warnings) {
    lines.forEach(
        (label, text) ->
            console
                .getOut()
                .printf(
                    "%-14s%s%n",
                    label, text.replace("\n", System.lineSeparator() + " ".repeat(14))));
    warnings.forEach(warning -> note(console.getErr(), warning));
  }

  /** Tells the user something that is no error. */
  static void note(PrintWriter err, String text) {
    err.println("inasim: note: " + text);
  }
}
