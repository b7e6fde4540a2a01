package org.inasim.experiments.papers.check;

import static org.inasim.experiments.papers.check.MeasuredBlocks.B200;
import static org.inasim.experiments.papers.check.MeasuredBlocks.GPUS;
import static org.inasim.experiments.papers.check.MeasuredCells.count;
import static org.inasim.experiments.papers.check.MeasuredCells.positive;
import static org.inasim.experiments.papers.check.MeasuredCells.word;

import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.inasim.experiments.importers.nccl.NcclImport;
import org.inasim.experiments.input.TableReader;
import org.inasim.experiments.output.Numbers;
import org.inasim.experiments.papers.check.MeasuredBlocks.Block;
import org.inasim.experiments.papers.check.MeasuredBlocks.Case;
import org.inasim.experiments.report.Digits;
import org.inasim.model.workload.CollectiveKind;

/** Turns measured collectives into cases to simulate. */
final class MeasuredCollectives {
  private static final long MIB = 1L << 20;

  private static final long GIB = 1L << 30;

  private final MeasuredBlocks blocks;

  MeasuredCollectives(MeasuredBlocks blocks) {
    this.blocks = blocks;
  }

  void byHosts(TableReader row) {
    CollectiveKind kind = kind(row);
    long bytes = row.count("bytes", 1, 1024 * GIB);
    int hosts = count(row, "hosts");
    String aggregation = word(row, "aggregation", "none", "sharp", "enabled", "nvls");
    double nanos = kind.sentByRank(GPUS * hosts) * bytes / positive(row, "busbw_gbps");
    boolean none = aggregation.equals("none");
    String name =
        kind.key() + " of " + size(bytes) + (none ? "" : hosts == 1 ? ", NVLS on" : ", SHARP on");
    String settings = collective(kind, bytes, hosts, !none);
    if (hosts == 1) {
      blocks.add(
          new Block("B200, one host", "", B200),
          new Case(name, "", settings + (none ? ", network.host.reduction = gpus" : ""), nanos));
    } else {
      String sizes = bytes < 4 * GIB ? "below 4 GiB" : "from 4 GiB";
      blocks.add(
          new Block("B200, several hosts, " + sizes, "hosts", B200),
          new Case(name, String.valueOf(hosts), settings, nanos));
    }
  }

  void bySize(TableReader row) {
    long bytes = row.count("bytes", 1, 1024 * GIB);
    int hosts = count(row, "hosts");
    blocks.add(
        new Block(
            "B200, " + hosts + " hosts, " + (bytes < 16 * MIB ? "below" : "from") + " 16 MiB",
            "size",
            B200),
        new Case(
            kind(row).key(),
            size(bytes),
            collective(kind(row), bytes, hosts, false),
            1e3 * positive(row, "time_us")));
  }

  /** Those of logs of nccl-tests, on the cluster that is fitted to them. */
  void logs(List<Path> logs, String gpu) {
    NcclImport fit = new NcclImport(NcclImport.Request.of(logs));
    Block block = new Block(gpu + " logs, imported", "size", fit.text());
    for (NcclImport.Measurement one : fit.measurements()) {
      String name =
          one.kind().key()
              + ", "
              + one.hosts()
              + " x "
              + Numbers.count(one.gpusPerHost(), "GPU")
              + (one.sharp() ? ", SHARP on" : "");
      String settings =
          collective(one.kind(), one.bytes(), one.hosts(), one.sharp())
              + ", network.host.gpus = "
              + one.gpusPerHost();
      blocks.add(block, new Case(name, size(one.bytes()), settings, one.nanos()));
    }
  }

  private static String collective(CollectiveKind kind, long bytes, int hosts, boolean sharp) {
    return "vars { kind = "
        + kind.key()
        + ", size = "
        + bytes
        + " B, hosts = "
        + hosts
        + " }"
        + (sharp ? "" : ", trees.policy = none");
  }

  /** Rounded, since nccl-tests trims a size until the ranks divide it. */
  private static String size(long bytes) {
    return Digits.shortest(
            Digits.decimal((double) bytes / (bytes < 1000 * MIB ? MIB : GIB))
                .round(new MathContext(4)))
        + (bytes < 1000 * MIB ? " MiB" : " GiB");
  }

  private static CollectiveKind kind(TableReader row) {
    return CollectiveKind.valueOf(
        word(row, "collective", "all_reduce", "all_gather", "reduce_scatter", "all_to_all")
            .toUpperCase(Locale.ROOT));
  }
}
