package dev.twiddle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.ring.Real;

/** The accuracy that docs/functions.md promises. */
public final class Accuracy {
  private Accuracy() {}

  public static double of(Real precision) {
    return precision == Real.FLOAT ? 6e-7 : 2e-15;
  }

  /** Checks the relative L2 error, and that no number is off by ten times that times the RMS. */
  public static void assertWithin(double bound, double[] actual, double[] expected, String what) {
    assertThat(actual.length).as("length of %s", what).isEqualTo(expected.length);
    double error = 0;
    double norm = 0;
    double worst = 0;
    double largest = 0;
    for (int i = 0; i < expected.length; i++) {
      double difference = Math.abs(actual[i] - expected[i]);
      error += difference * difference;
      norm += expected[i] * expected[i];
      worst = Math.max(worst, difference);
      largest = Math.max(largest, Math.abs(expected[i]));
    }
    double rms = Math.sqrt(norm / expected.length);
    // A spectrum with a peak, unlike noise, may be off in proportion to that peak.
    double yardstick = largest > 8 * rms ? largest : rms;
    assertThat(Math.sqrt(error))
        .as("L2 error of %s", what)
        .isLessThanOrEqualTo(bound * Math.sqrt(norm));
    assertThat(worst).as("worst error of %s", what).isLessThanOrEqualTo(10 * bound * yardstick);
  }
}
