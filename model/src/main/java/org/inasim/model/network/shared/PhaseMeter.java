package org.inasim.model.network.shared;

import java.util.LinkedHashSet;
import java.util.Set;
import org.inasim.model.network.LinkLoads;
import org.inasim.model.network.LinkMeter;
import org.inasim.model.network.StepTiming;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/**
 * For how long each of a communicator's phases has run, in nanoseconds at full speed. A transfer's
 * speed varies, so it reports its own phases.
 */
final class PhaseMeter implements LinkMeter {
  private final SharedPort port;
  private final StepTiming timing;
  final long from;

  /** The phases that have run, in a fixed order. */
  private final Set<FlowPhase> used = new LinkedHashSet<>();

  PhaseMeter(SharedPort port, long from) {
    this.port = port;
    this.timing = port.timing();
    this.from = from;
  }

  /** Notes runs of a phase from its start to its end. */
  void ranWholly(FlowPhase phase, long nanos) {
    used.add(phase);
    phase.wholeNanos += nanos;
  }

  /** A blend may last for just this once, so its parts are noted in its place. */
  void ranPartly(FlowPhase phase, double nanos) {
    if (phase.parts.isEmpty()) {
      used.add(phase);
      phase.partNanos += nanos;
    } else {
      phase.parts.forEach(part -> ranPartly(part.phase(), nanos * part.timeShare()));
    }
  }

  @Override
  public void carried(int index, @Nullable Tree tree, long times) {
    for (FlowPhase phase : port.route(index, tree).phases) {
      ranWholly(phase, times * phase.nanos(timing.payload(index).bytes()));
    }
  }

  @Override
  public void carriedPart(int index, @Nullable Tree tree, long partFrom, long partTo) {
    if (partFrom == 0 && partTo >= timing.duration(index, tree != null)) {
      carried(index, tree, 1);
      return;
    }
    Route route = port.route(index, tree);
    long bytes = timing.payload(index).bytes();
    long start = route.before(bytes);
    for (FlowPhase phase : route.phases) {
      long end = start + phase.nanos(bytes);
      ranPartly(phase, (double) Math.max(0, Math.min(end, partTo) - Math.max(start, partFrom)));
      start = end;
    }
  }

  @Override
  public boolean followsTransfer() {
    return port.transfer() != null;
  }

  @Override
  public void addTo(LinkLoads loads, long now) {
    SharedTransfer transfer = port.transfer();
    if (transfer != null) {
      transfer.reportPart(now);
    }
    for (FlowPhase phase : used) {
      phase.addTo(loads, port.paths.network.ceilings().links());
      // Two communicators of the same groups have their phases in common.
      phase.wholeNanos = 0;
      phase.partNanos = 0;
    }
  }
}
