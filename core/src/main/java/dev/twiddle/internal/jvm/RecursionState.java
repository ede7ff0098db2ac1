package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.jvm.tile.Sums;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a recursion along one line at a time, in place. A line may come in several pieces. */
final class RecursionState {
  /** Null for a running sum. */
  private final @Nullable CascadeFilter filter;

  /** A filter's delays, or the sum and what its rounding has lost. */
  private final double[] state;

  RecursionState(Recursion recursion) {
    if (recursion instanceof Recursion.Cascade cascade) {
      filter = new CascadeFilter(cascade);
      state = new double[cascade.sections() * cascade.order()];
    } else {
      filter = null;
      state = new double[2];
    }
  }

  void startLine(double firstSample) {
    if (filter != null) {
      filter.start(state, firstSample);
    } else {
      Arrays.fill(state, 0);
    }
  }

  void run(double[] x, int from, int to) {
    if (filter != null) {
      filter.run(state, x, from, to);
    } else {
      accumulate(x, from, to);
    }
  }

  private void accumulate(double[] x, int from, int to) {
    double sum = state[0];
    double lost = state[1];
    for (int i = from; i < to; i++) {
      double next = sum + x[i];
      lost += Sums.roundingOf(sum, x[i], next);
      sum = next;
      x[i] = LineSums.total(sum, lost);
    }
    state[0] = sum;
    state[1] = lost;
  }
}
