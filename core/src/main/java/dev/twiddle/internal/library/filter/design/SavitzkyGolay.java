package dev.twiddle.internal.library.filter.design;

import dev.twiddle.BadRowException;
import java.util.Arrays;

/**
 * The weights that fit a polynomial to a window by least squares, and evaluate it at one place.
 *
 * <p>The fit is a sum over Gram's polynomials, which are orthonormal on evenly spaced points. That
 * needs no linear system, and stays accurate where one in powers of x would not.
 */
public final class SavitzkyGolay {
  /** Past this degree, the recurrence loses too many digits at the ends of a short window. */
  public static final int MAX_POLYORDER = 20;

  private SavitzkyGolay() {}

  /**
   * The weights for a dot product with the window, as scipy's {@code savgol_coeffs} with {@code
   * use='dot'}. It throws {@link BadRowException} with the bare cause.
   *
   * @param deriv which derivative of the fit to take; one past {@code polyorder} gives zeros
   * @param delta the spacing of the samples
   * @param position where to evaluate it, in samples from the window's first
   */
  public static double[] coefficients(
      int windowLength, int polyorder, int deriv, double delta, double position) {
    double[] wanted = polynomials(windowLength, polyorder, deriv, delta, position);
    double[][] projection = projection(windowLength, polyorder);
    double[] weights = new double[windowLength];
    for (int k = deriv; k <= polyorder; k++) {
      for (int i = 0; i < windowLength; i++) {
        weights[i] += projection[k][i] * wanted[k];
      }
    }
    return weights;
  }

  /** For each of Gram's polynomials, the weights that give its coefficient in a window's fit. */
  public static double[][] projection(int windowLength, int polyorder) {
    double[] steps = recurrence(windowLength, polyorder);
    double[][] weights = new double[polyorder + 1][windowLength];
    for (int i = 0; i < windowLength; i++) {
      double[] atSample = gram(steps, i - (windowLength - 1) / 2.0, 0);
      for (int k = 0; k <= polyorder; k++) {
        weights[k][i] = atSample[k] / windowLength;
      }
    }
    return weights;
  }

  /** One derivative of each of Gram's polynomials, at a position in the window. */
  public static double[] polynomials(
      int windowLength, int polyorder, int deriv, double delta, double position) {
    check(windowLength, polyorder, deriv, delta);
    if (deriv > polyorder) {
      return new double[polyorder + 1];
    }
    double scale = StrictMath.pow(delta, deriv);
    double x = position - (windowLength - 1) / 2.0;
    return Arrays.stream(gram(recurrence(windowLength, polyorder), x, deriv))
        .map(value -> value / scale)
        .toArray();
  }

  /** Throws {@link BadRowException} with the bare cause at an argument that is out of range. */
  public static void check(int windowLength, int polyorder, int deriv, double delta) {
    if (polyorder < 0 || polyorder > MAX_POLYORDER) {
      throw new BadRowException(
          "polyorder must be from 0 to " + MAX_POLYORDER + ", but is " + polyorder);
    }
    if (polyorder >= windowLength) {
      throw new BadRowException(
          "polyorder is "
              + polyorder
              + ", but must be below the window's length of "
              + windowLength);
    }
    if (deriv < 0) {
      throw new BadRowException("deriv must not be negative, but is " + deriv);
    }
    if (delta == 0 || !Double.isFinite(delta)) {
      throw new BadRowException("delta must be finite and not zero, but is " + delta);
    }
  }

  /** The b(k) in b(k + 1) p(k + 1) = x p(k) - b(k) p(k - 1), for n points about x = 0. */
  private static double[] recurrence(double n, int degree) {
    double[] steps = new double[degree + 1];
    Arrays.setAll(steps, k -> k == 0 ? 0 : k * Math.sqrt((n * n - k * k) / (16.0 * k * k - 4)));
    return steps;
  }

  /** One derivative of each polynomial at x. The polynomials have a mean square of 1. */
  private static double[] gram(double[] steps, double x, int deriv) {
    double[] lower = deriv == 0 ? new double[steps.length] : gram(steps, x, deriv - 1);
    double[] values = new double[steps.length];
    values[0] = deriv == 0 ? 1 : 0;
    for (int k = 0; k + 1 < steps.length; k++) {
      double before = k == 0 ? 0 : steps[k] * values[k - 1];
      values[k + 1] = (x * values[k] + deriv * lower[k] - before) / steps[k + 1];
    }
    return values;
  }
}
