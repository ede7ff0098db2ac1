package dev.twiddle.internal.jvm.tile;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;
import static dev.twiddle.internal.jvm.tile.Vectors.EXACT;
import static dev.twiddle.internal.jvm.tile.Vectors.FOUR;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/** {@link Magnitudes} that checks the bounds while it waits for the square roots. */
public final class VectorMagnitudes extends Magnitudes {
  @Override
  public void compute(double[] out, double[] re, double[] im, int count) {
    int grouped = count - count % LANES;
    int checked = grouped;
    for (int i = 0; i < grouped; i += LANES) {
      DoubleVector a = fromArray(FOUR, re, i), b = fromArray(FOUR, im, i);
      DoubleVector root = EXACT.cast(a.mul(a).add(b.mul(b)).sqrt());
      root.intoArray(out, i);
      if (!root.compare(VectorOperators.GT, SMALLEST_SAFE).allTrue()
          || !root.lt(LARGEST_SAFE).allTrue()) {
        checked = Math.min(checked, i);
      }
    }
    rootOfSquares(out, re, im, grouped, count);
    repair(out, re, im, checked, count);
  }
}
