package dev.twiddle.internal.library.filter;

import dev.twiddle.internal.graph.Bands;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.Real;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Filters of finite response as banded products. A signal is zero beyond its ends. */
final class Polyphase {
  private Polyphase() {}

  /**
   * The bands that put {@code up - 1} zeros after each sample, filter with the taps times {@code
   * up}, and keep every {@code down}-th result. Each band has only the taps that meet a sample.
   *
   * @param delay the results to leave out at the start, before any is kept
   */
  static Bands bands(Real type, double[] taps, int up, int down, int delay) {
    int[] starts = new int[up];
    List<double[]> weights = new ArrayList<>();
    for (int phase = 0; phase < up; phase++) {
      long time = (long) phase * down + delay;
      int firstTap = (int) (time % up);
      double[] band = new double[(taps.length - firstTap + up - 1) / up];
      Arrays.setAll(band, k -> up * taps[firstTap + (band.length - 1 - k) * up]);
      starts[phase] = (int) (time / up) - (band.length - 1);
      weights.add(band);
    }
    return Bands.of(type, down, starts, weights);
  }

  /** The signal at the rate that the bands give. */
  static Node resample(Node x, Bands bands) {
    return product(x, bands, SignalLength.of(x).times(bands.count(), bands.step()));
  }

  /** The dot product of the weights with each window, the first of which begins at a position. */
  static Node correlate(Node x, double[] weights, int start, SignalLength result) {
    return product(x, Bands.of((Real) x.type(), 1, new int[] {start}, List.of(weights)), result);
  }

  private static Node product(Node x, Bands bands, SignalLength result) {
    return new Node.Banded(x, bands, x.length(), result.longest(), result.axis());
  }
}
