package dev.twiddle.internal.library.filter.design;

import dev.twiddle.BadRowException;
import java.util.Arrays;

/**
 * The state of a filter in transposed direct form II whose input has always been 1. Times a
 * signal's first sample, it starts the filter with no transient. A filter with a pole at z = 1 has
 * no such state, which is a {@link BadRowException}.
 */
public final class SteadyState {
  private SteadyState() {}

  /**
   * The state of each section in a cascade, as scipy's {@code sosfilt_zi}. A section is a numerator
   * and then a denominator that is as long.
   */
  public static double[][] sosfiltZi(double[][] sos) {
    double[][] states = new double[sos.length][];
    double input = 1;
    for (int i = 0; i < sos.length; i++) {
      double[] b = Arrays.copyOfRange(sos[i], 0, sos[i].length / 2);
      double[] a = Arrays.copyOfRange(sos[i], b.length, sos[i].length);
      states[i] = stateFor(input, b, a);
      input *= gainAtZero(b, a);
    }
    return states;
  }

  /** One number fewer than the longer of b and a, as scipy's {@code lfilter_zi}. */
  public static double[] lfilterZi(double[] b, double[] a) {
    return stateFor(1, b, a);
  }

  private static double[] stateFor(double input, double[] b, double[] a) {
    if (a[0] == 0) {
      throw new BadRowException("the first coefficient of a denominator must not be zero");
    }
    double gain = gainAtZero(b, a);
    double[] state = new double[Math.max(b.length, a.length) - 1];
    double later = 0;
    for (int k = state.length; k > 0; k--) {
      later += (k < b.length ? b[k] : 0) - gain * (k < a.length ? a[k] : 0);
      state[k - 1] = input * later / a[0];
    }
    return state;
  }

  private static double gainAtZero(double[] b, double[] a) {
    double denominator = Arrays.stream(a).sum();
    if (denominator == 0) {
      throw new BadRowException(
          "the filter has no steady state, since the coefficients of a denominator sum to zero");
    }
    return Arrays.stream(b).sum() / denominator;
  }
}
