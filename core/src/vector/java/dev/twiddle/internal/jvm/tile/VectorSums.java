package dev.twiddle.internal.jvm.tile;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;
import static dev.twiddle.internal.jvm.tile.Vectors.EXACT;
import static dev.twiddle.internal.jvm.tile.Vectors.FOUR;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/** {@link Sums} with a vector for the four lanes. */
public final class VectorSums extends Sums {
  @Override
  public void addEach(double[] terms, int count, double[] sums, double[] lost) {
    int grouped = count - count % LANES;
    for (int i = 0; i < grouped; i += LANES) {
      DoubleVector before = fromArray(FOUR, sums, i), term = fromArray(FOUR, terms, i);
      DoubleVector sum = before.add(term), taken = sum.sub(before);
      DoubleVector rounding = before.sub(sum.sub(taken)).add(term.sub(taken));
      EXACT.cast(fromArray(FOUR, lost, i).add(rounding)).intoArray(lost, i);
      EXACT.cast(sum).intoArray(sums, i);
    }
    addEach(terms, grouped, count, sums, lost);
  }

  @Override
  public void plainly(double[] x, int from, int to, double[] sums) {
    DoubleVector running = broadcast(FOUR, 0.0);
    for (int i = from; i < to; i += LANES) {
      running = EXACT.cast(running).add(fromArray(FOUR, x, i));
    }
    running.intoArray(sums, 0);
  }

  @Override
  public void compensated(double[] x, int from, int to, double[] sums, double[] lost) {
    DoubleVector running = broadcast(FOUR, 0.0), error = broadcast(FOUR, 0.0);
    for (int i = from; i < to; i += LANES) {
      DoubleVector term = fromArray(FOUR, x, i);
      DoubleVector next = EXACT.cast(running).add(term), taken = next.sub(running);
      error = EXACT.cast(error).add(EXACT.cast(running).sub(next.sub(taken)).add(term.sub(taken)));
      running = next;
    }
    running.intoArray(sums, 0);
    EXACT.cast(error).intoArray(lost, 0);
  }
}
