package org.inasim.experiments.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A process to time. */
sealed interface Work {
  /**
   * A command of inasim.
   *
   * @param heap the limit on Java's heap, such as {@code 512m}, or empty for the default
   * @param writes whether it takes a folder for its results
   */
  record Own(List<String> arguments, String heap, boolean writes) implements Work {
    static Own command(String... arguments) {
      return new Own(List.of(arguments), "", true);
    }

    Own with(String... more) {
      return new Own(Stream.concat(arguments.stream(), Stream.of(more)).toList(), heap, writes);
    }

    Own set(String... assignments) {
      return with(
          Stream.of(assignments).flatMap(one -> Stream.of("--set", one)).toArray(String[]::new));
    }

    Own threads(int count) {
      return with("--threads", Integer.toString(count));
    }

    Own inHeap(String limit) {
      return new Own(arguments, limit, writes);
    }
  }

  /**
   * An experiment of the authors' program, which runs in the folder above its binary's.
   *
   * @param once whether it takes too long to repeat
   */
  record Peer(Path binary, String experiment, boolean once) implements Work {}
}
