package org.inasim.experiments.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.inasim.experiments.importers.profile.ProfileImport;
import org.inasim.experiments.output.OutputFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code inasim import profile}. */
@Command(
    name = "profile",
    header = "Turn a PyTorch profiler trace into a model's profile.",
    description = {
      "",
      "Takes one typical step of a trace, plain or gzipped. Write it as FOLDER/MODEL.json, and set workload.profiles to that folder.",
      ""
    },
    footerHeading = "%nExample:%n",
    footer = "  inasim import profile rank0.pt.trace.json.gz --out profiles/my-model.json")
final class ImportProfileCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  @Parameters(paramLabel = "TRACE", description = "The trace of one rank.")
  private @Nullable Path trace;

  @Mixin private ImportOutput output = new ImportOutput();

  @Option(
      names = "--step",
      paramLabel = "N",
      description = "Take ProfilerStep#N (default: the step of median length).")
  private @Nullable Long step;

  @Option(
      names = "--at-launch",
      description =
          "A collective is ready when the CPU launches it, not when the GPU can start it.")
  private boolean atLaunch;

  @Option(
      names = "--as-compute",
      paramLabel = "NAME",
      description =
          "Count kernels whose names contain this as compute, though they seem to communicate. May be repeated.")
  private List<String> computeKernels = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    try (OutputFile out = output.open(List.of(requireNonNull(trace)))) {
      ProfileImport profile = new ProfileImport(trace, step, atLaunch, computeKernels);
      profile.write(out.stage());
      out.commit();
      Map<String, String> lines = profile.summary();
      lines.put(
          "Wrote",
          out.path()
              + ". Set workload.profiles to its folder, and name the model in workload.models or a job list");
      Findings.print(requireNonNull(spec).commandLine(), lines, profile.warnings());
    }
    return 0;
  }
}
