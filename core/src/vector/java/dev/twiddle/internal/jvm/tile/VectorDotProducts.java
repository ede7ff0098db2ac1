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
  void sumLanesOfEach(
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
}
