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

  /**
   * The product of {@code width} weights with the window at a column.
   *
   * @param lanes working space for {@link VectorApi#LANES} numbers
   */
  public static double one(
      double[] w, int offset, int width, double[] x, int column, double[] lanes) {
    int grouped = width - width % LANES;
    sumLanes(w, offset, grouped, x, column, lanes, 0);
    double sum = total(lanes, 0);
    for (int k = grouped; k < width; k++) {
      sum += w[offset + k] * x[column + k];
    }
    return sum;
  }

  /**
   * Writes the products with {@link #TOGETHER} windows that lie a step apart to the start of {@code
   * out}, which needs working space for each.
   */
  public final void several(
      double[] w, int offset, int width, double[] x, int column, int step, double[] out) {
    int grouped = width - width % LANES;
    double a = 0, b = 0, c = 0, d = 0;
    if (grouped > 0) {
      sumLanesOfEach(w, offset, grouped, x, column, step, out);
      a = total(out, 0);
      b = total(out, LANES);
      c = total(out, 2 * LANES);
      d = total(out, 3 * LANES);
    }
    for (int k = grouped; k < width; k++) {
      double weight = w[offset + k];
      a += weight * x[column + k];
      b += weight * x[column + step + k];
      c += weight * x[column + 2 * step + k];
      d += weight * x[column + 3 * step + k];
    }
    out[0] = a;
    out[1] = b;
    out[2] = c;
    out[3] = d;
  }

  /** For a width of one or more whole groups. */
  void sumLanesOfEach(
      double[] w, int offset, int width, double[] x, int column, int step, double[] lanes) {
    for (int window = 0; window < TOGETHER; window++) {
      sumLanes(w, offset, width, x, column + window * step, lanes, window * LANES);
    }
  }

  private static void sumLanes(
      double[] w, int offset, int width, double[] x, int column, double[] lanes, int first) {
    double a = 0, b = 0, c = 0, d = 0;
    for (int k = 0; k < width; k += LANES) {
      a += w[offset + k] * x[column + k];
      b += w[offset + k + 1] * x[column + k + 1];
      c += w[offset + k + 2] * x[column + k + 2];
      d += w[offset + k + 3] * x[column + k + 3];
    }
    lanes[first] = a;
    lanes[first + 1] = b;
    lanes[first + 2] = c;
    lanes[first + 3] = d;
  }

  private static double total(double[] lanes, int first) {
    return (lanes[first] + lanes[first + 1]) + (lanes[first + 2] + lanes[first + 3]);
  }
}
