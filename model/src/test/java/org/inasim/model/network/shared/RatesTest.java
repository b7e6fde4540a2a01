package org.inasim.model.network.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.inasim.model.Scenarios;
import org.inasim.model.network.Connection;
import org.inasim.model.network.Fabric;
import org.inasim.model.network.HostGroups;
import org.inasim.model.network.Payload;
import org.inasim.model.network.StepTiming;
import org.inasim.model.network.Transfer;
import org.inasim.model.time.Nanos;
import org.inasim.model.topology.Cluster;
import org.inasim.model.topology.FatTree;
import org.inasim.model.topology.Roots;
import org.inasim.model.topology.Slots;
import org.inasim.model.topology.Tree;
import org.inasim.model.workload.Profile;
import org.junit.jupiter.api.Test;

/** Watches the speeds of random all-reduces on random clusters, between any two events. */
class RatesTest {
  private static final int CASES = 300;

  /** One all-reduce for each job, on scattered hosts. */
  private static final class Traffic {
    final List<SharedTransfer> transfers = new ArrayList<>();
    long now;
    final Map<SharedTransfer, Long> bytes = new HashMap<>();
    final Map<SharedTransfer, List<FlowPhase>> phases = new HashMap<>();

    Traffic(SharedNetwork network, SplittableRandom random) {
      List<Integer> down =
          List.of(2 + random.nextInt(3), 2 + random.nextInt(3), 2 + random.nextInt(2));
      FatTree fatTree =
          new FatTree(
              down, List.of(1 + random.nextInt(2), 1 + random.nextInt(3), 1 + random.nextInt(2)));
      Cluster cluster =
          new Cluster(fatTree, new Slots(Slots.UNLIMITED, Slots.UNLIMITED)).withRails();
      Fabric fabric = network.open(cluster, 1, false);
      List<Integer> free = new ArrayList<>(IntStream.range(0, fatTree.hosts()).boxed().toList());
      while (free.size() >= 7) {
        int[] hosts =
            IntStream.generate(() -> free.remove(random.nextInt(free.size())))
                .limit(2 + random.nextInt(6))
                .sorted()
                .toArray();
        long size = 100_000L * (1 + random.nextInt(9));
        Profile profile = Scenarios.profile("one", 1 + random.nextInt(3_000_000), 0, size);
        Connection way =
            fabric.attach(0, hosts, false).connect(HostGroups.all(hosts.length, hosts.length, 1));
        SharedPort port =
            (SharedPort) way.open(transfers.size(), new StepTiming(profile, hosts.length, way));
        SharedTransfer transfer =
            Objects.requireNonNullElseGet(
                port.transfer(), () -> new SharedTransfer(transfers.size(), port, 0));
        Roots roots = new Roots(cluster, hosts);
        Tree tree =
            random.nextBoolean() || !way.wantsAggregation(Payload.allReduce(size))
                ? null
                : roots.tree(random.nextInt(roots.count()));
        transfer.start(100_000L * random.nextInt(5), 0, 0, tree, Nanos.NEVER);
        transfers.add(transfer);
        bytes.put(transfer, size);
        phases.put(transfer, port.route(0, tree).phases);
      }
    }

    /** Shows who is on the links for how long, until all have ended. */
    void play(BiConsumer<List<SharedTransfer>, Long> between) {
      List<SharedTransfer> left = new ArrayList<>(transfers);
      while (!left.isEmpty()) {
        SharedTransfer next = Collections.min(left, Comparator.comparingLong(SharedTransfer::due));
        if (next.due() > now) {
          between.accept(
              left.stream().filter(SharedTransfer::isOnLinks).toList(), next.due() - now);
        }
        now = next.due();
        Map<Integer, Long> told = new HashMap<>();
        left.forEach(transfer -> told.put(transfer.job, transfer.due()));
        if (next.advance(told::remove) == Transfer.State.ENDED) {
          left.remove(next);
        }
        told.remove(next.job);
        told.forEach((job, due) -> assertThat(transfers.get(job).due()).isEqualTo(due));
      }
    }
  }

  private static double flowRate(SharedTransfer transfer) {
    return transfer.speed() * transfer.phase().flowRate;
  }

  /** One of the parallel links of a bundle, or any other link. */
  private record Wire(int level, int number, double rate) {}

  private static Map<Wire, Double> shares(SharedTransfer transfer) {
    FlowPhase whole = transfer.phase();
    Map<Wire, Double> shares = new HashMap<>();
    for (FlowPhase.Part part :
        whole.parts.isEmpty() ? List.of(new FlowPhase.Part(whole, 1)) : whole.parts) {
      double ofData = part.timeShare() * whole.secondsPerByte() / part.phase().secondsPerByte();
      part.phase()
          .load
          .shares
          .forEach(
              (link, share) -> {
                for (int i = 0; i < link.width; i++) {
                  shares.merge(
                      new Wire(link.level, link.number + 2 * i, link.rate),
                      ofData * share,
                      Double::sum);
                }
              });
    }
    shares.values().removeIf(share -> share == 0);
    return shares;
  }

  /** The bytes a second on every link, also those that no other job crosses. */
  private static Map<Wire, Double> usage(
      List<SharedTransfer> transfers, ToDoubleFunction<SharedTransfer> rate) {
    Map<Wire, Double> used = new HashMap<>();
    for (SharedTransfer transfer : transfers) {
      double perShare = rate.applyAsDouble(transfer) / transfer.phase().flowShare;
      shares(transfer).forEach((link, share) -> used.merge(link, perShare * share, Double::sum));
    }
    return used;
  }

  @Test
  void noLinkExceedsItsRateAndAllBytesArrive() {
    int[] slowed = {0};
    for (int seed = 0; seed < CASES; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Traffic traffic = new Traffic(Fabrics.draw(random).build(), random);
      Map<FlowPhase, Double> sent = new HashMap<>();

      traffic.play(
          (transfers, nanos) -> {
            usage(transfers, RatesTest::flowRate)
                .forEach((link, used) -> assertThat(used).isLessThan(link.rate * (1 + 1e-9)));
            for (SharedTransfer transfer : transfers) {
              // A blend stands for the one phase that was planned.
              FlowPhase phase = transfer.phase();
              FlowPhase planned =
                  phase.parts.isEmpty() ? phase : traffic.phases.get(transfer).get(0);
              sent.merge(
                  planned,
                  flowRate(transfer) * nanos / 1e9 * planned.flowShare / phase.flowShare,
                  Double::sum);
            }
            slowed[0] += transfers.stream().anyMatch(transfer -> transfer.speed() < 1) ? 1 : 0;
          });

      for (SharedTransfer transfer : traffic.transfers) {
        for (FlowPhase phase : traffic.phases.get(transfer)) {
          assertThat(sent.get(phase))
              .as("seed %d", seed)
              .isCloseTo(traffic.bytes.get(transfer) * phase.flowShare, within(2.0));
        }
      }
    }
    assertThat(slowed[0]).isGreaterThan(5 * CASES);
  }

  @Test
  void fairEqualsPlainWaterFilling() {
    for (int seed = 0; seed < CASES; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      new Traffic(Fabrics.draw(random).sharing(new FairSharing()).build(), random)
          .play(
              (transfers, nanos) ->
                  waterFilling(transfers, transfer -> 1)
                      .forEach(
                          (transfer, rate) ->
                              assertThat(flowRate(transfer))
                                  .isCloseTo(rate, withinPercentage(1e-6))));
    }
  }

  @Test
  void progressEqualsPlainWaterFillingByTheWeightsOfTheMoment() {
    ProgressSharing sharing = new ProgressSharing(4, 8);
    for (int seed = 0; seed < CASES; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Traffic traffic = new Traffic(Fabrics.draw(random).sharing(sharing).build(), random);
      traffic.play(
          (transfers, nanos) -> {
            // In the middle of the span, so that rounding at its ends does not matter.
            if (nanos > 3) {
              waterFilling(transfers, transfer -> sharing.weight(transfer, traffic.now + nanos / 2))
                  .forEach(
                      (transfer, rate) ->
                          assertThat(flowRate(transfer)).isCloseTo(rate, withinPercentage(1e-6)));
            }
          });
    }
  }

  /**
   * Raises all flows by their weights until a link is full, stops those on it, and goes on with the
   * rest.
   */
  private static Map<SharedTransfer, Double> waterFilling(
      List<SharedTransfer> transfers, ToDoubleFunction<SharedTransfer> weight) {
    Map<SharedTransfer, Double> rates = new HashMap<>();
    transfers.forEach(transfer -> rates.put(transfer, 0.0));
    List<SharedTransfer> rising = new ArrayList<>(transfers);
    while (!rising.isEmpty()) {
      Map<Wire, Double> used = usage(transfers, rates::get);
      Map<Wire, Double> wanted = usage(rising, weight);
      ToDoubleFunction<Wire> room = link -> (link.rate - used.get(link)) / wanted.get(link);
      Wire full = Collections.min(wanted.keySet(), Comparator.comparingDouble(room));
      // Some reach the pace of their hosts first.
      ToDoubleFunction<SharedTransfer> left =
          transfer ->
              (transfer.phase().flowRate - rates.get(transfer)) / weight.applyAsDouble(transfer);
      SharedTransfer paced = Collections.min(rising, Comparator.comparingDouble(left));
      boolean linkFirst = room.applyAsDouble(full) <= left.applyAsDouble(paced);
      double rise = linkFirst ? room.applyAsDouble(full) : left.applyAsDouble(paced);
      rising.forEach(
          transfer -> rates.merge(transfer, rise * weight.applyAsDouble(transfer), Double::sum));
      rising.removeIf(
          transfer -> linkFirst ? shares(transfer).containsKey(full) : transfer.equals(paced));
    }
    return rates;
  }
}
