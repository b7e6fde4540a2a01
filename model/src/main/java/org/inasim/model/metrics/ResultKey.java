package org.inasim.model.metrics;

import static org.inasim.model.metrics.ResultKey.Scope.BOTH;
import static org.inasim.model.metrics.ResultKey.Scope.JOB_ONLY;
import static org.inasim.model.metrics.ResultKey.Scope.RUN;
import static org.inasim.model.metrics.ResultKey.Weighting.BY_HOSTS;
import static org.inasim.model.metrics.ResultKey.Weighting.EQUAL;
import static org.inasim.model.metrics.Scale.AMOUNT;
import static org.inasim.model.metrics.Scale.COUNT;
import static org.inasim.model.metrics.Scale.EXCESS;
import static org.inasim.model.metrics.Scale.INDEX;
import static org.inasim.model.metrics.Scale.SAVING;
import static org.inasim.model.metrics.Scale.SHARE;
import static org.inasim.model.metrics.Scale.SIGNED;
import static org.inasim.model.metrics.Scale.SIGNED_TIME;
import static org.inasim.model.metrics.Scale.SIZE;
import static org.inasim.model.metrics.Scale.TIME;
import static org.inasim.model.metrics.Scale.WORDS;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.inasim.api.Outcome;

/**
 * The table of results, in the order of the files. The console, the reports and the manual's list
 * take every name, label and unit from here.
 */
public enum ResultKey {
  JOB(JOB_ONLY, COUNT, "Job", "its number, from 0"),
  MODEL(JOB_ONLY, WORDS, "Model", "as submitted"),
  HOSTS(JOB_ONLY, COUNT, "Hosts", "as submitted, or the fewest that have its GPUs"),
  GPUS(JOB_ONLY, COUNT, "GPUs", "as submitted, or all those of its hosts"),
  STEPS(JOB_ONLY, COUNT, "Steps", "as submitted; empty if endless"),
  ARRIVAL_NS(JOB_ONLY, TIME, "Arrival", "as submitted"),
  START_NS(JOB_ONLY, TIME, "Start", "when its first step began"),
  FINISH_NS(JOB_ONLY, TIME, "Finish", "when its last step ended"),
  FINISHED_JOBS(RUN, COUNT, "Finished jobs", "jobs that did all their steps"),
  STARTED_JOBS(RUN, COUNT, "Started jobs", "finished or still running"),
  UNFINISHED_JOBS(RUN, COUNT, "Unfinished jobs", "running, waiting or yet to come"),
  WARM_UP_JOBS(RUN, COUNT, "Jobs in the warm-up", "sums over jobs leave them out"),
  MAKESPAN_NS(RUN, TIME, "Makespan", "the time of the last event"),
  QUEUE_NS(BOTH, TIME, "Time in the queue", "from arrival to start"),
  QUEUE_MEAN_NS(RUN, TIME, "Mean time in the queue", "the mean"),
  QUEUE_MEDIAN_NS(RUN, TIME, "Median time in the queue", "the median, to three digits"),
  QUEUE_P99_NS(RUN, TIME, "99th percentile of time in the queue", "to three digits"),
  QUEUE_MAX_NS(RUN, TIME, "Longest time in the queue", "the greatest"),
  TURNAROUND_NS(BOTH, TIME, "Turnaround", "from arrival to finish"),
  TURNAROUND_MEAN_NS(RUN, TIME, "Mean turnaround", "the mean"),
  TURNAROUND_MEDIAN_NS(RUN, TIME, "Median turnaround", "the median, to three digits"),
  TURNAROUND_P99_NS(RUN, TIME, "99th percentile of turnaround", "to three digits"),
  TURNAROUND_MAX_NS(RUN, TIME, "Longest turnaround", "the greatest"),
  WARM_UP(JOB_ONLY, COUNT, "In the warm-up", "1 if it arrived within it, or else 0"),
  COMPLETED_STEPS(BOTH, COUNT, "Completed steps", "the steps that the JCT covers"),
  JCT_NS(BOTH, TIME, "Total JCT", "from the start to the end of the last completed step"),
  JCT_ALWAYS_NS(BOTH, TIME, "JCT if always aggregating", "*always*: alone, with no waits"),
  JCT_NEVER_NS(BOTH, TIME, "JCT if never aggregating", "*never*: on the same schedule"),
  SCORE(RUN, SIGNED, EQUAL, "Score", "(never - JCT) / (never - always)"),
  WEIGHTED_SCORE(RUN, SIGNED, BY_HOSTS, "Score", "the same"),
  JCT_IDEAL_NS(BOTH, TIME, "JCT with free coordination", "*ideal*: on the same schedule"),
  JCT_SAVING(BOTH, SAVING, BY_HOSTS, "JCT saved", "1 - JCT / never"),
  POSSIBLE_JCT_SAVING(RUN, SHARE, BY_HOSTS, "Most JCT to save", "1 - always / never"),
  IDEAL_JCT_SAVING(RUN, SAVING, BY_HOSTS, "JCT saved with free coordination", "1 - ideal / never"),
  COORDINATION_OVERHEAD(BOTH, EXCESS, EQUAL, "Coordination overhead", "JCT / ideal - 1"),
  WEIGHTED_COORDINATION_OVERHEAD(RUN, EXCESS, BY_HOSTS, "Coordination overhead", "the same"),
  AGGREGATION_NS(
      BOTH, TIME, "Time aggregating", "in finished all-reduces: its communicators' mean"),
  AGGREGATION_SHARE(RUN, SHARE, EQUAL, "Share of time aggregating", "of jobs' running time"),
  WEIGHTED_AGGREGATION_SHARE(RUN, SHARE, BY_HOSTS, "Share of time aggregating", "the same"),
  HOST_UTILIZATION(RUN, SHARE, "Hosts in use", "the share of time that a host has a job"),
  GPU_UTILIZATION(RUN, SHARE, "GPUs in use", "the share of time that a job runs on a GPU"),
  SWITCH_UTILIZATION(RUN, SHARE, "Switches in use", "the share of time that a switch sums"),
  TREE_MIGRATIONS(BOTH, COUNT, "Changes of tree", "of running jobs"),
  ROOT(JOB_ONLY, COUNT, "Root", "the node number of its last tree's root"),
  HOST_IDS(JOB_ONLY, WORDS, "Host numbers", "of its last hosts, with spaces between"),
  HOST_NAMES(JOB_ONLY, WORDS, "Host names", "their own names, if they have any"),
  ALL_REDUCES(BOTH, COUNT, "All-reduces", "finished collectives that may aggregate: the next six"),
  AGGREGATED_ALL_REDUCES(BOTH, COUNT, "Aggregated", "the switches summed"),
  NO_TREE_ALL_REDUCES(BOTH, COUNT, "No tree", "the job had none"),
  TREE_BUSY_ALL_REDUCES(BOTH, COUNT, "Tree busy", "the policy held back for another job"),
  GAVE_WAY_ALL_REDUCES(BOTH, COUNT, "Gave way", "the policy chose not to aggregate"),
  DENIED_ALL_REDUCES(BOTH, COUNT, "Denied", "a switch had no slot"),
  TIMED_OUT_ALL_REDUCES(BOTH, COUNT, "Timed out", "an answer, a grant or a sum never came"),
  WAIT_NS(BOTH, TIME, "Total wait", "from an all-reduce's being ready to its start"),
  WAIT_MEAN_NS(BOTH, TIME, "Mean wait", "the mean"),
  WAIT_MEDIAN_NS(BOTH, TIME, "Median wait", "the median, to three digits"),
  WAIT_P99_NS(BOTH, TIME, "99th percentile of wait", "to three digits"),
  WAIT_MAX_NS(BOTH, TIME, "Longest wait", "the greatest"),
  CONSENSUS_ROUNDS(
      BOTH, COUNT, "Consensus rounds", "MINA's count: 2n an all-reduce, in a group of n > 1"),
  CONSENSUS_ROUNDS_PER_SECOND(BOTH, AMOUNT, "Consensus rounds a second", "of a running job"),
  MESSAGES(BOTH, COUNT, "Messages", "of all the kinds below"),
  COORDINATION_MESSAGES(BOTH, COUNT, "Coordination messages", "all but data and the scheduler's"),
  COORDINATION_BYTES(BOTH, SIZE, "Coordination bytes", "their size"),
  LOST_MESSAGES(BOTH, COUNT, "Lost messages", "those that never arrived"),
  DATA_MESSAGES(BOTH, COUNT, "Data messages", "gradients and their sums"),
  DATA_BYTES(BOTH, SIZE, "Data bytes", "their size"),
  REPORT_MESSAGES(BOTH, COUNT, "Report messages", "hosts tell their job that they are ready"),
  REPORT_BYTES(BOTH, SIZE, "Report bytes", "their size"),
  TELL_MESSAGES(BOTH, COUNT, "Tell messages", "a job tells its hosts how to proceed"),
  TELL_BYTES(BOTH, SIZE, "Tell bytes", "their size"),
  ASK_MESSAGES(BOTH, COUNT, "Ask messages", "questions to other jobs"),
  ASK_BYTES(BOTH, SIZE, "Ask bytes", "their size"),
  ANSWER_MESSAGES(BOTH, COUNT, "Answer messages", "their answers"),
  ANSWER_BYTES(BOTH, SIZE, "Answer bytes", "their size"),
  END_MESSAGES(BOTH, COUNT, "End messages", "news that an all-reduce has ended"),
  END_BYTES(BOTH, SIZE, "End bytes", "their size"),
  REQUEST_MESSAGES(BOTH, COUNT, "Request messages", "questions to the controller"),
  REQUEST_BYTES(BOTH, SIZE, "Request bytes", "their size"),
  VERDICT_MESSAGES(BOTH, COUNT, "Verdict messages", "its answers"),
  VERDICT_BYTES(BOTH, SIZE, "Verdict bytes", "their size"),
  NOTICE_MESSAGES(BOTH, COUNT, "Notice messages", "a job tells the controller its status"),
  NOTICE_BYTES(BOTH, SIZE, "Notice bytes", "their size"),
  LOCK_MESSAGES(BOTH, COUNT, "Lock messages", "requests for slots"),
  LOCK_BYTES(BOTH, SIZE, "Lock bytes", "their size"),
  REPLY_MESSAGES(BOTH, COUNT, "Reply messages", "their grants and denials"),
  REPLY_BYTES(BOTH, SIZE, "Reply bytes", "their size"),
  RELEASE_MESSAGES(BOTH, COUNT, "Release messages", "releases of slots"),
  RELEASE_BYTES(BOTH, SIZE, "Release bytes", "their size"),
  SCHEDULER_MESSAGES(BOTH, COUNT, "Scheduler messages", "what rounds send and set up"),
  SCHEDULER_BYTES(BOTH, SIZE, "Scheduler bytes", "their size"),
  REDONE_ALL_REDUCES(BOTH, COUNT, "Redone all-reduces", "broken by a failed switch"),
  RECOVERY_MEAN_NS(BOTH, TIME, "Mean recovery", "from the failure until one was redone"),
  RECOVERY_MAX_NS(BOTH, TIME, "Longest recovery", "the greatest"),
  REBUILT_TREES(BOTH, COUNT, "Rebuilt trees", "lost to a failure, and replaced"),
  TREE_RECOVERY_MEAN_NS(BOTH, TIME, "Mean time to a new tree", "from the failure"),
  TREE_RECOVERY_MAX_NS(BOTH, TIME, "Longest time to a new tree", "the greatest"),
  BUSIEST_HOST_SHARE(BOTH, SHARE, "Busiest host", "the share of its time spent on coordination"),
  SWITCH_FAILURES(RUN, COUNT, "Switch failures", "those that the scheduler detected"),
  SLOWDOWN(BOTH, AMOUNT, EQUAL, "Slowdown", "JCT / alone"),
  WEIGHTED_SLOWDOWN(RUN, AMOUNT, BY_HOSTS, "Slowdown", "the same"),
  SLACK_MEAN_NS(BOTH, TIME, "Mean slack", "how far an all-reduce could be delayed for free"),
  CRITICAL_ALL_REDUCES(BOTH, COUNT, "Critical all-reduces", "those without slack"),
  LEVEL_0_LINK_LOAD(RUN, SHARE, "Mean load on hosts' links", "the share of their rate in use"),
  LEVEL_0_BUSIEST_LINK_LOAD(
      RUN, SHARE, "Highest load on hosts' links", "in one direction of one link"),
  LEVEL_1_LINK_LOAD(RUN, SHARE, "Mean load on level 1 uplinks", "the share of their rate in use"),
  LEVEL_1_BUSIEST_LINK_LOAD(
      RUN, SHARE, "Highest load on level 1 uplinks", "in one direction of one link"),
  LEVEL_2_LINK_LOAD(RUN, SHARE, "Mean load on level 2 uplinks", "the share of their rate in use"),
  LEVEL_2_BUSIEST_LINK_LOAD(
      RUN, SHARE, "Highest load on level 2 uplinks", "in one direction of one link"),
  MOVES(BOTH, COUNT, "Moves", "times that a job went on elsewhere; 2 for a swap"),
  MOVED_HOSTS(BOTH, COUNT, "Hosts moved to", "those that were new to the job"),
  PAUSE_NS(BOTH, TIME, "Time paused", "from a job's stop until it went on, or the run stopped"),
  REPEATED_STEPS(BOTH, COUNT, "Repeated steps", "lost in a move"),
  JOB_FRAGMENTS(BOTH, AMOUNT, "Fragments of a job", "the fewest blocks that make up its hosts"),
  COST(BOTH, AMOUNT, "Cost", "host-hours, reserved ones too, times each host's price"),
  FREE_FRAGMENTS(RUN, AMOUNT, "Free fragments", "the same blocks for the free hosts"),
  MISSED_AGGREGATION_NS(BOTH, SIGNED_TIME, "Missed aggregation", "JCT lost to not aggregating"),
  CONTENTION_NS(BOTH, SIGNED_TIME, "Contention", "JCT lost to other jobs' traffic"),
  COORDINATION_DELAY_NS(BOTH, TIME, "Coordination delay", "waits that compute did not hide"),
  DISRUPTION_NS(BOTH, TIME, "Disruption", "JCT lost to failures, pauses and repeated steps"),
  JCT_ALONE_NS(BOTH, TIME, "JCT alone", "*alone*: with no aggregation, neighbours or moves"),
  STEP_MEAN_NS(BOTH, TIME, "Mean time for a step", "running time / steps"),
  JCT_MEAN_NS(RUN, TIME, "Mean JCT", "the mean"),
  JCT_MEDIAN_NS(RUN, TIME, "Median JCT", "the median, to three digits"),
  JCT_P99_NS(RUN, TIME, "99th percentile of JCT", "to three digits"),
  JCT_MAX_NS(RUN, TIME, "Longest JCT", "the greatest"),
  JAIN_INDEX(RUN, INDEX, "Jain's fairness index", "of jobs' always / JCT"),
  JOBS_PER_SWITCH(RUN, AMOUNT, "Jobs on a switch", "the mean number that aggregate on one"),
  MEASURED_NS(RUN, TIME, "Time measured", "from the warm-up's end to the stop"),
  AUTO_TIMEOUT_NS(RUN, TIME, "Automatic time-out", "`coordination.timeout`"),
  AUTO_LEASE_NS(RUN, TIME, "Automatic lease", "`coordination.lease`"),
  AUTO_LEAD_NS(RUN, TIME, "Automatic lead", "`coordination.plan-ahead.lead`"),
  AUTO_RACK_LIMIT(RUN, COUNT, "Automatic rack limit", "`migration.rack-limit.jobs`"),
  AUTO_CHECKPOINT_BYTES(RUN, SIZE, "Automatic checkpoint size", "`migration.checkpoint.size`"),
  OTHER_COLLECTIVES(
      BOTH, COUNT, "Other collectives", "they crossed hosts, and never ask to aggregate"),
  AGGREGATED_DATA_SHARE(BOTH, SHARE, "Data aggregated", "of the all-reduces' bytes between hosts"),
  COMPRESSION_RATIO(
      BOTH, AMOUNT, "Compression ratio", "the mean over completed steps that send gradients"),
  OVER_BUDGET_JOBS(
      BOTH, COUNT, "Jobs over budget", "their mean step was longer than `compression.budget`");

  /** Whether a result is in {@code summary.json}, in {@code jobs.csv}, or in both. */
  public enum Scope {
    RUN,
    JOB_ONLY,
    BOTH
  }

  /** How a run's ratio of sums counts each job: once, or by its hosts or its part of one. */
  public enum Weighting {
    NONE,
    EQUAL,
    BY_HOSTS
  }

  public static final List<ResultKey> OF_RUN =
      Arrays.stream(values()).filter(key -> key.scope != JOB_ONLY).toList();
  public static final List<ResultKey> OF_JOB =
      Arrays.stream(values()).filter(key -> key.scope != RUN).toList();

  private static final Map<String, ResultKey> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toMap(ResultKey::key, key -> key));

  private final String key = name().toLowerCase(Locale.ROOT);
  private final Scope scope;
  private final Scale scale;
  private final Weighting weighting;
  private final String label;
  private final String meaning;

  ResultKey(Scope scope, Scale scale, String label, String meaning) {
    this(scope, scale, Weighting.NONE, label, meaning);
  }

  ResultKey(Scope scope, Scale scale, Weighting weighting, String label, String meaning) {
    this.scope = scope;
    this.scale = scale;
    this.weighting = weighting;
    this.label = label;
    this.meaning = meaning;
  }

  /** The result with this name in files, if there is one. Probes add results of their own. */
  public static Optional<ResultKey> named(String key) {
    return Optional.ofNullable(BY_NAME.get(key));
  }

  /** The count of the all-reduces with this outcome. */
  public static ResultKey counting(Outcome outcome) {
    return switch (outcome) {
      case AGGREGATED -> AGGREGATED_ALL_REDUCES;
      case NO_TREE -> NO_TREE_ALL_REDUCES;
      case TREE_BUSY -> TREE_BUSY_ALL_REDUCES;
      case GAVE_WAY -> GAVE_WAY_ALL_REDUCES;
      case DENIED -> DENIED_ALL_REDUCES;
      case TIMED_OUT -> TIMED_OUT_ALL_REDUCES;
    };
  }

  /**
   * Whether it is undefined just in the runs where it would be long: those that stop with jobs
   * left.
   */
  public boolean isCensoredByStop() {
    return JobDistributions.OF_QUEUE.contains(this) || JobDistributions.OF_FINISH.contains(this);
  }

  /** Its name in files and settings. */
  public String key() {
    return key;
  }

  public Scope scope() {
    return scope;
  }

  public Scale scale() {
    return scale;
  }

  public Weighting weighting() {
    return weighting;
  }

  /** What people are shown, which leaves the weighting to be said. */
  public String label() {
    return label;
  }

  /** The label of a run's result, with its weighting. */
  public String weightedLabel() {
    return switch (weighting) {
      case NONE -> label;
      case EQUAL -> label + ", unweighted";
      case BY_HOSTS -> label + ", weighted";
    };
  }

  /** Its entry in the manual, as Markdown. */
  public String meaning() {
    return meaning;
  }
}
