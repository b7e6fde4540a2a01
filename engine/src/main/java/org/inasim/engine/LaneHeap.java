package org.inasim.engine;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A domain's pending messages: a binary heap of its lanes, by their first message. Each lane keeps
 * its own queue, so domains are formed anew without moving a message.
 */
final class LaneHeap<M> {
  @SuppressWarnings({"unchecked", "rawtypes"})
  private Lane<M>[] heap = new Lane[2];

  /** The time of each lane's first message, which settles most comparisons without a cache miss. */
  private long[] times = new long[2];

  private int size;
  private @Nullable Envelope<M> first;

  void add(Lane<M> lane) {
    lane.heapIndex = -1;
    Envelope<M> head = lane.pending.peek();
    if (head != null) {
      raise(lane, head);
    }
  }

  /** Queues a message in its lane, which must have been added. */
  void post(Envelope<M> envelope) {
    if (envelope.lane.pending.add(envelope)) {
      raise(envelope.lane, envelope);
    }
  }

  @Nullable Envelope<M> peek() {
    return first;
  }

  Envelope<M> remove() {
    Lane<M> lane = heap[0];
    Envelope<M> removed = lane.pending.remove();
    Envelope<M> head = lane.pending.peek();
    if (head != null) {
      times[0] = head.time;
    } else {
      swap(0, --size);
      lane.heapIndex = -1;
    }
    sinkTop();
    first = size == 0 ? null : heap[0].pending.peek();
    return removed;
  }

  private void raise(Lane<M> lane, Envelope<M> head) {
    if (lane.heapIndex < 0) {
      if (size == heap.length) {
        heap = Arrays.copyOf(heap, 2 * size);
        times = Arrays.copyOf(times, 2 * size);
      }
      heap[size] = lane;
      lane.heapIndex = size++;
    }
    times[lane.heapIndex] = head.time;
    while (lane.heapIndex > 0 && before(lane.heapIndex, (lane.heapIndex - 1) / 2)) {
      swap(lane.heapIndex, (lane.heapIndex - 1) / 2);
    }
    if (lane.heapIndex == 0) {
      first = head;
    }
  }

  private void sinkTop() {
    for (int index = 0, child = 1; child < size; index = child, child = 2 * index + 1) {
      if (child + 1 < size && before(child + 1, child)) {
        child++;
      }
      if (before(index, child)) {
        return;
      }
      swap(index, child);
    }
  }

  private boolean before(int one, int other) {
    return times[one] == times[other] ? head(one).before(head(other)) : times[one] < times[other];
  }

  private Envelope<M> head(int index) {
    return requireNonNull(heap[index].pending.peek());
  }

  private void swap(int one, int other) {
    Lane<M> lane = heap[one];
    long time = times[one];
    place(heap[other], times[other], one);
    place(lane, time, other);
  }

  private void place(Lane<M> lane, long time, int index) {
    heap[index] = lane;
    times[index] = time;
    lane.heapIndex = index;
  }
}
