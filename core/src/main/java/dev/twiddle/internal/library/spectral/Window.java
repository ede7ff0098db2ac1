package dev.twiddle.internal.library.spectral;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ComplexRoot;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A window in its periodic form, which suits spectral analysis. Its text is what SQL calls it. */
public sealed interface Window extends Serializable {

  /** The weight of sample i, in a period of n samples. */
  double at(int i, int n);

  default double[] values(int n) {
    double[] values = new double[n];
    Arrays.setAll(values, i -> n == 1 && !(this instanceof Given) ? 1 : at(i, n));
    return values;
  }

  /** The symmetric form, which suits the design of a filter with n taps. An array is as given. */
  default double[] symmetric(int n) {
    if (this instanceof Given given && given.weights().size() != n) {
      throw new BadRowException("the filter has " + n + " taps, but the window is an " + given);
    }
    if (n == 1 || this instanceof Given) {
      return values(n);
    }
    double[] values = new double[n];
    Arrays.setAll(values, i -> at(Math.min(i, n - 1 - i), n - 1));
    return values;
  }

  /** A parameter that takes a name, or an array of weights. */
  static Parameter.Constant<Window> parameter() {
    return Parameter.Constant.of(
        "window",
        Parameter.Form.WINDOW,
        null,
        (name, given) ->
            given instanceof double[] weights ? Given.of(weights) : parse(given.toString()));
  }

  static Window parse(String text) {
    String name = text.toLowerCase(Locale.ROOT).replaceAll("\\s", "");
    for (Cosines window : Cosines.values()) {
      if (window.toString().equals(name)) {
        return window;
      }
    }
    Matcher call =
        Pattern.compile("(tukey|kaiser)\\(([+-]?(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?)\\)")
            .matcher(name);
    if (!call.matches()) {
      throw new IllegalArgumentException(
          "window must be one of "
              + Arrays.toString(Cosines.values())
              + ", tukey(alpha), kaiser(beta) or an array, but is '"
              + text
              + "'");
    }
    double parameter = Double.parseDouble(call.group(2));
    return call.group(1).equals("tukey") ? new Tukey(parameter) : new Kaiser(parameter);
  }

  /** Sums of cosines, with alternating signs. */
  @SuppressWarnings("ImmutableEnumChecker")
  enum Cosines implements Window {
    BOXCAR(1),
    HANN(0.5, 0.5),
    HAMMING(0.54, 0.46),
    BLACKMAN(0.42, 0.5, 0.08),
    BLACKMANHARRIS(0.35875, 0.48829, 0.14128, 0.01168),
    FLATTOP(0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368);

    private final double[] weights;

    Cosines(double... weights) {
      this.weights = weights;
    }

    @Override
    public double at(int i, int n) {
      ComplexRoot turn = Complex.DOUBLE.root(n);
      double sum = 0;
      for (int k = 0; k < weights.length; k++) {
        sum += (k % 2 == 0 ? weights[k] : -weights[k]) * turn.re((long) k * i);
      }
      return sum;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Flat, but for a share alpha at its ends. */
  record Tukey(double alpha) implements Window {
    @Override
    public double at(int i, int n) {
      double ramp = Math.min(alpha, 1) * n / 2;
      int fromEnd = Math.min(i, n - i);
      return fromEnd >= ramp ? 1 : 0.5 * (1 - StrictMath.cos(Math.PI * fromEnd / ramp));
    }

    @Override
    public String toString() {
      return "tukey(" + alpha + ")";
    }
  }

  record Kaiser(double beta) implements Window {
    /** Past this, the Bessel function overflows a double. */
    private static final int LARGEST_BETA = 700;

    public Kaiser {
      if (Math.abs(beta) > LARGEST_BETA) {
        throw new IllegalArgumentException(
            "the beta of kaiser must be at most " + LARGEST_BETA + ", but is " + beta);
      }
    }

    @Override
    public double at(int i, int n) {
      return bessel(beta * beta * ((double) i * (n - i)) / ((double) n * n))
          / bessel(beta * beta / 4);
    }

    /** I0(x) from (x/2)², by its series, whose terms are all positive. */
    private static double bessel(double quarterSquare) {
      double sum = 1;
      double term = 1;
      for (int k = 1; term > sum * 0x1p-60; k++) {
        term *= quarterSquare / (k * k);
        sum += term;
      }
      return sum;
    }

    @Override
    public String toString() {
      return "kaiser(" + beta + ")";
    }
  }

  /** A user's own weights. */
  record Given(List<Double> weights) implements Window {
    public Given {
      if (weights.isEmpty() || !weights.stream().allMatch(Double::isFinite)) {
        throw new IllegalArgumentException("a window array must hold finite numbers, one or more");
      }
    }

    public static Given of(double[] weights) {
      return new Given(Arrays.stream(weights).boxed().toList());
    }

    @Override
    public double at(int i, int n) {
      return weights.get(i);
    }

    @Override
    public String toString() {
      return "array of " + weights.size();
    }
  }
}
