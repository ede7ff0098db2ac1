package dev.twiddle.internal.library.aggregate;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;

/** The least or the greatest value at each position, or NaN if there has been one. */
final class Extremes implements Accumulator {
  private final double[] extremes;
  private final boolean greatest;

  Extremes(int width, boolean greatest) {
    this.extremes = new double[width];
    this.greatest = greatest;
    Arrays.fill(extremes, greatest ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
  }

  @Override
  public void add(double[] row, long rows) {
    for (int i = 0; i < extremes.length; i++) {
      extremes[i] = greatest ? Math.max(extremes[i], row[i]) : Math.min(extremes[i], row[i]);
    }
  }

  @Override
  public void merge(Accumulator other, long rows, long otherRows) {
    add(((Extremes) other).extremes, rows);
  }

  @Override
  public double[] result(long rows) {
    return extremes.clone();
  }

  @Override
  public List<DoubleBuffer> contents(long rows) {
    return List.of(DoubleBuffer.wrap(extremes));
  }
}
