package org.inasim.experiments.cli;

import java.io.PrintWriter;
import java.util.List;
import org.inasim.experiments.benchmark.ProcessFailedException;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.Wording;
import org.inasim.experiments.run.Causes;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Turns whatever ended a command into one message and an exit status. */
final class Failures {
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;

  private Failures() {}

  static int reportUsage(ParameterException e, PrintWriter err) {
    String message = e.getMessage() + ".";
    if (e instanceof CommandLine.UnmatchedArgumentException unmatched) {
      CommandSpec spec = e.getCommandLine().getCommandSpec();
      String word = unmatched.getUnmatched().get(0).replaceFirst("^(-[^=]*)=.*", "$1");
      if (unmatched.isUnknownOption()) {
        List<String> options = spec.options().stream().map(option -> option.longestName()).toList();
        message =
            "unknown option " + Wording.quote(word) + ". " + Wording.choices(word, options) + ".";
      } else if (!spec.subcommands().isEmpty()) {
        message =
            "unknown command "
                + Wording.quote(word)
                + ". "
                + Wording.choices(word, spec.subcommands().keySet())
                + ".";
      } else {
        message =
            "unexpected argument "
                + Wording.quote(word)
                + (spec.findOption("--set") == null
                    ? "."
                    : ". Each setting needs its own --set, in quotes if it has a space.");
      }
    }
    String command = e.getCommandLine().getCommandSpec().qualifiedName();
    err.println("inasim: " + message + " See '" + command + " --help'.");
    return BAD_INPUT;
  }

  static int report(Throwable failure, PrintWriter err) {
    if (failure instanceof BadInputException) {
      err.println("inasim: " + failure.getMessage());
      return BAD_INPUT;
    }
    if (failure instanceof ProcessFailedException) {
      err.println("inasim: the benchmark failed: " + failure.getMessage());
      return FAILED;
    }
    err.println("inasim: the run failed: " + Causes.describe(failure));
    LoggerFactory.getLogger(Failures.class).debug("The failure in full", failure);
    return FAILED;
  }
}
