package org.inasim.experiments.papers.check;

import static org.inasim.experiments.papers.check.MeasuredBlocks.B200;
import static org.inasim.experiments.papers.check.MeasuredBlocks.GPUS;
import static org.inasim.experiments.papers.check.MeasuredBlocks.preset;
import static org.inasim.experiments.papers.check.MeasuredCells.count;
import static org.inasim.experiments.papers.check.MeasuredCells.positive;
import static org.inasim.experiments.papers.check.MeasuredCells.word;

import org.inasim.experiments.input.TableReader;
import org.inasim.experiments.papers.check.MeasuredBlocks.Block;
import org.inasim.experiments.papers.check.MeasuredBlocks.Case;

/** Turns rows of measured training steps into cases to simulate. */
final class MeasuredSteps {
  /**
   * Llama 3 70B, as its report describes the run. That gives no sequence length: 8,192 is the
   * model's.
   */
  private static final String LLAMA =
      "like = llama-70b-fsdp, sequence = 8192, precision = fp8, recompute = none";

  private final MeasuredBlocks blocks;

  MeasuredSteps(MeasuredBlocks blocks) {
    this.blocks = blocks;
  }

  void fsdp(TableReader row) {
    String sharding = word(row, "sharding", "none", "optimizer", "gradients", "full");
    String name =
        "%s, %s GPUs, %s x %s tokens"
            .formatted(
                row.text("model"),
                count(row, "gpus"),
                count(row, "micro_batch"),
                count(row, "sequence"));
    step(
        new Block("H100, FSDP steps", "", preset("dgx-h100")),
        name,
        row,
        gpt(row, 50_368) + ", precision = bf16, parallel.sharding = " + sharding);
  }

  void megatron(TableReader row) {
    String name =
        "%s, %s GPUs, %s recompute"
            .formatted(row.text("model"), count(row, "gpus"), row.text("recompute"));
    String parallel =
        "parallel { tensor = %s, pipeline = %s, virtual-stages = %s }"
            .formatted(count(row, "tensor"), count(row, "pipeline"), count(row, "virtual_stages"));
    step(
        new Block("A100, Megatron-LM steps", "", preset("dgx-a100")),
        name,
        row,
        gpt(row, 51_200) + ", precision = fp16, " + parallel);
  }

  void llama(TableReader row) {
    long atOnce = (long) count(row, "gpus") * count(row, "micro_batch");
    int batch = count(row, "global_batch");
    if (batch % atOnce != 0) {
      throw row.expected("global_batch", "a multiple of gpus x micro_batch");
    }
    String model = LLAMA + ", micro-batches = " + batch / atOnce;
    step(new Block("B200, Llama 3 70B steps", "GPUs", B200), "Llama 3 70B", row, model);
    step(
        new Block("B200, Llama 3 70B steps without prefetch", "GPUs", B200),
        "Llama 3 70B",
        row,
        model + ", parallel.prefetch = false");
  }

  private static String gpt(TableReader row, int vocabulary) {
    return "transformer { layers = %s, hidden = %s, heads = %s, ffn = %s, gated = false, vocabulary = %s }, sequence = %s, micro-batches = %s, recompute = %s"
        .formatted(
            count(row, "layers"),
            count(row, "hidden"),
            count(row, "heads"),
            4 * count(row, "hidden"),
            vocabulary,
            count(row, "sequence"),
            count(row, "micro_batches"),
            word(row, "recompute", "none", "selective", "full"));
  }

  private void step(Block block, String name, TableReader row, String model) {
    int gpus = count(row, "gpus");
    if (gpus % GPUS != 0) {
      throw row.expected("gpus", "a multiple of " + GPUS);
    }
    String settings =
        "vars { model = training, hosts = %s }, workload.custom-models.training { %s, micro-batch = %s }"
            .formatted(gpus / GPUS, model, count(row, "micro_batch"));
    blocks.add(
        block, new Case(name, String.valueOf(gpus), settings, 1e9 * positive(row, "step_s")));
  }
}
