package org.inasim.experiments.report.run;

import static org.inasim.model.metrics.ResultKey.COMPRESSION_RATIO;
import static org.inasim.model.metrics.ResultKey.JCT_SAVING;
import static org.inasim.model.metrics.ResultKey.WEIGHTED_COORDINATION_OVERHEAD;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.inasim.experiments.report.EarlierResults;
import org.inasim.experiments.report.Estimate;
import org.inasim.experiments.report.Metric;
import org.inasim.experiments.report.Report;
import org.inasim.experiments.report.ResultGroups;
import org.inasim.experiments.report.TableBuilder;
import org.inasim.model.NamedMeasure;
import org.inasim.model.metrics.ResultKey;

/** One run's results, as a folder stored them. */
interface StoredResults {
  /** Whether the folder has the result at all. An earlier version stored fewer. */
  boolean has(ResultKey key);

  /** A result, or NaN if it is undefined in this run. It is bad input if the folder lacks it. */
  double get(String key);

  default double get(ResultKey key) {
    return get(key.key());
  }

  default boolean isDefined(ResultKey key) {
    return has(key) && !Double.isNaN(get(key));
  }

  /** The names of all that is stored. */
  List<String> keys();

  default boolean isEarlier() {
    return EarlierResults.are(this::has);
  }

  default String inWords(ResultKey key) {
    return Metric.of(key).inWords(get(key));
  }

  /** A sentence on what aggregation saved and what coordination cost, as far as that is known. */
  default String savingAndCost(StoredScenario scenario, boolean coordinates, String opening) {
    List<String> clauses = new ArrayList<>();
    double saved = get(JCT_SAVING);
    // On shared links, an earlier version's saving also counted other jobs' traffic.
    if (!Double.isNaN(saved) && !(isEarlier() && scenario.sharesLinks())) {
      String share = Metric.of(JCT_SAVING).inWords(Estimate.of(Math.abs(saved)));
      clauses.add(
          (saved < 0 ? "aggregation added " + share + " to" : "aggregation saved " + share + " of")
              + " the JCT"
              + (coordinates ? ", net of coordination" : ""));
    }
    if (coordinates && !Double.isNaN(get(WEIGHTED_COORDINATION_OVERHEAD))) {
      clauses.add("the coordination overhead was " + inWords(WEIGHTED_COORDINATION_OVERHEAD));
    }
    String sentence =
        clauses.isEmpty()
            ? ""
            : " " + opening + " " + String.join(", and ", clauses) + " (weighted by hosts).";
    return scenario.compresses() && !Double.isNaN(get(COMPRESSION_RATIO))
        ? sentence
            + " Gradients were compressed by a mean ratio of "
            + inWords(COMPRESSION_RATIO)
            + ". "
            + ResultGroups.COMPRESSION_NOTE
        : sentence;
  }

  /** Adds a column for each of these results that the folder has. */
  static <R extends StoredResults> TableBuilder<R> addColumns(
      TableBuilder<R> table, List<ResultKey> keys) {
    keys.stream()
        .filter(table.items().get(0)::has)
        .forEach(key -> table.addFitted(Metric.of(key), run -> run.get(key)));
    return table;
  }

  /** The results of plug-ins' measures, if there are any. */
  static <R extends StoredResults> Optional<Report.Section> measures(TableBuilder<R> table) {
    List<String> keys =
        table.items().get(0).keys().stream().filter(NamedMeasure::isResultKey).toList();
    keys.forEach(key -> table.addFitted(Metric.ofMeasure(key), run -> run.get(key)));
    return keys.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Report.Section("Measures", "", List.of(table.build("measures", Metric.MEASURES))));
  }
}
