package dev.twiddle.internal.series;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;

/**
 * Parallel lines through the numbered stamps of each stretch, by least squares. Their slope is the
 * period that sizes the long gaps between the stretches.
 */
final class LineFit {
  /** A gap's size is open if this many standard errors reach {@link #MARGIN} periods. */
  private static final double STANDARD_ERRORS = 3.5;

  private static final double MARGIN = 0.45;

  private final Steps steps;
  private final long[] periods;
  private final List<Stretch> stretches;
  private final double period;
  private final double varianceOfAStamp;
  private final double varianceOfThePeriod;

  /** {@code rough} is the period that serves if no stretch has two stamps. */
  LineFit(Steps steps, long[] periods, List<Stretch> stretches, double rough) {
    this.steps = steps;
    this.periods = periods;
    this.stretches = stretches;
    double spread = 0;
    double product = 0;
    for (Stretch stretch : stretches) {
      double[] positions = centred(stretch, step -> (double) periods[step]);
      double[] late = lateness(stretch, rough);
      for (int i = 0; i < late.length; i++) {
        spread += positions[i] * positions[i];
        product += positions[i] * late[i];
      }
    }
    this.period = spread == 0 ? rough : rough + product / spread;

    double squares = 0;
    long freedom = -1;
    long crossings = 0;
    for (Stretch stretch : stretches) {
      double[] late = lateness(stretch, period);
      for (int i = 0; i < late.length; i++) {
        squares += late[i] * late[i];
        crossings += i > 0 && late[i] * late[i - 1] < 0 ? 1 : 0;
      }
      freedom += late.length - 1;
    }
    this.varianceOfAStamp = freedom > 0 ? squares / freedom : 0;
    // Stamps that stay on one side of their line for long say less than independent ones would.
    double dependence = Math.max(1, freedom / (2.0 * Math.max(1, crossings)));
    this.varianceOfThePeriod = spread == 0 ? 0 : dependence * varianceOfAStamp / spread;
  }

  double period() {
    return period;
  }

  /**
   * Writes the periods of each step between two stretches, and gives the first that is in doubt.
   *
   * @param given the period that the user states, whose gaps are never in doubt
   * @param isRough whether the two stamps beside a gap may be too far off to measure it alone
   */
  OptionalInt sizeGaps(OptionalDouble given, boolean isRough) {
    OptionalInt unsure = OptionalInt.empty();
    for (int i = 1; i < stretches.size(); i++) {
      Stretch before = stretches.get(i - 1);
      Stretch after = stretches.get(i);
      int step = before.last();
      double length = steps.length(step);
      double variance = Math.pow(length / period, 2) * varianceOfThePeriod;
      if (isRough && !Steps.isNear(length, period)) {
        length += lateness(before, period)[before.stamps() - 1] - lateness(after, period)[0];
        variance += varianceOfAStamp * (1.0 / before.stamps() + 1.0 / after.stamps());
      }
      periods[step] = Math.max(1, Math.round(length / given.orElse(period)));
      if (given.isEmpty()
          && unsure.isEmpty()
          && STANDARD_ERRORS * Math.sqrt(variance) > MARGIN * period) {
        unsure = OptionalInt.of(step);
      }
    }
    return unsure;
  }

  /** How far each stamp lies after the line of this slope through the stretch's middle. */
  private double[] lateness(Stretch stretch, double slope) {
    return centred(stretch, step -> steps.length(step) - periods[step] * slope);
  }

  /** The running sum of something about each step, at each stamp and less its mean. */
  private static double[] centred(Stretch stretch, IntToDoubleFunction ofStep) {
    double[] sums = new double[stretch.stamps()];
    for (int i = 1; i < sums.length; i++) {
      sums[i] = sums[i - 1] + ofStep.applyAsDouble(stretch.first() + i - 1);
    }
    double mean = Arrays.stream(sums).sum() / sums.length;
    Arrays.setAll(sums, i -> sums[i] - mean);
    return sums;
  }
}
