package org.inasim.model.migration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.inasim.api.MigrationPolicy;
import org.inasim.api.MigrationRound;
import org.inasim.api.PlacedJob;
import org.inasim.api.Topology;
import org.inasim.model.migration.Racks.AvailableHosts;
import org.jspecify.annotations.Nullable;

/**
 * After Titan: gathers a scattered job into a compact block, and moves smaller jobs out of its way,
 * to free hosts or to those that it leaves. The largest jobs go first. Of a few such moves it makes
 * the one that should save most JCT, if any saves more than it costs.
 */
public final class Defragment implements MigrationPolicy {
  /** How many destinations are evaluated for a job: so many with evictions, and so many without. */
  private static final int TRIES = 3;

  private static final Comparator<JobPlacement> LARGEST_FIRST =
      Comparator.comparingInt(placement -> -placement.hosts.length);

  /** A job's searches among its own and the free hosts, and among those of smaller jobs too. */
  private record Searches(TargetSearch withoutEviction, TargetSearch withEviction) {}

  private @Nullable Occupancy occupancy;

  /** Those of the jobs that the last round tried to gather. */
  private Map<PlacedJob, Searches> searches = Map.of();

  @Override
  public void migrate(MigrationRound round) {
    Topology topology = round.topology();
    ClusterForecast forecast = new ClusterForecast(round);
    List<JobPlacement> movable =
        forecast.placements().stream()
            .filter(placement -> Proposal.canRepay(round, forecast, placement))
            .toList();
    Occupancy hosts = occupancy == null ? new Occupancy(topology) : occupancy;
    occupancy = hosts;
    hosts.update(round, movable);
    Map<PlacedJob, Searches> former = searches;
    searches = new HashMap<>();
    for (JobPlacement placement :
        movable.stream()
            .filter(each -> isScattered(topology, each))
            .sorted(LARGEST_FIRST)
            .toList()) {
      if (round.mayMove(placement.job)) {
        Searches its = former.get(placement.job);
        if (its == null) {
          its =
              new Searches(
                  new TargetSearch(topology, hosts, placement.hosts, false),
                  new TargetSearch(topology, hosts, placement.hosts, true));
        }
        searches.put(placement.job, its);
        if (gather(round, forecast, placement, its)) {
          hosts.update(round, movable.stream().filter(each -> round.mayMove(each.job)).toList());
        }
      }
    }
  }

  /** Orders a job's best move, and returns whether any pays. */
  private static boolean gather(
      MigrationRound round, ClusterForecast forecast, JobPlacement placement, Searches searches) {
    List<int[]> targets = new ArrayList<>(searches.withoutEviction.best(TRIES));
    targets.addAll(searches.withEviction.best(TRIES));
    return Proposal.orderBest(
        targets.stream()
            .map(
                target ->
                    withEvictions(round, forecast, placement, target, searches.withoutEviction))
            .flatMap(moves -> Proposal.unlessUseless(round, forecast, moves).stream()),
        Proposal::timeSaved);
  }

  static boolean isScattered(Topology topology, JobPlacement placement) {
    int count = placement.hosts.length;
    return placement.height() > 1
        && (topology.blockSize(placement.height() - 1) >= count
            || (placement.blocks(1).length - 1) * topology.blockSize(1) >= count);
  }

  /** The move of a job to some hosts, and of those that are there to wherever they fit best. */
  private static Map<JobPlacement, int[]> withEvictions(
      MigrationRound round,
      ClusterForecast forecast,
      JobPlacement placement,
      int[] target,
      TargetSearch ownOrFree) {
    List<JobPlacement> evicted =
        Arrays.stream(target)
            .mapToObj(forecast::on)
            .filter(other -> other != null && other != placement)
            .distinct()
            .sorted(LARGEST_FIRST)
            .toList();
    Map<JobPlacement, int[]> moves = new LinkedHashMap<>(Map.of(placement, target));
    if (evicted.isEmpty()) {
      return moves;
    }
    BitSet vacated = new BitSet();
    Arrays.stream(placement.hosts).forEach(vacated::set);
    evicted.forEach(other -> Arrays.stream(other.hosts).forEach(vacated::set));
    BitSet taken = new BitSet();
    Arrays.stream(target).forEach(taken::set);
    Topology topology = round.topology();
    AvailableHosts[] racks = ownOrFree.racks();
    for (JobPlacement other : evicted) {
      IntUnaryOperator itsOwnOrFree = Racks.ownOrFree(round, other);
      IntUnaryOperator effort =
          host ->
              taken.get(host)
                  ? Racks.UNAVAILABLE
                  : Math.min(
                      itsOwnOrFree.applyAsInt(host),
                      vacated.get(host) ? Racks.FREE : Racks.UNAVAILABLE);
      // All other racks have just their free hosts, as for the job that is gathered.
      BitSet involved = (BitSet) vacated.clone();
      involved.or(taken);
      for (int rack : Racks.blocks(topology, 1, involved.stream().toArray())) {
        racks[rack] = new AvailableHosts(topology, rack, effort);
      }
      int[] hosts = Racks.gather(topology, racks, other.hosts.length).orElseThrow();
      Arrays.stream(hosts).forEach(taken::set);
      moves.put(other, hosts);
    }
    return moves;
  }
}
