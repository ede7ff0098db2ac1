package dev.twiddle.internal.jvm.tile;

/**
 * The magnitudes of complex numbers. {@code Math.hypot} is slow, so it serves only where it must.
 */
public class Magnitudes {
  public static final Magnitudes FASTEST = VectorApi.fastest(Magnitudes.class, new Magnitudes());

  /** A magnitude within these bounds has lost nothing to its square's underflow or overflow. */
  static final double SMALLEST_SAFE = 0x1p-480;

  static final double LARGEST_SAFE = 0x1p500;

  /** The result must have an array of its own. */
  public final void compute(double[] out, double[] re, double[] im, int count) {
    int grouped = count - count % VectorApi.LANES;
    rootOfSquares(out, re, im, grouped, count);
    repair(out, re, im, safeRoots(out, re, im, grouped), count);
  }

  /** Takes the roots for whole groups of lanes, and counts the first that are known to be safe. */
  int safeRoots(double[] out, double[] re, double[] im, int count) {
    rootOfSquares(out, re, im, 0, count);
    return 0;
  }

  private static void rootOfSquares(double[] out, double[] re, double[] im, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = Math.sqrt(re[i] * re[i] + im[i] * im[i]);
    }
  }

  /** Computes again the magnitudes that are not within the safe bounds. */
  private static void repair(double[] out, double[] re, double[] im, int from, int to) {
    for (int i = nextUnsafe(out, from, to); i < to; i = nextUnsafe(out, i + 1, to)) {
      out[i] = Math.hypot(re[i], im[i]);
    }
  }

  private static int nextUnsafe(double[] magnitudes, int from, int to) {
    for (int i = from; i < to; i++) {
      if (!(magnitudes[i] > SMALLEST_SAFE && magnitudes[i] < LARGEST_SAFE)) {
        return i;
      }
    }
    return to;
  }
}
