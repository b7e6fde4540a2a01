package org.inasim.model.network.shared;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.inasim.model.network.LinkLoads;
import org.jspecify.annotations.Nullable;

/** The flows of one round of a collective, which advance together, as their load on each link. */
final class FlowPhase {
  /** Another phase that a {@link Blend} runs for some share of its time. */
  record Part(FlowPhase phase, double timeShare) {}

  /** Those of its links that transfers join, with its use of each. */
  @SuppressWarnings("ArrayRecordComponent") // These records are never compared.
  record Tracked(long version, Link[] links, double[] uses) {}

  /** A blend has parts, and no load of its own. */
  final List<Part> parts;

  final LinkShares load;
  private final double bottleneckShare;
  private final double bottleneckRate;

  /** The size of the largest flow, as a multiple of the collective's. */
  final double flowShare;

  /** That flow's rate at full speed, which is the speed of a collective that is alone. */
  final double flowRate;

  /** The links that others may cross too, and the share of each that full speed takes. */
  final Link[] links;

  final double[] use;

  /**
   * The work done in this phase so far, in nanoseconds at full speed, for {@link PhaseMeter}: in
   * whole runs of it, which add up alike however they are batched, and in parts of one.
   */
  long wholeNanos;

  double partNanos;

  private @Nullable Tracked tracked;

  /** Takes how many times as long it lasts as its links alone would make it. */
  FlowPhase(LinkShares load, double stretch, Predicate<Link> isShared) {
    this.parts = List.of();
    this.load = load;
    this.flowShare = load.flowShare;
    Link bottleneck = load.bottleneck();
    bottleneckShare = requireNonNull(load.shares.get(bottleneck)) * stretch;
    bottleneckRate = bottleneck.rate;
    flowRate = flowShare / (bottleneckShare / bottleneckRate);
    links = load.shares.keySet().stream().filter(isShared).toArray(Link[]::new);
    use = Arrays.stream(links).mapToDouble(this::useOf).toArray();
  }

  FlowPhase(List<Part> parts, Link[] links, double[] use, double flowShare, double secondsPerByte) {
    this.parts = parts;
    this.load = new LinkShares();
    this.links = links;
    this.use = use;
    this.flowShare = flowShare;
    bottleneckShare = secondsPerByte;
    bottleneckRate = 1;
    flowRate = flowShare / secondsPerByte;
  }

  Tracked tracked(JobLinks job) {
    long version = job.version;
    if (tracked == null || tracked.version != version) {
      Link[] some = new Link[links.length];
      double[] uses = new double[links.length];
      int count = 0;
      for (int i = 0; i < links.length; i++) {
        if (job.isolation.joins(links[i].group)) {
          some[count] = links[i];
          uses[count++] = use[i];
        }
      }
      tracked = new Tracked(version, Arrays.copyOf(some, count), Arrays.copyOf(uses, count));
    }
    return tracked;
  }

  /** What a byte of the collective takes at full speed. */
  double secondsPerByte() {
    return bottleneckShare / bottleneckRate;
  }

  private double useOf(Link link) {
    return load.secondsPerByte(link) / secondsPerByte();
  }

  /** How long it takes at full speed. */
  long nanos(long bytes) {
    return Math.round(bytes * bottleneckShare * 1e9 / bottleneckRate);
  }

  void addTo(LinkLoads loads, double efficiency) {
    addTo(loads, efficiency, (double) wholeNanos + partNanos);
  }

  private void addTo(LinkLoads loads, double efficiency, double carried) {
    parts.forEach(part -> part.phase.addTo(loads, efficiency, carried * part.timeShare));
    for (Link link : load.shares.keySet()) {
      for (int i = 0; !link.isAdder() && carried > 0 && i < link.width; i++) {
        loads.add(link.level, link.number + 2 * i, carried * useOf(link) * efficiency);
      }
    }
  }
}
