package org.inasim.model.metrics;

import static org.inasim.model.metrics.ResultKey.RECOVERY_MAX_NS;
import static org.inasim.model.metrics.ResultKey.RECOVERY_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.REDONE_ALL_REDUCES;

/** Counts what happens to one job during a stay, or to many. */
public final class JobLedger {
  final AllReduceTally allReduces = new AllReduceTally();
  final Recoveries redone = new Recoveries();
  final Slack slack = new Slack();

  /** The size of the all-reduces, and how much of that the switches summed. */
  final Total data = new Total();

  final Total aggregatedData = new Total();
  final Traffic traffic;
  long otherCollectives;

  JobLedger(Traffic traffic) {
    this.traffic = traffic;
  }

  void addAll(JobLedger other) {
    allReduces.addAll(other.allReduces);
    redone.addAll(other.redone);
    slack.addAll(other.slack);
    data.addAll(other.data);
    aggregatedData.addAll(other.aggregatedData);
    otherCollectives += other.otherCollectives;
    traffic.addAll(other.traffic);
  }

  void putInto(ResultValues values) {
    allReduces.putInto(values);
    values.put(ResultKey.OTHER_COLLECTIVES, otherCollectives);
    values.put(ResultKey.AGGREGATED_DATA_SHARE, Sum.ratio(aggregatedData.value(), data.value()));
    traffic.putInto(values);
    redone.putInto(values, REDONE_ALL_REDUCES, RECOVERY_MEAN_NS, RECOVERY_MAX_NS);
    slack.putInto(values);
  }
}
