package dev.twiddle.internal.plan;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * How soon a recursive filter forgets its input, which lets stretches of a line run side by side.
 */
final class Settling {
  /** A filter that takes more samples to settle runs along whole lines. */
  private static final int LONGEST = 4096;

  /**
   * The share of its peak below which even a long tail of a response is lost in a double's
   * rounding.
   */
  private static final double NEGLIGIBLE = 0x1p-66;

  /** A batch has enough shorter lines to keep a device busy. */
  private static final int SHORTEST_LINE = 1024;

  private Settling() {}

  /** The samples after which the response to an impulse is negligible, if a line has many more. */
  static OptionalInt warmUp(Node.Recurrence node) {
    if (!(node.recursion() instanceof Recursion.Cascade cascade)
        || node.sourceBlock() < SHORTEST_LINE) {
      return OptionalInt.empty();
    }
    double[] response = responseOf(cascade);
    double peak = Arrays.stream(response).map(Math::abs).max().orElseThrow();
    int length = response.length;
    while (length > 0 && Math.abs(response[length - 1]) < NEGLIGIBLE * peak) {
      length--;
    }
    return length <= Math.min(LONGEST, node.sourceBlock() / 4) && Double.isFinite(peak)
        ? OptionalInt.of(length)
        : OptionalInt.empty();
  }

  private static double[] responseOf(Recursion.Cascade cascade) {
    double[] table = Values.read(Real.DOUBLE, cascade.table().row()).floats();
    double[] x = new double[2 * LONGEST];
    x[0] = 1;
    for (int b = 0; b < table.length; b += cascade.pitch()) {
      int a = b + cascade.denominator();
      double[] state = new double[cascade.order() + 1];
      for (int i = 0; i < x.length; i++) {
        double y = state[0] + table[b] * x[i];
        for (int k = 1; k < state.length; k++) {
          state[k - 1] = state[k] + table[b + k] * x[i] - table[a + k] * y;
        }
        x[i] = y;
      }
    }
    return x;
  }
}
