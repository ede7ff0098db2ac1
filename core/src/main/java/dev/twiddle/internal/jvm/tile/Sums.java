package dev.twiddle.internal.jvm.tile;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

/**
 * Adds up neighbouring doubles. Each lane has a running sum of its own, since an addition must wait
 * for the one before it. The ranges hold whole groups of {@link VectorApi#LANES}.
 */
public class Sums {
  public static final Sums FASTEST = VectorApi.fastest(Sums.class, new Sums());

  /** Exactly what the sum of a and b has lost to its rounding. */
  public static double roundingOf(double a, double b, double sum) {
    double taken = sum - a;
    return (a - (sum - taken)) + (b - taken);
  }

  /** Writes the sum of each lane. */
  public void plainly(double[] x, int from, int to, double[] sums) {
    double a = 0, b = 0, c = 0, d = 0;
    for (int i = from; i < to; i += LANES) {
      a += x[i];
      b += x[i + 1];
      c += x[i + 2];
      d += x[i + 3];
    }
    sums[0] = a;
    sums[1] = b;
    sums[2] = c;
    sums[3] = d;
  }

  /** Writes the sum of each lane, and what its additions have lost. */
  public void compensated(double[] x, int from, int to, double[] sums, double[] lost) {
    for (int lane = 0; lane < LANES; lane++) {
      double running = 0, error = 0;
      for (int i = from + lane; i < to; i += LANES) {
        double next = running + x[i];
        error += roundingOf(running, x[i], next);
        running = next;
      }
      sums[lane] = running;
      lost[lane] = error;
    }
  }
}
