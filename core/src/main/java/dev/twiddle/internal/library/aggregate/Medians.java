package dev.twiddle.internal.library.aggregate;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.settings.Cancellation;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;

/** Exact medians, for which it keeps every row. A NaN at a position makes that median NaN. */
final class Medians implements Accumulator {
  private final int width;

  /** The rows back to back, and room for more. */
  private double[] values = {};

  Medians(int width) {
    this.width = width;
  }

  @Override
  public void add(double[] row, long rows) {
    append(row, rows, 1);
  }

  @Override
  public void merge(Accumulator other, long rows, long otherRows) {
    append(((Medians) other).values, rows, otherRows);
  }

  private void append(double[] more, long rows, long newRows) {
    int end = reserve(rows + newRows);
    int start = (int) rows * width;
    System.arraycopy(more, 0, values, start, end - start);
  }

  /** Makes room for this many rows in all, and returns the count of their numbers. */
  private int reserve(long rows) {
    if (rows > Layout.MAX_NUMBERS / width) {
      throw new BadRowException(
          String.format(
              "a group may hold %s numbers, which is %s rows of %s, but one has more;"
                  + " take a sample of its rows, or use smaller groups",
              Layout.MAX_NUMBERS, Layout.MAX_NUMBERS / width, width));
    }
    int size = (int) rows * width;
    if (size > values.length) {
      values =
          Arrays.copyOf(values, Math.max(size, Math.min(2 * values.length, Layout.MAX_NUMBERS)));
    }
    return size;
  }

  @Override
  public double[] result(long rows) {
    double[] column = new double[(int) rows];
    double[] medians = new double[width];
    for (int i = 0; i < width; i++) {
      Cancellation.check();
      for (int row = 0; row < column.length; row++) {
        column[row] = values[row * width + i];
      }
      medians[i] = median(column);
    }
    return medians;
  }

  private static double median(double[] column) {
    // This order puts NaN last.
    Arrays.sort(column);
    if (Double.isNaN(column[column.length - 1])) {
      return Double.NaN;
    }
    double upper = column[column.length / 2];
    return column.length % 2 == 1 ? upper : (column[column.length / 2 - 1] + upper) / 2;
  }

  @Override
  public List<DoubleBuffer> contents(long rows) {
    int size = reserve(rows);
    return List.of(DoubleBuffer.wrap(values, 0, size));
  }
}
