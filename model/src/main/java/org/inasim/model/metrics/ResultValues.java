package org.inasim.model.metrics;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The results of a job or a run, as they are worked out. Null stands for an undefined one. */
final class ResultValues {
  private final Map<ResultKey, @Nullable Object> values = new EnumMap<>(ResultKey.class);
  private final Map<ResultKey, String> reasons = new EnumMap<>(ResultKey.class);

  void put(ResultKey key, @Nullable Object value) {
    values.put(key, value);
  }

  /** Makes results undefined, and says why. */
  void undefine(String reason, ResultKey... keys) {
    for (ResultKey key : keys) {
      values.put(key, null);
      reasons.put(key, reason);
    }
  }

  Map<ResultKey, String> reasons() {
    return reasons;
  }

  /**
   * A job's results, in the order of {@link ResultKey#OF_JOB}. Counts and times are longs where
   * they fit.
   */
  List<@Nullable Object> ofJob() {
    List<@Nullable Object> row = new ArrayList<>(ResultKey.OF_JOB.size());
    for (ResultKey key : ResultKey.OF_JOB) {
      Object value = get(key);
      row.add(
          value instanceof BigInteger whole && whole.bitLength() < Long.SIZE
              ? (Object) whole.longValue()
              : value);
    }
    return row;
  }

  /** Numbers by name. Counts and times are {@link BigInteger}s, and all else doubles. */
  Map<String, @Nullable Number> numbers(List<ResultKey> keys) {
    Map<String, @Nullable Number> row = new LinkedHashMap<>();
    for (ResultKey key : keys) {
      Number value = (Number) get(key);
      boolean small = value instanceof Long || value instanceof Integer;
      row.put(key.key(), small ? BigInteger.valueOf(requireNonNull(value).longValue()) : value);
    }
    return row;
  }

  private @Nullable Object get(ResultKey key) {
    if (!values.containsKey(key)) {
      throw new IllegalStateException("nothing computes the result " + key.key());
    }
    return values.get(key);
  }
}
