package dev.twiddle.internal.jvm.tile;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;
import static dev.twiddle.internal.jvm.tile.Vectors.EXACT;
import static dev.twiddle.internal.jvm.tile.Vectors.FOUR;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/** {@link DotProducts} with a vector for the four lanes. */
public final class VectorDotProducts extends DotProducts {
  @Override
  public void several(
      double[] weights,
      int offset,
      int width,
      double[] x,
      int column,
      int step,
      double[] products) {
    int grouped = width - width % LANES;
    sumLanes(weights, offset, grouped, x, column, step, products);
    double a = total(products, 0), b = total(products, LANES);
    double c = total(products, 2 * LANES), d = total(products, 3 * LANES);
    for (int k = grouped; k < width; k++) {
      double weight = weights[offset + k];
      a += weight * x[column + k];
      b += weight * x[column + step + k];
      c += weight * x[column + 2 * step + k];
      d += weight * x[column + 3 * step + k];
    }
    products[0] = a;
    products[1] = b;
    products[2] = c;
    products[3] = d;
  }

  private static void sumLanes(
      double[] weights, int offset, int width, double[] x, int column, int step, double[] lanes) {
    DoubleVector a = broadcast(FOUR, 0.0), b = a, c = a, d = a;
    for (int k = 0; k < width; k += LANES) {
      DoubleVector weight = fromArray(FOUR, weights, offset + k);
      a = EXACT.cast(a).add(weight.mul(fromArray(FOUR, x, column + k)));
      b = EXACT.cast(b).add(weight.mul(fromArray(FOUR, x, column + step + k)));
      c = EXACT.cast(c).add(weight.mul(fromArray(FOUR, x, column + 2 * step + k)));
      d = EXACT.cast(d).add(weight.mul(fromArray(FOUR, x, column + 3 * step + k)));
    }
    EXACT.cast(a).intoArray(lanes, 0);
    EXACT.cast(b).intoArray(lanes, LANES);
    EXACT.cast(c).intoArray(lanes, 2 * LANES);
    EXACT.cast(d).intoArray(lanes, 3 * LANES);
  }

  private static double total(double[] lanes, int first) {
    return (lanes[first] + lanes[first + 1]) + (lanes[first + 2] + lanes[first + 3]);
  }
}
