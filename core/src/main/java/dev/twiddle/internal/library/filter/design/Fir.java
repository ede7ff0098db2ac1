package dev.twiddle.internal.library.filter.design;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.library.spectral.Window;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Filters of finite response, by the window method. */
public final class Fir {
  private static final int MAX_CUTOFFS = 100;

  private Fir() {}

  /**
   * The ideal response times a symmetric window, scaled to a gain of 1 in its first passband. It
   * throws {@link BadRowException} with the bare cause. The caller bounds {@code numtaps}.
   *
   * @param cutoff the edges between bands that are passed and stopped in turn
   * @param passZero whether the first band, which starts at 0, is passed
   */
  public static double[] firwin(
      int numtaps, double[] cutoff, Window window, boolean passZero, double fs) {
    Cutoffs.checkCount("the count of frequencies in cutoff", cutoff.length, MAX_CUTOFFS);
    boolean passNyquist = passZero == (cutoff.length % 2 == 0);
    if (passNyquist && numtaps % 2 == 0) {
      throw new BadRowException(
          "a filter that passes half of fs needs an odd numtaps, but it is " + numtaps);
    }
    DoubleStream.Builder passbands = DoubleStream.builder();
    if (passZero) {
      passbands.add(0);
    }
    Arrays.stream(Cutoffs.normalize("cutoff", cutoff, fs)).forEach(passbands);
    if (passNyquist) {
      passbands.add(1);
    }
    return windowed(passbands.build().toArray(), window.symmetric(numtaps));
  }

  /** Each two edges bound a passband, as fractions of the Nyquist frequency. */
  private static double[] windowed(double[] edges, double[] window) {
    double middle = (window.length - 1) / 2.0;
    double[] taps = new double[window.length];
    Arrays.setAll(taps, i -> window[i] * ideal(edges, Math.abs(i - middle)));

    double reference = edges[0] == 0 ? 0 : edges[1] == 1 ? 1 : (edges[0] + edges[1]) / 2;
    double gain =
        IntStream.range(0, taps.length)
            .mapToDouble(i -> taps[i] * StrictMath.cos(Math.PI * (i - middle) * reference))
            .sum();
    if (!Double.isFinite(1 / gain)) {
      throw new BadRowException(
          "with numtaps " + taps.length + ", this window leaves no gain in the passband");
    }
    return Arrays.stream(taps).map(tap -> tap / gain).toArray();
  }

  /** The impulse response of the ideal filter, at a distance from its middle. */
  private static double ideal(double[] edges, double lag) {
    double sum = 0;
    for (int i = 0; i < edges.length; i += 2) {
      sum += lowpass(edges[i + 1], lag) - lowpass(edges[i], lag);
    }
    return sum;
  }

  private static double lowpass(double edge, double lag) {
    return lag == 0 ? edge : StrictMath.sin(Math.PI * (edge * lag)) / (Math.PI * lag);
  }
}
