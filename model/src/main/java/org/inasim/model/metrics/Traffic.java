package org.inasim.model.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.inasim.model.coordination.MessageKind;
import org.inasim.model.step.CommunicatorPlan;
import org.jspecify.annotations.Nullable;

/** The messages sent on behalf of one job, or of all. */
@SuppressWarnings("EnumOrdinal") // An array of counts is the cheapest map, and never stored.
public final class Traffic {
  private static final MessageKind[] KINDS = MessageKind.values();
  private static final List<ResultKey> MESSAGE_KEYS = keys("_MESSAGES");
  private static final List<ResultKey> BYTE_KEYS = keys("_BYTES");

  private final long[] messages = new long[KINDS.length];
  private long lost;

  /** Data messages by their all-reduce's place in its step, since each has that one's size. */
  private final long[] dataByIndex;

  private final long[] bytesByIndex;
  private final Map<MessageKind, Long> sizes;
  private final Total othersDataBytes = new Total();

  /** For a communicator's collectives, if any, and other messages of these sizes. */
  public Traffic(@Nullable CommunicatorPlan plan, Map<MessageKind, Long> sizes) {
    this.sizes = sizes;
    this.bytesByIndex = new long[plan == null ? 0 : plan.timing().allReduces()];
    this.dataByIndex = new long[bytesByIndex.length];
    if (plan != null) {
      // The hosts' own collective is one message from each to the first, and one back.
      double messages = Math.max(1, 2 * (plan.hosts().length - 1));
      Arrays.setAll(
          bytesByIndex,
          i -> Math.round(plan.groups().bytesBetweenHosts(plan.timing().payload(i)) / messages));
    }
  }

  private static List<ResultKey> keys(String ending) {
    return Arrays.stream(KINDS).map(kind -> ResultKey.valueOf(kind.name() + ending)).toList();
  }

  public void count(MessageKind kind) {
    messages[kind.ordinal()]++;
  }

  public void countData(int index, long count) {
    dataByIndex[index] += count;
  }

  public void countLoss() {
    lost++;
  }

  void addAll(Traffic other) {
    Arrays.setAll(messages, i -> messages[i] + other.messages(KINDS[i]));
    lost += other.lost;
    other.addBytes(MessageKind.DATA, othersDataBytes);
  }

  private long messages(MessageKind kind) {
    long count = messages[kind.ordinal()];
    for (int i = 0; kind == MessageKind.DATA && i < dataByIndex.length; i++) {
      count += dataByIndex[i];
    }
    return count;
  }

  private void addBytes(MessageKind kind, Total bytes) {
    if (kind == MessageKind.DATA) {
      bytes.addAll(othersDataBytes);
      for (int i = 0; i < dataByIndex.length; i++) {
        bytes.add(dataByIndex[i], bytesByIndex[i]);
      }
    } else {
      bytes.add(messages(kind), sizes.getOrDefault(kind, 0L));
    }
  }

  void putInto(ResultValues values) {
    long all = 0;
    long coordination = 0;
    Total coordinationBytes = new Total();
    for (MessageKind kind : KINDS) {
      long count = messages(kind);
      Total bytes = new Total();
      addBytes(kind, bytes);
      values.put(MESSAGE_KEYS.get(kind.ordinal()), count);
      values.put(BYTE_KEYS.get(kind.ordinal()), bytes.value());
      all += count;
      if (kind.coordinates()) {
        coordination += count;
        coordinationBytes.addAll(bytes);
      }
    }
    values.put(ResultKey.MESSAGES, all);
    values.put(ResultKey.COORDINATION_MESSAGES, coordination);
    values.put(ResultKey.COORDINATION_BYTES, coordinationBytes.value());
    values.put(ResultKey.LOST_MESSAGES, lost);
  }
}
