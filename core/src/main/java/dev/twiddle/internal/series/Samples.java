package dev.twiddle.internal.series;

import dev.twiddle.BadRowException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;

/** Timed samples in any order, in two primitive arrays. */
public final class Samples {
  public static final int BYTES_EACH = Long.BYTES + Double.BYTES;

  /** Leaves room for headers, within the 2 GiB that a serialised buffer can have. */
  private static final int MOST = (Integer.MAX_VALUE - 1024) / BYTES_EACH;

  private static final int FIRST_CAPACITY = 4;

  private long[] times = {};
  private double[] values = {};
  private int size;

  public int size() {
    return size;
  }

  public long time(int index) {
    return times[index];
  }

  double value(int index) {
    return values[index];
  }

  public void add(long time, double value) {
    reserve(1);
    times[size] = time;
    values[size++] = value;
  }

  public void addAll(Samples other) {
    reserve(other.size);
    System.arraycopy(other.times, 0, times, size, other.size);
    System.arraycopy(other.values, 0, values, size, other.size);
    size += other.size;
  }

  /**
   * Writes each time less the one before it, which a shuffle compresses to little, and then the
   * values.
   */
  public void write(ByteBuffer target) {
    LongBuffer steps = target.asLongBuffer();
    for (int i = 0; i < size; i++) {
      steps.put(i, i == 0 ? times[0] : times[i] - times[i - 1]);
    }
    target.asDoubleBuffer().put(size, values, 0, size);
  }

  /** Adds the samples that fill the rest of a buffer. */
  public void read(ByteBuffer source) {
    int count = source.remaining() / BYTES_EACH;
    reserve(count);
    source.asLongBuffer().get(times, size, count);
    source.asDoubleBuffer().get(count, values, size, count);
    for (int i = size + 1; i < size + count; i++) {
      times[i] += times[i - 1];
    }
    size += count;
  }

  /** A merge sort, which takes one comparison for two runs that are already in order. */
  void sortByTime() {
    long[] leftTimes = {};
    double[] leftValues = {};
    for (int run = 1; run < size; run *= 2) {
      for (int start = 0; start + run < size; start += 2 * run) {
        if (times[start + run - 1] > times[start + run]) {
          if (leftTimes.length < run) {
            leftTimes = new long[run];
            leftValues = new double[run];
          }
          merge(start, run, leftTimes, leftValues);
        }
      }
    }
  }

  private void merge(int start, int run, long[] leftTimes, double[] leftValues) {
    System.arraycopy(times, start, leftTimes, 0, run);
    System.arraycopy(values, start, leftValues, 0, run);
    int end = Math.min(size, start + 2 * run);
    int right = start + run;
    for (int left = 0, to = start; left < run; to++) {
      boolean fromRight = right < end && times[right] < leftTimes[left];
      times[to] = fromRight ? times[right] : leftTimes[left];
      values[to] = fromRight ? values[right++] : leftValues[left++];
    }
  }

  private void reserve(int more) {
    if (more <= times.length - size) {
      return;
    }
    if (more > MOST - size) {
      throw new BadRowException(
          "a group of over " + MOST + " samples would pass Spark's 2 GiB row limit");
    }
    int capacity = Math.max(size + more, Math.min(MOST, Math.max(FIRST_CAPACITY, 2 * size)));
    times = Arrays.copyOf(times, capacity);
    values = Arrays.copyOf(values, capacity);
  }
}
