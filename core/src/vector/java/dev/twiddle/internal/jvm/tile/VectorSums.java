package dev.twiddle.internal.jvm.tile;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;
import static jdk.incubator.vector.DoubleVector.SPECIES_256;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/** {@link Sums} with a vector for the four lanes. */
public final class VectorSums extends Sums {
  @Override
  public void plainly(double[] x, int from, int to, double[] sums) {
    DoubleVector running = broadcast(SPECIES_256, 0.0);
    for (int i = from; i < to; i += LANES) {
      running = running.add(fromArray(SPECIES_256, x, i));
    }
    running.intoArray(sums, 0);
  }

  @Override
  public void compensated(double[] x, int from, int to, double[] sums, double[] lost) {
    DoubleVector running = broadcast(SPECIES_256, 0.0), error = broadcast(SPECIES_256, 0.0);
    for (int i = from; i < to; i += LANES) {
      DoubleVector term = fromArray(SPECIES_256, x, i);
      DoubleVector next = running.add(term), taken = next.sub(running);
      error = error.add(running.sub(next.sub(taken)).add(term.sub(taken)));
      running = next;
    }
    running.intoArray(sums, 0);
    error.intoArray(lost, 0);
  }
}
