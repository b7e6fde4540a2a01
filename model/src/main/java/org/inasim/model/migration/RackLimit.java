package org.inasim.model.migration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.inasim.api.MigrationPolicy;
import org.inasim.api.MigrationRound;
import org.inasim.api.Topology;
import org.jspecify.annotations.Nullable;

/**
 * After MonkeyTree (Zabreyko, Wang and Ghobadi, 2026): keeps the jobs that cross each rack's
 * uplinks to a limit. It takes the racks above the limit in turn, and looks for the smallest move
 * that brings the cluster nearer to it and should save more JCT than it costs.
 */
public final class RackLimit implements MigrationPolicy {
  /** A limit of one job for each uplink. */
  public static final int UPLINKS = -1;

  /** How many moves are evaluated for a rack. */
  private static final int TRIES = 8;

  /** How many racks that a job is not in yet are tried as its destination. */
  private static final int NEW_RACKS = 4;

  /**
   * A possible move, with how much it lowers the racks' total excess, and how many hosts it
   * changes.
   */
  private record MoveOption(Map<JobPlacement, int[]> moves, int excessRemoved, long movedHosts) {}

  private final int setLimit;

  public RackLimit(int limit) {
    this.setLimit = limit;
  }

  /** The limit that {@link #UPLINKS} stands for, in a cluster whose racks have uplinks. */
  public static int autoLimit(Topology topology) {
    return ClusterForecast.uplinkCapacity(topology, 1);
  }

  @Override
  public void migrate(MigrationRound round) {
    if (round.topology().height() > 1) {
      Search search = new Search(round);
      for (int rack = 0; rack < round.topology().blocks(1); rack++) {
        search.relieve(rack);
      }
    }
  }

  private final class Search {
    private final MigrationRound round;
    private final Topology topology;
    private final ClusterForecast forecast;
    private final int limit;
    private final Map<JobPlacement, Boolean> movable = new HashMap<>();

    Search(MigrationRound round) {
      this.round = round;
      this.topology = round.topology();
      this.forecast = new ClusterForecast(round);
      this.limit = setLimit == UPLINKS ? autoLimit(topology) : setLimit;
    }

    void relieve(int rack) {
      while (crossing(rack) > limit) {
        Optional<Proposal> first =
            List.copyOf(forecast.crossing(1, rack)).stream()
                .filter(this::isMovable)
                .flatMap(placement -> movesOf(placement, rack))
                .map(this::asOption)
                .filter(option -> option.excessRemoved > 0)
                .sorted(
                    Comparator.<MoveOption>comparingInt(option -> -option.excessRemoved)
                        .thenComparingInt(option -> option.moves.size())
                        .thenComparingLong(MoveOption::movedHosts))
                .limit(TRIES)
                .map(option -> new Proposal(round, forecast, option.moves))
                .filter(proposal -> proposal.timeSaved() > 0)
                .findFirst();
        if (first.isEmpty()) {
          return;
        }
        first.get().order();
      }
    }

    private int crossing(int rack) {
      return forecast.crossing(1, rack).size();
    }

    private boolean isMovable(@Nullable JobPlacement placement) {
      return placement != null
          && movable.computeIfAbsent(placement, key -> Proposal.canRepay(round, forecast, key));
    }

    /**
     * The job leaves the rack, brings hosts from another into it, or gathers wherever there is
     * room.
     */
    private Stream<Map<JobPlacement, int[]>> movesOf(JobPlacement placement, int rack) {
      List<Map<JobPlacement, int[]>> moves = new ArrayList<>();
      int[] own = placement.blocks(1);
      for (int other : own) {
        if (other != rack) {
          addShifts(placement, rack, other, moves);
          addShifts(placement, other, rack, moves);
        }
      }
      int size = topology.blockSize(1);
      int there = hostsIn(placement, rack).length;
      IntStream.range(0, topology.blocks(1))
          .filter(
              other ->
                  round.free(1, other) >= there
                      && !Racks.contains(own, other)
                      && crossing(other) < limit)
          .boxed()
          .sorted(Comparator.comparingInt(other -> topology.commonLevel(rack * size, other * size)))
          .limit(NEW_RACKS)
          .forEach(other -> addShifts(placement, rack, other, moves));
      Racks.gather(topology, placement.hosts.length, Racks.ownOrFree(round, placement))
          .ifPresent(hosts -> moves.add(Map.of(placement, hosts)));
      return moves.stream();
    }

    /**
     * Moves all of a job's hosts in one rack to free ones in another, or else in a swap with a job
     * there.
     */
    private void addShifts(
        JobPlacement placement, int from, int to, List<Map<JobPlacement, int[]>> moves) {
      int[] leaving = hostsIn(placement, from);
      int[] free = Racks.hostsOf(topology, 1, to).filter(host -> round.free(0, host) > 0).toArray();
      if (free.length >= leaving.length) {
        moves.add(
            Map.of(placement, exchange(placement, leaving, Arrays.copyOf(free, leaving.length))));
        return;
      }
      for (JobPlacement partner :
          Racks.hostsOf(topology, 1, to)
              .mapToObj(forecast::on)
              .distinct()
              .filter(this::isMovable)
              .toList()) {
        int[] theirs = hostsIn(partner, to);
        if (partner != placement && theirs.length + free.length >= leaving.length) {
          // A partner that fits leaves the rack altogether.
          int[] given =
              theirs.length <= leaving.length
                  ? theirs
                  : Arrays.copyOf(theirs, leaving.length - free.length);
          int[] arriving =
              IntStream.concat(Arrays.stream(given), Arrays.stream(free))
                  .limit(leaving.length)
                  .toArray();
          Map<JobPlacement, int[]> swap = new LinkedHashMap<>();
          swap.put(placement, exchange(placement, leaving, arriving));
          swap.put(partner, exchange(partner, given, Arrays.copyOf(leaving, given.length)));
          moves.add(swap);
        }
      }
    }

    private int[] hostsIn(JobPlacement placement, int rack) {
      return Arrays.stream(placement.hosts)
          .filter(host -> host / topology.blockSize(1) == rack)
          .toArray();
    }

    private MoveOption asOption(Map<JobPlacement, int[]> moves) {
      Map<Integer, Integer> change = new HashMap<>();
      long movedHosts = 0;
      for (Map.Entry<JobPlacement, int[]> move : moves.entrySet()) {
        int[] old = move.getKey().hosts;
        count(old, -1, change);
        count(move.getValue(), 1, change);
        movedHosts +=
            Arrays.stream(move.getValue()).filter(host -> !Racks.contains(old, host)).count();
      }
      int excessRemoved = 0;
      for (Map.Entry<Integer, Integer> rack : change.entrySet()) {
        int excess = rack.getValue() == 0 ? 0 : crossing(rack.getKey()) - limit;
        excessRemoved += Math.max(0, excess) - Math.max(0, excess + rack.getValue());
      }
      return new MoveOption(moves, excessRemoved, movedHosts);
    }

    private void count(int[] hosts, int by, Map<Integer, Integer> crossings) {
      int[] racks = Racks.blocks(topology, 1, hosts);
      for (int i = 0; racks.length > 1 && i < racks.length; i++) {
        crossings.merge(racks[i], by, Integer::sum);
      }
    }
  }

  private static int[] exchange(JobPlacement placement, int[] leaving, int[] arriving) {
    return IntStream.concat(
            Arrays.stream(placement.hosts).filter(host -> !Racks.contains(leaving, host)),
            Arrays.stream(arriving))
        .sorted()
        .toArray();
  }
}
