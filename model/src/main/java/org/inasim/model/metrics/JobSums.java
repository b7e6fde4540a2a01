package org.inasim.model.metrics;

import static org.inasim.model.metrics.ResultKey.AGGREGATION_NS;
import static org.inasim.model.metrics.ResultKey.COMPLETED_STEPS;
import static org.inasim.model.metrics.ResultKey.CONSENSUS_ROUNDS;
import static org.inasim.model.metrics.ResultKey.CONSENSUS_ROUNDS_PER_SECOND;
import static org.inasim.model.metrics.ResultKey.CONTENTION_NS;
import static org.inasim.model.metrics.ResultKey.COORDINATION_DELAY_NS;
import static org.inasim.model.metrics.ResultKey.COORDINATION_OVERHEAD;
import static org.inasim.model.metrics.ResultKey.DISRUPTION_NS;
import static org.inasim.model.metrics.ResultKey.IDEAL_JCT_SAVING;
import static org.inasim.model.metrics.ResultKey.JCT_ALONE_NS;
import static org.inasim.model.metrics.ResultKey.JCT_ALWAYS_NS;
import static org.inasim.model.metrics.ResultKey.JCT_IDEAL_NS;
import static org.inasim.model.metrics.ResultKey.JCT_NEVER_NS;
import static org.inasim.model.metrics.ResultKey.JCT_NS;
import static org.inasim.model.metrics.ResultKey.JCT_SAVING;
import static org.inasim.model.metrics.ResultKey.MISSED_AGGREGATION_NS;
import static org.inasim.model.metrics.ResultKey.POSSIBLE_JCT_SAVING;
import static org.inasim.model.metrics.ResultKey.REBUILT_TREES;
import static org.inasim.model.metrics.ResultKey.SCORE;
import static org.inasim.model.metrics.ResultKey.SLOWDOWN;
import static org.inasim.model.metrics.ResultKey.STEP_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.TREE_MIGRATIONS;
import static org.inasim.model.metrics.ResultKey.TREE_RECOVERY_MAX_NS;
import static org.inasim.model.metrics.ResultKey.TREE_RECOVERY_MEAN_NS;
import static org.inasim.model.metrics.ResultKey.WEIGHTED_COORDINATION_OVERHEAD;
import static org.inasim.model.metrics.ResultKey.WEIGHTED_SCORE;
import static org.inasim.model.metrics.ResultKey.WEIGHTED_SLOWDOWN;
import static org.inasim.model.metrics.Sum.ratio;

import java.math.BigInteger;
import java.util.Objects;
import java.util.function.Function;
import org.inasim.model.ScenarioSpec;
import org.jspecify.annotations.Nullable;

/** The results that are sums over jobs, or ratios of such sums. One job's are a sum over one. */
final class JobSums {
  private final Sum jct = new Sum();
  private final Sum always = new Sum();

  /** With the pauses and repeated steps, as <i>never</i> has them. */
  private final Sum alwaysWithMoves = new Sum();

  private final Sum alone = new Sum();
  private final Sum never = new Sum();
  private final Sum ideal = new Sum();
  private final Sum withOutcomes = new Sum();
  private final Sum withTransfers = new Sum();
  private final Sum withWaits = new Sum();
  private final Sum rounding = new Sum();
  private final Sum running = new Sum();
  private final Sum steps = new Sum();
  private final Sum aggregation = new Sum();
  private final Recoveries rebuiltTrees = new Recoveries();
  private final Mobility mobility = new Mobility();
  private final CompressionUse compression;

  final JobLedger ledger;
  private double progress;
  private long treeMigrations;
  private boolean alwaysIsFastest = true;

  JobSums(ScenarioSpec scenario) {

    ledger = new JobLedger(new Traffic(null, scenario.coordination().messageBytes()));
    compression = new CompressionUse(scenario.compression());
  }

  void add(JobResult job) {
    long size = job.heldGpus();
    TimeAccount account = job.account();
    jct.add(job.jctNanos(), size);
    always.add(account.always(), size);
    alwaysWithMoves.add(JobResult.jctIn(stay -> stay.done().always(), job.stays()), size);
    alone.add(account.alone(), size);
    never.add(job.neverNanos(), size);
    ideal.add(Objects.requireNonNullElse(job.idealNanos(), 0L), size);
    withOutcomes.add(account.withOutcomes(), size);
    withTransfers.add(account.withTransfers(), size);
    withWaits.add(account.withWaits(), size);
    running.add(job.runningNanos(), size);
    steps.add(job.completedSteps(), size);
    progress += job.progress();
    mobility.add(job.stays(), job.until());
    compression.add(job.stays());
    for (Stay stay : job.stays()) {
      stay.ledgers().forEach(ledger::addAll);
      aggregation.add(stay.aggregationNanos(), size);
      rounding.add(stay.done().steps() * stay.stepRoundingNanos(), size);
      treeMigrations += stay.treeMigrations();
      stay.treeRecoveries().forEach((long nanos) -> rebuiltTrees.add(nanos));
      alwaysIsFastest &= stay.alwaysIsFastest() || stay.done().steps() == 0;
    }
  }

  void putInto(ResultValues values, boolean knowsIdeal) {
    values.put(COMPLETED_STEPS, steps.plain());
    values.put(
        STEP_MEAN_NS,
        steps.plain().signum() == 0 ? null : running.plain().doubleValue() / progress);
    putAccount(values);
    putSavings(values);
    putOverhead(values, knowsIdeal);
    values.put(AGGREGATION_NS, aggregation.plain());
    values.put(TREE_MIGRATIONS, treeMigrations);
    ledger.putInto(values);
    long rounds = ledger.allReduces.consensusRounds();
    values.put(CONSENSUS_ROUNDS, rounds);
    values.put(
        CONSENSUS_ROUNDS_PER_SECOND, ratio(Sum.product(rounds, 1_000_000_000), running.plain()));
    rebuiltTrees.putInto(values, REBUILT_TREES, TREE_RECOVERY_MEAN_NS, TREE_RECOVERY_MAX_NS);
    mobility.putInto(values, jct.plain());
    compression.putInto(values);
  }

  private void putAccount(ResultValues values) {
    values.put(JCT_NS, jct.plain());
    values.put(JCT_ALWAYS_NS, always.plain());
    values.put(MISSED_AGGREGATION_NS, withOutcomes.plain().subtract(always.plain()));
    values.put(CONTENTION_NS, withTransfers.plain().subtract(withOutcomes.plain()));
    values.put(COORDINATION_DELAY_NS, withWaits.plain().subtract(withTransfers.plain()));
    values.put(DISRUPTION_NS, jct.plain().subtract(withWaits.plain()));
  }

  private void putSavings(ResultValues values) {
    values.put(JCT_NEVER_NS, never.plain());
    values.put(JCT_ALONE_NS, alone.plain());
    values.put(JCT_SAVING, saving(jct));
    values.put(SLOWDOWN, ratio(jct.plain(), alone.plain()));
    values.put(WEIGHTED_SLOWDOWN, ratio(jct.weighted(), alone.weighted()));
    putScore(values, SCORE, Sum::plain);
    putScore(values, WEIGHTED_SCORE, Sum::weighted);
    if (!canGain(Sum::weighted)) {
      values.undefine(whyNoGain(Sum::weighted), POSSIBLE_JCT_SAVING);
    } else if (!alwaysIsFastest || jct.weighted().compareTo(alwaysWithMoves.weighted()) < 0) {
      values.undefine("some all-reduces are slower if they aggregate", POSSIBLE_JCT_SAVING);
    } else {
      values.put(POSSIBLE_JCT_SAVING, saving(alwaysWithMoves));
    }
  }

  private @Nullable Double saving(Sum time) {
    return ratio(never.weighted().subtract(time.weighted()), never.weighted());
  }

  private void putScore(ResultValues values, ResultKey key, Function<Sum, BigInteger> total) {
    if (canGain(total)) {
      BigInteger worst = total.apply(never);
      values.put(
          key,
          ratio(worst.subtract(total.apply(jct)), worst.subtract(total.apply(alwaysWithMoves))));
    } else {
      values.undefine(whyNoGain(total), key);
    }
  }

  /** Whether aggregating always is faster by more than rounding, for jobs alone and as they ran. */
  private boolean canGain(Function<Sum, BigInteger> total) {
    BigInteger margin = total.apply(rounding);
    return total.apply(always).add(margin).compareTo(total.apply(alone)) < 0
        && total.apply(alwaysWithMoves).add(margin).compareTo(total.apply(never)) < 0;
  }

  private String whyNoGain(Function<Sum, BigInteger> total) {
    if (steps.plain().signum() == 0) {
      return "no job completed a step";
    }
    return total.apply(always).compareTo(total.apply(alone).add(total.apply(rounding))) > 0
        ? "a job alone is slower if it aggregates"
        : "a job alone is no faster if it aggregates";
  }

  private void putOverhead(ResultValues values, boolean knowsIdeal) {
    if (knowsIdeal) {
      values.put(JCT_IDEAL_NS, ideal.plain());
      values.put(IDEAL_JCT_SAVING, saving(ideal));
      values.put(COORDINATION_OVERHEAD, ratio(jct.plain().subtract(ideal.plain()), ideal.plain()));
      values.put(
          WEIGHTED_COORDINATION_OVERHEAD,
          ratio(jct.weighted().subtract(ideal.weighted()), ideal.weighted()));
    } else {
      values.undefine(
          "coordination.compare-with-ideal is off",
          JCT_IDEAL_NS,
          IDEAL_JCT_SAVING,
          COORDINATION_OVERHEAD,
          WEIGHTED_COORDINATION_OVERHEAD);
    }
  }
}
