package org.inasim.experiments.importers.topology;

import com.typesafe.config.ConfigUtil;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.TextDecoder;
import org.inasim.experiments.input.Unpacked;
import org.inasim.experiments.input.Wording;
import org.inasim.experiments.output.Numbers;
import org.jspecify.annotations.Nullable;

/** The {@code cluster} settings for a topology file. */
public final class TopologyImport {
  private static final int LARGEST = 64 << 20;
  private static final int MOST_NOTES = 20;

  private final List<Path> files = new ArrayList<>();
  private final Map<String, String> summary = new LinkedHashMap<>();
  private final FatTreeFit fit;

  /**
   * {@code columns} names a table's from the hosts up, if any, and {@code name} one of a YAML file.
   */
  public TopologyImport(Path file, List<String> columns, @Nullable String name) throws IOException {
    files.add(file);
    String text = text(file);
    Switches switches;
    if (name != null || (columns.isEmpty() && SlurmYaml.recognizes(text))) {
      switches = SlurmYaml.read(file, text, name, summary);
    } else if (columns.isEmpty() && SlurmTopology.recognizes(text)) {
      switches = new SlurmTopology(files, summary).read(file, text);
    } else {
      switches = new HostTable(columns).read(text, file.toString(), summary);
    }
    try {
      fit = new FatTreeFit(switches);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(file + ": " + e.getMessage() + ".", e);
    }
    summary.put(
        "Found",
        Numbers.count(fit.names.size(), "host")
            + " in "
            + Numbers.count(fit.blocks.get(0), "rack")
            + (fit.blocks.size() > 2 ? " and " + Numbers.count(fit.blocks.get(1), "pod") : ""));
    summary.put(
        "Fat tree",
        "down-links %s, up-links %s, with %s"
            .formatted(
                fit.downLinks,
                fit.upLinks,
                Numbers.count(fit.fatTree.hosts() - fit.names.size(), "absent host")));
  }

  static String text(Path file) {
    return Unpacked.read(
        file,
        content -> {
          byte[] bytes = content.readNBytes(LARGEST + 1);
          if (bytes.length > LARGEST) {
            throw new BadInputException(
                file + " holds more than 64 MiB, which is the limit for a topology.");
          }
          return TextDecoder.read(new ByteArrayInputStream(bytes));
        });
  }

  /** The file, and those that it includes. */
  public List<Path> files() {
    return List.copyOf(files);
  }

  /** What was found, by label. */
  public Map<String, String> summary() {
    return new LinkedHashMap<>(summary);
  }

  public List<String> warnings() {
    List<String> notes = new ArrayList<>();
    Wording.firstFew(fit.differences, MOST_NOTES).forEach(note -> notes.add(note + "."));
    if (fit.upLinks.size() > 1 && Collections.max(fit.upLinks) == 1) {
      notes.add(
          "every switch has one parent, and jobs contend for it. If your network has parallel switches that the file does not show, set cluster.up-links.");
    }
    return notes;
  }

  public void write(Path out) throws IOException {
    List<String> absent = new ArrayList<>();
    int next = 0;
    for (int host :
        Stream.concat(fit.names.keySet().stream(), Stream.of(fit.fatTree.hosts())).toList()) {
      if (host > next) {
        absent.add(host == next + 1 ? "" + next : "\"" + next + "-" + (host - 1) + "\"");
      }
      next = host + 1;
    }
    Map<Integer, String> racks =
        fit.names.entrySet().stream()
            .collect(
                Collectors.groupingBy(
                    host -> host.getKey() / fit.downLinks.get(0),
                    TreeMap::new,
                    Collectors.mapping(
                        host -> ConfigUtil.quoteString(host.getValue()),
                        Collectors.joining(", "))));
    Files.writeString(
        out,
        String.join(
            "\n",
            "# Include this in a scenario, and set the links' rate there.",
            "cluster {",
            "  down-links = " + fit.downLinks,
            "  # As many parallel switches as the topology showed, which may be fewer than there are.",
            "  up-links = " + fit.upLinks,
            "  absent-hosts = " + absent,
            "  # A line for each rack.",
            "  host-names = [",
            "    " + String.join("\n    ", racks.values()),
            "  ]",
            "}\n"));
  }
}
