package org.inasim.experiments.cli;

import static java.util.Objects.requireNonNull;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.inasim.experiments.run.Causes;
import org.inasim.experiments.run.Versions;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The program. A new command is a class in this package and a line in {@code COMMANDS}. */
@Command(
    name = "inasim",
    header = "Simulates in-network aggregation in shared GPU clusters.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Start with:  inasim run conf/quick-start.conf",
      "Learn more:  inasim COMMAND --help",
      "",
      "Exit status is 0 for success, 1 for a failed run and 2 for bad input."
    })
public final class Inasim {
  private static final List<Class<?>> COMMANDS =
      List.of(
          InitCommand.class,
          RunCommand.class,
          CheckCommand.class,
          CompareCommand.class,
          SweepCommand.class,
          ExperimentCommand.class,
          MergeCommand.class,
          WorkerCommand.class,
          KeysCommand.class,
          ReportCommand.class,
          ImportCommand.class,
          SettingsCommand.class,
          ListCommand.class,
          ClasspathCommand.class,
          BenchmarkCommand.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Inasim() {}

  public static void main(String[] args) {
    PrintWriter err = writer(System.err);
    String full = "inasim: the run failed: " + Causes.OUT_OF_MEMORY;
    HeapWatch.start(
        () -> {
          err.println(full);
          // Other threads may be about to fail of the same cause.
          err.close();
          System.exit(Failures.FAILED);
        });
    CollectorWatch.start(
        () ->
            Progress.note(
                err, "note: most of the time goes to collecting garbage, " + Causes.HEAP));
    System.exit(execute(writer(System.out), err, args));
  }

  private static PrintWriter writer(OutputStream stream) {
    return new PrintWriter(stream, true, Charset.defaultCharset());
  }

  /** Runs a command line in this process, and returns its exit status. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    CommandLine commands =
        commandsFor(List.of(args))
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .registerConverter(Path.class, Inasim::path)
            .setParameterExceptionHandler((e, given) -> Failures.reportUsage(e, err))
            .setExecutionExceptionHandler((e, command, parsed) -> Failures.report(e, err));
    commands.getCommandSpec().versionProvider(() -> new String[] {"inasim " + Versions.inasim()});
    try {
      if (args.length == 0) {
        commands.usage(err);
        return Failures.BAD_INPUT;
      }
      return commands.execute(args);
    } catch (VirtualMachineError e) {
      return Failures.report(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /**
   * Reading a command's options takes a while, so those that can't be meant only get their names.
   */
  private static CommandLine commandsFor(List<String> args) {
    CommandLine commands = new CommandLine(new Inasim());
    for (Class<?> type : COMMANDS) {
      Command command = requireNonNull(type.getAnnotation(Command.class));
      if (args.contains(command.name()) || args.contains("completion")) {
        commands.addSubcommand(type);
      } else {
        CommandSpec outline = CommandSpec.create();
        outline.usageMessage().header(command.header());
        commands.addSubcommand(command.name(), outline);
      }
    }
    return commands;
  }

  /**
   * An empty path is usually an unset variable of a script, and would mean the working directory.
   */
  private static Path path(String text) {
    if (text.isEmpty()) {
      throw new CommandLine.TypeConversionException("the path is empty");
    }
    return Path.of(text);
  }
}
