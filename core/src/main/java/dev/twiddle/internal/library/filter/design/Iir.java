package dev.twiddle.internal.library.filter.design;

import dev.twiddle.BadRowException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Recursive filters as second-order sections, each {@code b0, b1, b2, 1, a1, a2}. A method throws
 * {@link BadRowException} with the bare cause at an argument that it cannot take.
 *
 * <p>A design starts from an analog low-pass prototype whose cutoff is 1. Its poles move to the
 * wanted band, and then to the z-plane by the bilinear transform s = (z - 1) / (z + 1).
 */
public final class Iir {
  public static final int MAX_ORDER = 100;

  private Iir() {}

  /** A Butterworth filter, whose prototype has its poles on the unit circle. */
  public static double[][] butter(int order, double[] wn, BandType type, double fs) {
    return digital(polesOnEllipse(order, 1, 1), 1, wn, type, fs);
  }

  /** A Chebyshev filter of type I, with {@code rp} decibels of ripple in its passband. */
  public static double[][] cheby1(int order, double rp, double[] wn, BandType type, double fs) {
    Cutoffs.checkPositive("rp", rp);
    double epsilon = Math.sqrt(StrictMath.expm1(rp * StrictMath.log(10) / 10));
    // This is asinh(1 / epsilon) / order, which Java lacks.
    double mu =
        StrictMath.log1p((1 + 1 / (epsilon + StrictMath.hypot(1, epsilon))) / epsilon) / order;
    double gainAtZero = order % 2 == 1 ? 1 : 1 / StrictMath.hypot(1, epsilon);
    return digital(
        polesOnEllipse(order, StrictMath.sinh(mu), StrictMath.cosh(mu)), gainAtZero, wn, type, fs);
  }

  /** One section that removes {@code w0}, and is 3 dB down over a width of {@code w0 / q}. */
  public static double[][] notch(double w0, double q, double fs) {
    double centre = Cutoffs.normalize("w0", new double[] {w0}, fs)[0];
    Cutoffs.checkPositive("q", q);
    if (centre / q >= 1) {
      throw new BadRowException(
          "the width w0 / q must be below half of fs, but is " + w0 / q + " where fs is " + fs);
    }
    double gain = 1 / (1 + prewarp(centre / q));
    double middle = -2 * gain * StrictMath.cos(Math.PI * centre);
    return new double[][] {{gain, middle, gain, 1, middle, 2 * gain - 1}};
  }

  private static List<ComplexNumber> polesOnEllipse(
      int order, double realAxis, double imaginaryAxis) {
    return IntStream.range(0, Cutoffs.checkCount("order", order, MAX_ORDER))
        .mapToDouble(k -> Math.PI * (order - 1 - 2 * k) / (2 * order))
        .mapToObj(
            angle ->
                new ComplexNumber(
                    -realAxis * StrictMath.cos(angle), imaginaryAxis * StrictMath.sin(angle)))
        .toList();
  }

  private static double[][] digital(
      List<ComplexNumber> prototype, double gainAtZero, double[] wn, BandType type, double fs) {
    if (wn.length != type.edges()) {
      throw new BadRowException(
          String.format(
              "btype '%s' needs %s in wn, but it has %s",
              type, type.edges() == 1 ? "one frequency" : "two frequencies", wn.length));
    }
    double[] edges = Arrays.stream(Cutoffs.normalize("wn", wn, fs)).map(Iir::prewarp).toArray();
    List<ComplexNumber> zeros = new ArrayList<>();
    List<ComplexNumber> poles = new ArrayList<>();
    double gain = gainAtZero;
    for (ComplexNumber pole : prototype) {
      Factor factor = Factor.of(pole, type, edges);
      zeros.addAll(factor.zeros());
      // The gain grows by a moderate ratio for each factor, so it cannot overflow on the way.
      gain *= factor.numeratorAtOne();
      for (ComplexNumber analog : factor.poles()) {
        poles.add(bilinear(analog));
        gain /= ComplexNumber.ONE.minus(analog).abs();
      }
    }
    if (gain >= Double.MIN_NORMAL) {
      double[][] sections = Pairing.sections(zeros, poles, gain);
      if (Arrays.stream(sections).allMatch(Iir::isStable)) {
        return sections;
      }
    }
    throw new BadRowException(
        String.format(
            "doubles cannot hold a stable filter of order %s with wn %s where fs is %s;"
                + " lower the order or the ripple, or resample so that the bands are wider",
            prototype.size(), Arrays.toString(wn), fs));
  }

  /**
   * What one pole of the prototype becomes in the wanted band.
   *
   * @param poles those in the s-plane
   * @param zeros those in the z-plane, since some are at infinity in the s-plane
   * @param numeratorAtOne the magnitude of its numerator at s = 1, where z is infinite
   */
  private record Factor(
      List<ComplexNumber> poles, List<ComplexNumber> zeros, double numeratorAtOne) {
    static Factor of(ComplexNumber pole, BandType type, double[] edges) {
      double width = edges.length == 1 ? edges[0] : edges[1] - edges[0];
      double centreSquared = edges[0] * edges[edges.length - 1];
      ComplexNumber scaled = pole.times(width);
      ComplexNumber inverted = ComplexNumber.real(width).over(pole);
      ComplexNumber nyquist = ComplexNumber.real(-1);
      return switch (type) {
        case LOWPASS -> new Factor(List.of(scaled), List.of(nyquist), scaled.abs());
        case HIGHPASS -> new Factor(List.of(inverted), List.of(ComplexNumber.ONE), 1);
        case BANDPASS ->
            new Factor(
                roots(scaled, centreSquared), List.of(ComplexNumber.ONE, nyquist), scaled.abs());
        case BANDSTOP -> {
          ComplexNumber zero = bilinear(new ComplexNumber(0, Math.sqrt(centreSquared)));
          yield new Factor(
              roots(inverted, centreSquared), List.of(zero, zero.conjugate()), 1 + centreSquared);
        }
      };
    }
  }

  /** The two numbers with this sum and product. The smaller is a quotient, which cannot cancel. */
  private static List<ComplexNumber> roots(ComplexNumber sum, double product) {
    ComplexNumber half = sum.times(0.5);
    ComplexNumber offset = half.times(half).minus(ComplexNumber.real(product)).sqrt();
    ComplexNumber larger =
        half.times(offset.conjugate()).re() >= 0 ? half.plus(offset) : half.minus(offset);
    return List.of(larger, ComplexNumber.real(product).over(larger));
  }

  /** The analog frequency that the bilinear transform takes to this fraction of Nyquist's. */
  private static double prewarp(double frequency) {
    return StrictMath.tan(Math.PI * frequency / 2);
  }

  private static ComplexNumber bilinear(ComplexNumber s) {
    return ComplexNumber.ONE.plus(s).over(ComplexNumber.ONE.minus(s));
  }

  /** Whether both poles are inside the unit circle, after the coefficients have been rounded. */
  private static boolean isStable(double[] section) {
    return section[5] < 1 && Math.abs(section[4]) < 1 + section[5];
  }
}
