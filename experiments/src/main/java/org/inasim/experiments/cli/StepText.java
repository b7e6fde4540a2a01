package org.inasim.experiments.cli;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.inasim.experiments.input.Wording;
import org.inasim.experiments.output.Numbers;
import org.inasim.model.network.AloneTimes;
import org.inasim.model.network.Network;
import org.inasim.model.step.AloneStep;
import org.inasim.model.workload.CollectiveKind;
import org.inasim.model.workload.JobSize;
import org.inasim.model.workload.ProcessGroups.Role;
import org.inasim.model.workload.Step;
import org.inasim.model.workload.TrainingModel;
import org.inasim.model.workload.transformer.Transformer;

/**
 * Where the time of a job's step goes when it has its links to itself, for {@code inasim check}.
 */
final class StepText {
  /** What one kind of group exposes is what it adds to a step that has the kinds before it. */
  private static final List<Role> ORDER =
      List.of(Role.TENSOR, Role.CONTEXT, Role.EXPERT, Role.PIPELINE, Role.OTHER, Role.DATA);

  private final Step step;
  private final AloneTimes times;
  private final AloneStep alone;

  private StepText(TrainingModel model, int gpus, Network network) {
    step = model.step(gpus);
    alone = AloneStep.of(JobSize.of(gpus, true).job(model, network.gpusPerHost(), 1, 0), network);
    times = new AloneTimes(network);
  }

  /** A heading, and indented lines below it. */
  static List<String> of(TrainingModel model, int gpus, Network network) {
    String heading = model.name() + " on " + Numbers.count(gpus, "GPU");
    List<String> lines = new ArrayList<>();
    lines.add(
        model instanceof Transformer transformer
            ? heading
                + ": "
                + describe(transformer)
                + "; attention-kernel "
                + Wording.key(transformer.recipe().attentionKernel())
            : heading);
    new StepText(model, gpus, network)
        .parts()
        .forEach((label, text) -> lines.add("  %-12s%s".formatted(label, text)));
    return lines;
  }

  /** Its size and layout. */
  static String describe(Transformer model) {
    List<String> parts = new ArrayList<>(model.layout().degrees());
    if (model.layout().virtualStages() > 1) {
      parts.add("virtual-stages " + model.layout().virtualStages());
    }
    parts.add("sharding " + Wording.key(model.layout().sharding()));
    return String.format(
        Locale.ROOT,
        "%,.2f billion parameters; %s",
        (double) model.shape().parameters() / 1e9,
        String.join(", ", parts));
  }

  private Map<String, String> parts() {
    long chain = length(each -> times.nanos(each, false));
    long whole = Math.max(chain, alone.neverNanos());
    long[] busy = new long[step.stages()];
    for (Step.Operation operation : step.operations()) {
      if (operation instanceof Step.Compute compute) {
        busy[compute.stage()] += compute.nanos();
      }
    }
    long compute = LongStream.of(busy).max().orElseThrow();
    long sofar = length(each -> 0);
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put("step", Numbers.duration((double) whole) + " without aggregation");
    lines.put(
        "compute", share(compute, whole) + (step.stages() > 1 ? " on the busiest stage" : ""));
    if (step.stages() > 1) {
      lines.put("bubble", share(sofar - compute, whole));
    }
    Set<Role> counted = EnumSet.noneOf(Role.class);
    for (Role role : ORDER) {
      counted.add(role);
      List<Step.Collective> own =
          collectives().filter(each -> each.groups().role() == role).toList();
      if (!own.isEmpty()) {
        long with =
            length(each -> counted.contains(each.groups().role()) ? times.nanos(each, false) : 0);
        lines.put(
            Wording.key(role),
            share(with - sofar, whole) + " exposed, " + place(own) + ": " + traffic(own));
        sofar = with;
      }
    }
    if (whole > chain) {
      lines.put(
          "overlap",
          share(whole - chain, whole) + " more, since its own collectives share its links");
    }
    long best = length(each -> Math.min(times.nanos(each, true), times.nanos(each, false)));
    lines.put(
        "aggregation",
        collectives().anyMatch(times::mayAggregate)
            ? "could save at most "
                + share(Math.max(chain - best, whole - alone.alwaysNanos()), whole)
            : "could save nothing, since its collectives may not aggregate, or would be slower for it");
    return lines;
  }

  private Stream<Step.Collective> collectives() {
    return step.operations().stream()
        .filter(Step.Collective.class::isInstance)
        .map(Step.Collective.class::cast);
  }

  private long length(ToLongFunction<Step.Collective> nanos) {
    return step.length(place -> nanos.applyAsLong((Step.Collective) step.operations().get(place)));
  }

  private String place(List<Step.Collective> collectives) {
    return collectives.stream().anyMatch(times::crossesHosts) ? "between hosts" : "within hosts";
  }

  private static String traffic(List<Step.Collective> collectives) {
    Map<CollectiveKind, DoubleSummaryStatistics> sizes =
        collectives.stream()
            .collect(
                Collectors.groupingBy(
                    Step.Collective::kind,
                    TreeMap::new,
                    Collectors.summarizingDouble(each -> (double) each.bytes())));
    return sizes.entrySet().stream()
        .map(
            kind ->
                Numbers.bytes(kind.getValue().getSum())
                    + " in "
                    + Numbers.count(kind.getValue().getCount(), kind.getKey().key()))
        .collect(Collectors.joining(", "));
  }

  private static String share(long nanos, long whole) {
    return nanos == 0
        ? "0 s"
        : Numbers.duration((double) nanos)
            + " ("
            + Numbers.percent((double) nanos / (double) whole)
            + ")";
  }
}
