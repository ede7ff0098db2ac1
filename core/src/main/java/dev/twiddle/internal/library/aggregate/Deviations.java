package dev.twiddle.internal.library.aggregate;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sample standard deviations, by Welford's update and Chan's merge. Values are measured from the
 * first row, so an offset far above their spread costs no digits.
 */
final class Deviations implements Accumulator {
  private final double[] origins;

  /** Each mean, less its origin. */
  private final double[] means;

  /** The sums of squared distances from the means. */
  private final Sums squares;

  Deviations(int width) {
    origins = new double[width];
    means = new double[width];
    squares = new Sums(width);
  }

  @Override
  public void add(double[] row, long rows) {
    if (rows == 0) {
      System.arraycopy(row, 0, origins, 0, origins.length);
    }
    for (int i = 0; i < means.length; i++) {
      row[i] = (row[i] - origins[i]) - means[i];
    }
    moveMeans(row, rows, 1);
  }

  @Override
  public void merge(Accumulator other, long rows, long otherRows) {
    Deviations more = (Deviations) other;
    double[] distances = new double[means.length];
    Arrays.setAll(distances, i -> (more.origins[i] - origins[i]) + (more.means[i] - means[i]));
    moveMeans(distances, rows, otherRows);
    squares.merge(more.squares, rows, otherRows);
  }

  /** Accounts for new rows whose means are at these distances, and overwrites the array. */
  private void moveMeans(double[] distances, long rows, long newRows) {
    double share = (double) newRows / (rows + newRows);
    double weight = rows * share;
    for (int i = 0; i < means.length; i++) {
      means[i] += distances[i] * share;
      distances[i] *= distances[i] * weight;
    }
    squares.add(distances, rows);
  }

  /** An infinite value leaves no finite mean to deviate from, which gives NaN. */
  @Override
  public double[] result(long rows) {
    double[] result = squares.result(rows);
    Arrays.setAll(
        result, i -> Double.isFinite(means[i]) ? Math.sqrt(result[i] / (rows - 1)) : Double.NaN);
    return result;
  }

  @Override
  public List<DoubleBuffer> contents(long rows) {
    return Stream.concat(
            Stream.of(origins, means).map(DoubleBuffer::wrap), squares.contents(rows).stream())
        .toList();
  }
}
