package org.inasim.experiments.report;

import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.inasim.model.metrics.ResultKey;
import org.inasim.model.metrics.Scale;

/**
 * A result as people are shown it. The model's come from {@link ResultKey}, and a probe declares
 * its own.
 *
 * @param key its name in files
 */
public record Metric(String key, String label, Scale scale, DisplayUnit unit) {
  /** The caption of a table of measures' results. */
  public static final String MEASURES = "The results that plug-ins' measures add.";

  /** What the last word of a measure's key says. */
  private static final Map<String, Scale> ENDINGS =
      Map.of("ns", Scale.SIGNED_TIME, "bytes", Scale.SIZE, "share", Scale.SAVING);

  public Metric(String key, String label, Scale scale) {
    this(key, label, scale, DisplayUnit.of(scale));
  }

  public static Metric of(ResultKey key) {
    return new Metric(key.key(), key.weightedLabel(), key.scale());
  }

  /** A result of a plug-in's measure. Its key is all that a folder has of it. */
  public static Metric ofMeasure(String key) {
    String words = key.replaceFirst("_(ns|bytes)$", "").replace(".", ": ").replace('_', ' ');
    return new Metric(
        key, words, ENDINGS.getOrDefault(key.replaceFirst(".*[._]", ""), Scale.AMOUNT));
  }

  /** A time in the unit that suits these stored values. Other results have only one unit. */
  public Metric fittedTo(DoubleStream stored) {
    return scale.unit() == Scale.Unit.NANOSECONDS
        ? in(DisplayUnit.forTime(stored.filter(Double::isFinite).map(Math::abs).max().orElse(0)))
        : this;
  }

  public Metric in(DisplayUnit other) {
    return new Metric(key, label, scale, other);
  }

  /** The same result under a user's label, which may end in the unit that is added anyway. */
  public Metric labelled(String other) {
    return new Metric(key, Names.withoutUnit(other, unit.symbol()), scale, unit);
  }

  /** The same result under a longer label. */
  public Metric qualified(String qualifier) {
    return new Metric(key, label + ", " + qualifier, scale, unit);
  }

  /** A difference between two values of this result. */
  public Metric difference(String qualifier) {
    return qualified(qualifier)
        .in(unit.equals(DisplayUnit.PERCENT) ? new DisplayUnit("% points", unit.size()) : unit);
  }

  /** A stored value in this metric's unit. */
  public Estimate convert(Estimate stored) {
    return new Estimate(
        unit.convert(stored.value()), unit.convert(stored.low()), unit.convert(stored.high()));
  }

  public Column column() {
    return switch (scale) {
      case SHARE, SAVING, EXCESS -> Column.significant(label, unit.symbol(), 3);
      case TIME, SIGNED_TIME -> Column.significant(label, unit.symbol(), 4);
      case COUNT, SIZE, AMOUNT -> Column.amount(label, unit.symbol());
      case SIGNED -> Column.decimals(label, unit.symbol(), 3);
      case INDEX -> Column.decimals(label, unit.symbol(), 4);
      case WORDS -> Column.text(label);
    };
  }

  public Axis axis() {
    return Axis.linear(label, unit.symbol());
  }

  /** A stored value for a sentence, with its interval and its unit. */
  public String inWords(Estimate stored) {
    return stored.isPresent() ? unit.after(column().show(convert(stored))) : "undefined";
  }

  /** One stored value for a sentence, in the unit that suits it. */
  public String inWords(double stored) {
    return fittedTo(DoubleStream.of(stored)).inWords(Estimate.of(stored));
  }

  /** The label, for the middle of a sentence. */
  public String noun() {
    boolean acronym = label.length() > 1 && Character.isUpperCase(label.charAt(1));
    return acronym ? label : label.substring(0, 1).toLowerCase(Locale.ROOT) + label.substring(1);
  }
}
