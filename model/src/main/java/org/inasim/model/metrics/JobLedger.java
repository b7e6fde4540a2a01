package org.inasim.model.metrics;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.inasim.model.network.LinkLoads;
import org.inasim.model.network.Port;
import org.inasim.model.sharing.LoneStep;
import org.inasim.model.topology.Tree;
import org.jspecify.annotations.Nullable;

/** Adds up what happens to one job during a stay. */
public final class JobLedger {
  final AllReduceTally allReduces = new AllReduceTally();
  final Recoveries redone = new Recoveries();
  final Slack slack = new Slack();
  final Traffic traffic;

  /** The stay's place on the network. A ledger of no stay, or of several, has none. */
  private final @Nullable Port port;

  long aggregationNanos;

  /** The time that coordination occupies each of the job's hosts, and the job itself. */
  long hostBusyNanos;

  long jobBusyNanos;

  /** Switches times nanoseconds can overflow, so it is summed only when the tree's size changes. */
  private BigInteger earlierSwitchNanos = BigInteger.ZERO;

  private int switches;
  private long nanosOnThoseSwitches;

  /** For a job that sends no messages. */
  public JobLedger(@Nullable Port port) {
    this(port, new Traffic(List.of(), Map.of()));
  }

  public JobLedger(@Nullable Port port, Traffic traffic) {
    this.port = port;
    this.traffic = traffic;
  }

  /** All that some stays' ledgers hold, but for the loads on links. */
  static JobLedger sumOf(List<Stay> stays) {
    JobLedger sum = new JobLedger(null, stays.get(0).ledger().traffic.blank());
    for (Stay stay : stays) {
      JobLedger part = stay.ledger();
      sum.allReduces.addAll(part.allReduces);
      sum.redone.addAll(part.redone);
      sum.slack.addAll(part.slack);
      sum.traffic.addAll(part.traffic);
      sum.aggregationNanos += part.aggregationNanos;
      sum.hostBusyNanos += part.hostBusyNanos;
      sum.jobBusyNanos += part.jobBusyNanos;
      sum.earlierSwitchNanos = sum.earlierSwitchNanos.add(part.switchNanos());
    }
    return sum;
  }

  /** Books a finished all-reduce. */
  public void book(AllReduceRecord record) {
    allReduces.add(record.outcome(), record.groupSize(), record.start() - record.ready(), 1);
    Tree tree = record.tree();
    slack.add(record.slack(), 1);
    if (port != null) {
      port.carried(record.index(), tree, 1);
    }
    if (tree != null) {
      aggregated(record.end() - record.start(), tree);
    }
  }

  /** Books steps that were run in closed form. */
  public void steps(long count, LoneStep step, @Nullable Tree tree, int groupSize) {
    for (int index = 0; count > 0 && index < step.timing().allReduces(); index++) {
      passed(count, step, index, tree, groupSize);
    }
  }

  /** Books one all-reduce of each of so many such steps. */
  public void passed(long count, LoneStep step, int index, @Nullable Tree tree, int groupSize) {
    allReduces.add(step.outcome(index), groupSize, 0, count);
    slack.add(step.slack(index), count);
    if (port != null) {
      port.carried(index, step.aggregates(index) ? tree : null, count);
    }
    if (tree != null && step.aggregates(index)) {
      aggregated(count * step.timing().duration(index, true), tree);
    }
  }

  private void aggregated(long nanos, Tree tree) {
    aggregationNanos += nanos;
    if (tree.switches() != switches) {
      earlierSwitchNanos = switchNanos();
      switches = tree.switches();
      nanosOnThoseSwitches = 0;
    }
    nanosOnThoseSwitches += nanos;
  }

  /** Books an all-reduce that the hosts did again, and finished this long after a switch failed. */
  public void redone(long nanosSinceFailure) {
    redone.add(nanosSinceFailure);
  }

  public void hostBusy(long nanos) {
    hostBusyNanos += nanos;
  }

  public void jobBusy(long nanos) {
    jobBusyNanos += nanos;
  }

  void addTo(LinkLoads loads, double part) {
    if (port != null) {
      port.addTo(loads, part);
    }
  }

  BigInteger switchNanos() {
    return earlierSwitchNanos.add(Sum.product(nanosOnThoseSwitches, switches));
  }
}
