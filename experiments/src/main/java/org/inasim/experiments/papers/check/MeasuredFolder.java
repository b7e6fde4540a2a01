package org.inasim.experiments.papers.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.input.TableReader;
import org.inasim.experiments.input.Unpacked;
import org.inasim.experiments.input.Wording;

/**
 * A folder of measurements of real clusters, as blocks of the {@code validation} sweep. The files
 * are described in {@code docs/validation.md}.
 */
public final class MeasuredFolder {

  private final Path folder;
  private final MeasuredBlocks blocks = new MeasuredBlocks();
  private final MeasuredCollectives collectives = new MeasuredCollectives(blocks);

  /**
   * Reads those of the files that a folder has, and fits the logs of nccl-tests that lie beside it.
   */
  public MeasuredFolder(Path given) {
    Path named = given.toAbsolutePath().normalize();
    folder = Files.isDirectory(named.resolve("measured")) ? named.resolve("measured") : named;
    read(
        "b200-collectives.csv",
        "collective,bytes,hosts,aggregation,busbw_gbps",
        collectives::byHosts);
    read("b200-64-hosts-by-size.csv", "collective,bytes,hosts,time_us", collectives::bySize);
    logs("a100", "A100");
    logs("h100", "H100");
    MeasuredSteps training = new MeasuredSteps(blocks);
    String steps =
        "model,layers,hidden,heads,gpus,recompute,sequence,micro_batch,micro_batches,step_s,";
    read("h100-fsdp-steps.csv", steps + "sharding", training::fsdp);
    read("a100-megatron-steps.csv", steps + "tensor,pipeline,virtual_stages", training::megatron);
    read("b200-llama-70b-steps.csv", "gpus,micro_batch,global_batch,step_s", training::llama);
    if (blocks.isEmpty()) {
      throw new BadInputException(
          "--reference: "
              + given
              + " has no measurements. Name the folder that holds b200-collectives.csv and its like.");
    }
  }

  /** What puts these in place of the experiment's own few. */
  public String assignment() {
    return blocks.assignment();
  }

  private void read(String name, String columns, Consumer<TableReader> row) {
    Path file = folder.resolve(name);
    if (Files.exists(file)) {
      Unpacked.read(
          file,
          content -> {
            TableReader table =
                new TableReader(content, file.toString(), List.of(columns.split(",", -1)));
            while (table.next()) {
              row.accept(table);
            }
            return table;
          });
    }
  }

  private void logs(String prefix, String gpu) {
    Path samples = folder.resolveSibling("samples").resolve("nccl-tests");
    if (!Files.isDirectory(samples)) {
      return;
    }
    List<Path> logs;
    try {
      logs =
          new InputFiles()
              .list(samples).stream()
                  .filter(file -> String.valueOf(file.getFileName()).startsWith(prefix))
                  .toList();
    } catch (IOException e) {
      throw new BadInputException(
          "--reference: cannot read " + samples + ": " + Wording.reason(e) + ".", e);
    }
    if (!logs.isEmpty()) {
      collectives.logs(logs, gpu);
    }
  }
}
