package dev.twiddle.internal.library.aggregate;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Compensated sums. Each keeps the rounding errors of its additions apart, so it is about as
 * accurate as one in twice the precision.
 */
final class Sums implements Accumulator {
  private final double[] sums;
  private final double[] errors;

  Sums(int width) {
    sums = new double[width];
    errors = new double[width];
  }

  /** This is Knuth's two-sum, which has no branch, so that the JIT vectorises the loop. */
  @Override
  public void add(double[] row, long rows) {
    for (int i = 0; i < sums.length; i++) {
      double before = sums[i];
      double after = before + row[i];
      double added = after - before;
      errors[i] += (before - (after - added)) + (row[i] - added);
      sums[i] = after;
    }
  }

  @Override
  public void merge(Accumulator other, long rows, long otherRows) {
    Sums more = (Sums) other;
    add(more.sums, rows);
    Arrays.setAll(errors, i -> errors[i] + more.errors[i]);
  }

  /** The error of an infinite sum is NaN, and is left out. */
  @Override
  public double[] result(long rows) {
    double[] result = new double[sums.length];
    Arrays.setAll(result, i -> Double.isFinite(errors[i]) ? sums[i] + errors[i] : sums[i]);
    return result;
  }

  @Override
  public List<DoubleBuffer> contents(long rows) {
    return List.of(DoubleBuffer.wrap(sums), DoubleBuffer.wrap(errors));
  }
}
