package dev.twiddle.internal.jvm.tile;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

/**
 * Adds up doubles. Along a range, each lane has a running sum of its own, since an addition must
 * wait for the one before it. Such a range holds whole groups of {@link VectorApi#LANES}.
 */
public class Sums {
  public static final Sums FASTEST = VectorApi.fastest(Sums.class, new Sums());

  /** Exactly what the sum of a and b has lost to its rounding. */
  public static double roundingOf(double a, double b, double sum) {
    double taken = sum - a;
    return (a - (sum - taken)) + (b - taken);
  }

  /** Adds each of any number of terms to a sum of its own, and adds up what those sums lose. */
  public void addEach(double[] terms, int count, double[] sums, double[] lost) {
    addEach(terms, 0, count, sums, lost);
  }

  static void addEach(double[] terms, int from, int to, double[] sums, double[] lost) {
    for (int i = from; i < to; i++) {
      double before = sums[i];
      double term = terms[i];
      double sum = before + term;
      lost[i] += roundingOf(before, term, sum);
      sums[i] = sum;
    }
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
