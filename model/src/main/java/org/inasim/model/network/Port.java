package org.inasim.model.network;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/** A job's place on the network. The defaults are those of a job that has a network to itself. */
public interface Port {
  /** The job's times when it is alone. */
  StepTiming timing();

  /**
   * Carries the job's all-reduces if other jobs can slow them. If it is null, each takes just the
   * time that {@link #timing} predicts.
   */
  default @Nullable Transfer transfer() {
    return null;
  }

  /** Names the blocks in which other jobs can now slow it. Jobs with none in common don't meet. */
  default IntList sharedBlocks() {
    return IntList.of();
  }

  /** That of its job. */
  default Isolation isolation() {
    return Isolation.COMPLETE;
  }

  /** Takes it off the network, as its job leaves. */
  default void close() {}

  /**
   * Sorts some of the job's trees by how much others now ask of them. Equal ones keep their order.
   */
  default List<Tree> leastLoadedFirst(List<Tree> trees) {
    return trees;
  }

  /** Starts to measure the job's load on links from some time on, if the network has loads. */
  default @Nullable LinkMeter meter(long from) {
    return null;
  }

  /** By how much rounding alone can make an all-reduce's two durations differ. */
  default long roundingNanos() {
    return 0;
  }

  /**
   * The share of its data that the switches summed, in the last all-reduce on a tree at a place.
   */
  default double aggregatedShare(int index, Tree tree) {
    return 1;
  }
}
