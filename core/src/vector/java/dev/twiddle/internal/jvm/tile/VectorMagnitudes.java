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
  int safeRoots(double[] out, double[] re, double[] im, int count) {
    // A root that is too small counts as one that is too large, and a NaN stays in the total.
    DoubleVector total = DoubleVector.zero(FOUR),
        large = DoubleVector.broadcast(FOUR, LARGEST_SAFE);
    for (int i = 0; i < count; i += LANES) {
      DoubleVector a = fromArray(FOUR, re, i), b = fromArray(FOUR, im, i);
      DoubleVector root = EXACT.cast(a.mul(a).add(b.mul(b)).sqrt());
      root.intoArray(out, i);
      total =
          EXACT.cast(total).add(root.blend(large, root.compare(VectorOperators.LE, SMALLEST_SAFE)));
    }
    double headroom = LARGEST_SAFE - EXACT.cast(total).reduceLanes(VectorOperators.ADD);
    return count * Math.max(0, (int) Math.signum(headroom));
  }
}
