package dev.twiddle.internal.series;

import dev.twiddle.BadRowException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.LongStream;

/** Timed samples in any order, in a primitive array for each thing that is known of them. */
public final class Samples {
  public static final int BYTES_EACH = Long.BYTES + Double.BYTES;

  /** Leaves room for headers, within the 2 GiB that a serialised buffer can have. */
  private static final int MOST_BYTES = Integer.MAX_VALUE - 1024;

  static final int MOST = MOST_BYTES / BYTES_EACH;

  private static final int FIRST_CAPACITY = 4;
  private static final long[] NONE = {};

  // Doubles are kept as their bits. The last two arrays stay empty unless some sample needs them.
  private long[] times = NONE;
  private long[] values = NONE;
  private long[] remainders = NONE;
  private long[] sequences = NONE;
  private int size;

  public int size() {
    return size;
  }

  public long time(int index) {
    return times[index];
  }

  double value(int index) {
    return Double.longBitsToDouble(values[index]);
  }

  /** The part of a time that its key has no room for. */
  double remainder(int index) {
    return hasRemainders() ? Double.longBitsToDouble(remainders[index]) : 0;
  }

  long sequence(int index) {
    return hasSequence() ? sequences[index] : 0;
  }

  public boolean hasRemainders() {
    return remainders.length > 0;
  }

  public boolean hasSequence() {
    return sequences.length > 0;
  }

  /** The bytes that {@link #write} takes. */
  public int bytes() {
    return size * bytesEach(hasRemainders(), hasSequence());
  }

  public void add(long time, double value) {
    if (size == times.length) {
      reserve(1, false, false);
    }
    times[size] = time;
    values[size++] = Double.doubleToRawLongBits(value);
  }

  /** Gives the sample that was added last the part of its time that its key has no room for. */
  public void setRemainder(double remainder) {
    if (remainder != 0) {
      reserve(0, true, false);
      remainders[size - 1] = Double.doubleToRawLongBits(remainder);
    }
  }

  /** Gives the sample that was added last its place among those of the same time. */
  public void setSequence(long sequence) {
    reserve(0, false, true);
    sequences[size - 1] = sequence;
  }

  public void addAll(Samples other) {
    reserve(other.size, other.hasRemainders(), other.hasSequence());
    System.arraycopy(other.times, 0, times, size, other.size);
    System.arraycopy(other.values, 0, values, size, other.size);
    if (other.hasRemainders()) {
      System.arraycopy(other.remainders, 0, remainders, size, other.size);
    }
    if (other.hasSequence()) {
      System.arraycopy(other.sequences, 0, sequences, size, other.size);
    }
    size += other.size;
  }

  /**
   * Writes each time less the one before it, which a shuffle compresses to little. The values
   * follow, and then any remainders and any sequence numbers.
   */
  public void write(ByteBuffer target) {
    LongBuffer longs = target.asLongBuffer();
    for (int i = 0; i < size; i++) {
      longs.put(i == 0 ? times[0] : times[i] - times[i - 1]);
    }
    longs.put(values, 0, size);
    longs.put(remainders, 0, hasRemainders() ? size : 0);
    longs.put(sequences, 0, hasSequence() ? size : 0);
  }

  /** Adds the samples that fill the rest of a buffer. */
  public void read(ByteBuffer source, boolean withRemainders, boolean withSequence) {
    int count = source.remaining() / bytesEach(withRemainders, withSequence);
    reserve(count, withRemainders, withSequence);
    LongBuffer longs = source.asLongBuffer().get(times, size, count).get(values, size, count);
    if (withRemainders) {
      longs.get(remainders, size, count);
    }
    if (withSequence) {
      longs.get(sequences, size, count);
    }
    for (int i = size + 1; i < size + count; i++) {
      times[i] += times[i - 1];
    }
    size += count;
  }

  /**
   * Sorts by time and then by sequence. Ties go by value, so that their mean does not depend on the
   * order in which they came.
   */
  void sort() {
    if (hasRemainders() || hasSequence()) {
      long[] order = LongStream.range(0, size).toArray();
      MergeSort.sort(times, order, size);
      forEachTie((from, to) -> sortTie(order, from, to));
      values = inOrder(values, order);
      remainders = inOrder(remainders, order);
      sequences = inOrder(sequences, order);
    } else {
      MergeSort.sort(times, values, size);
      forEachTie((from, to) -> Arrays.sort(values, from, to));
    }
  }

  private interface Tie {
    void sort(int from, int to);
  }

  private void forEachTie(Tie tie) {
    for (int from = 0, to = 1; to <= size; to++) {
      if (to == size || times[to] != times[from]) {
        if (to - from > 1) {
          tie.sort(from, to);
        }
        from = to;
      }
    }
  }

  private void sortTie(long[] order, int from, int to) {
    Integer[] tied = new Integer[to - from];
    Arrays.setAll(tied, i -> (int) order[from + i]);
    Arrays.sort(
        tied,
        Comparator.comparingDouble(this::remainder)
            .thenComparingLong(this::sequence)
            .thenComparingLong(index -> values[index]));
    for (int i = 0; i < tied.length; i++) {
      order[from + i] = tied[i];
    }
  }

  private long[] inOrder(long[] column, long[] order) {
    long[] sorted = new long[column.length];
    for (int i = 0; i < Math.min(size, column.length); i++) {
      sorted[i] = column[(int) order[i]];
    }
    return sorted;
  }

  private static int bytesEach(boolean withRemainders, boolean withSequence) {
    return BYTES_EACH + (withRemainders ? Long.BYTES : 0) + (withSequence ? Long.BYTES : 0);
  }

  private void reserve(int more, boolean needsRemainders, boolean needsSequence) {
    boolean addsNoColumn =
        (!needsRemainders || hasRemainders()) && (!needsSequence || hasSequence());
    if (more <= times.length - size && addsNoColumn) {
      return;
    }
    boolean withRemainders = needsRemainders || hasRemainders();
    boolean withSequence = needsSequence || hasSequence();
    int most = MOST_BYTES / bytesEach(withRemainders, withSequence);
    if (more > most - size) {
      throw new BadRowException(
          "a group of over " + most + " samples would pass Spark's 2 GiB row limit");
    }
    int capacity = Math.max(size + more, Math.min(most, Math.max(FIRST_CAPACITY, 2 * size)));
    times = Arrays.copyOf(times, capacity);
    values = Arrays.copyOf(values, capacity);
    remainders = withRemainders ? Arrays.copyOf(remainders, capacity) : NONE;
    sequences = withSequence ? Arrays.copyOf(sequences, capacity) : NONE;
  }
}
