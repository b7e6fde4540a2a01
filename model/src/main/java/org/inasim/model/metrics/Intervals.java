package org.inasim.model.metrics;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.inasim.model.time.Nanos;

/** Disjoint spans of time in order. There can be millions, so most take only two ints. */
final class Intervals {
  /**
   * The gap before each span and its length. One that needs two ints starts with a negative one.
   */
  private int[] numbers = {};

  private int size;
  private long first = Nanos.NEVER;
  private long total;
  private long writtenUntil;
  private long openStart;
  private long openEnd;

  void add(long start, long end) {
    if (start > openEnd) {
      flush();
      openStart = start;
    }
    openEnd = end;
  }

  private void flush() {
    if (openEnd > openStart) {
      first = Math.min(first, openStart);
      total += openEnd - openStart;
      write(openStart - writtenUntil);
      write(openEnd - openStart);
      writtenUntil = openEnd;
      openStart = openEnd;
    }
  }

  private void write(long number) {
    numbers = IntArrays.grow(numbers, size + 2);
    if (number > Integer.MAX_VALUE) {
      numbers[size++] = ~(int) (number >>> Integer.SIZE);
    }
    numbers[size++] = (int) number;
  }

  /** Ends the adding. */
  void close() {
    flush();
    numbers = Arrays.copyOf(numbers, size);
  }

  /** The time that any of them covers. Only those that overlap in their whole extent are read. */
  static long union(List<Intervals> all) {
    List<Intervals> sorted =
        all.stream()
            .filter(each -> each.total > 0)
            .sorted(Comparator.comparingLong(each -> each.first))
            .toList();
    long covered = 0;
    for (int from = 0, to = 0; from < sorted.size(); from = to) {
      for (long until = Nanos.NEVER; to < sorted.size() && sorted.get(to).first < until; to++) {
        until = Math.max(to == from ? 0 : until, sorted.get(to).writtenUntil);
      }
      covered += to - from == 1 ? sorted.get(from).total : merge(sorted.subList(from, to));
    }
    return covered;
  }

  /** Takes them in the order of their starts, so that only the few that are under way compete. */
  private static long merge(List<Intervals> sorted) {
    // The reader whose span starts first is last.
    Reader[] open = new Reader[sorted.size()];
    int count = 0;
    BusyTime busy = new BusyTime(0);
    for (int next = 0; next < sorted.size(); next++) {
      Reader reader = new Reader(sorted.get(next).numbers);
      reader.next();
      insert(reader, open, count++);
      long until = next + 1 < sorted.size() ? sorted.get(next + 1).first : Nanos.NEVER;
      count = readUntil(until, open, count, busy);
    }
    return busy.totalBy(Nanos.NEVER);
  }

  /** Adds all spans that start before a time, and returns how many readers have more. */
  private static int readUntil(long until, Reader[] open, int readers, BusyTime busy) {
    int count = readers;
    while (count > 0 && open[count - 1].start < until) {
      Reader reader = open[count - 1];
      busy.add(reader.start, reader.end);
      if (!reader.next()) {
        count--;
      } else if (count > 1 && open[count - 2].start < reader.start) {
        insert(reader, open, count - 1);
      }
    }
    return count;
  }

  /** A job's all-reduces come in bursts, so a reader seldom moves far. */
  private static void insert(Reader reader, Reader[] open, int count) {
    int place = count;
    for (; place > 0 && open[place - 1].start < reader.start; place--) {
      open[place] = open[place - 1];
    }
    open[place] = reader;
  }

  private static final class Reader {
    private final int[] numbers;
    private int place;
    long start;
    long end;

    Reader(int[] numbers) {
      this.numbers = numbers;
    }

    boolean next() {
      if (place == numbers.length) {
        return false;
      }
      start = end + read();
      end = start + read();
      return true;
    }

    private long read() {
      int first = numbers[place++];
      return first >= 0
          ? first
          : (long) ~first << Integer.SIZE | Integer.toUnsignedLong(numbers[place++]);
    }
  }
}
