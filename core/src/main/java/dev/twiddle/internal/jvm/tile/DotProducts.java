package dev.twiddle.internal.jvm.tile;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

/**
 * Multiplies some weights by windows of samples. Each lane has a running sum of its own, since an
 * addition must wait for the one before it. The terms past the last whole group are added last.
 */
public class DotProducts {
  public static final DotProducts FASTEST = VectorApi.fastest(DotProducts.class, new DotProducts());

  /** The windows that are multiplied together, which then share the loads of the weights. */
  public static final int TOGETHER = 4;

  /** The product of {@code width} weights from {@code offset} on, with the window at a column. */
  public static double one(double[] weights, int offset, int width, double[] x, int column) {
    int grouped = width - width % LANES;
    double a = 0, b = 0, c = 0, d = 0;
    for (int k = 0; k < grouped; k += LANES) {
      a += weights[offset + k] * x[column + k];
      b += weights[offset + k + 1] * x[column + k + 1];
      c += weights[offset + k + 2] * x[column + k + 2];
      d += weights[offset + k + 3] * x[column + k + 3];
    }
    double sum = (a + b) + (c + d);
    for (int k = grouped; k < width; k++) {
      sum += weights[offset + k] * x[column + k];
    }
    return sum;
  }

  /**
   * The same for {@link #TOGETHER} windows that lie a step apart.
   *
   * @param products gets them at its start, and has room for {@code TOGETHER * LANES} numbers
   */
  public void several(
      double[] weights,
      int offset,
      int width,
      double[] x,
      int column,
      int step,
      double[] products) {
    for (int window = 0; window < TOGETHER; window++) {
      products[window] = one(weights, offset, width, x, column + window * step);
    }
  }
}
