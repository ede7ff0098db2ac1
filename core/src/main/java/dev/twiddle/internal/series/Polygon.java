package dev.twiddle.internal.series;

import java.util.Arrays;

/** A convex polygon in the plane of x and y, which may be empty. */
final class Polygon {
  private final double[] xs;
  private final double[] ys;

  /** The corners are in their order around it. */
  Polygon(double[] xs, double[] ys) {
    this.xs = xs;
    this.ys = ys;
  }

  boolean isEmpty() {
    return xs.length == 0;
  }

  /** The greatest value of {@code a * x + b * y} within it. */
  double max(double a, double b) {
    double max = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < xs.length; i++) {
      max = Math.max(max, a * xs[i] + b * ys[i]);
    }
    return max;
  }

  /** The part in which {@code a * x + b * y} is at most {@code limit}. */
  Polygon clip(double a, double b, double limit) {
    if (max(a, b) <= limit) {
      return this;
    }
    double[] keptXs = new double[2 * xs.length];
    double[] keptYs = new double[2 * xs.length];
    int kept = 0;
    for (int i = 0; i < xs.length; i++) {
      int next = (i + 1) % xs.length;
      double here = a * xs[i] + b * ys[i] - limit;
      double there = a * xs[next] + b * ys[next] - limit;
      if (here <= 0) {
        keptXs[kept] = xs[i];
        keptYs[kept++] = ys[i];
      }
      if (here * there < 0) {
        double share = here / (here - there);
        keptXs[kept] = xs[i] + share * (xs[next] - xs[i]);
        keptYs[kept++] = ys[i] + share * (ys[next] - ys[i]);
      }
    }
    return new Polygon(Arrays.copyOf(keptXs, kept), Arrays.copyOf(keptYs, kept));
  }
}
