package dev.twiddle.internal.series;

import dev.twiddle.BadRowException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The resolution of stamps, where that is coarse beside their steps.
 *
 * @param tick what every step is a multiple of, or 0 if no such thing shows
 * @param noise how far a step may be from such a multiple, as when times are floating-point
 */
record Clock(double tick, double noise) {
  /** A finer clock moves a stamp by less than the margin that jitter is given. */
  private static final int MOST_TICKS_IN_A_STEP = 32;

  /** Fewer evenly spread skips than this could be lost samples that fell so by chance. */
  private static final int FEWEST_SKIPS = 4;

  /** Skips are no random losses if those would be as evenly spread less often than this. */
  private static final double LEAST_CHANCE = 1e-3;

  /** Numbers from here up count from an epoch, and are no sample numbers. */
  private static final double EPOCH_SIZED = 1e9;

  static Clock of(Steps steps) {
    double median = steps.median();
    for (int ticks = 1; ticks <= MOST_TICKS_IN_A_STEP; ticks++) {
      double tick = median / ticks;
      double noise = 0;
      for (int i = 0; i < steps.count() && noise <= tick / 100; i++) {
        double length = steps.length(i);
        if (length < Steps.LONG_GAP * median) {
          noise = Math.max(noise, Math.abs(length - tick * Math.max(1, Math.rint(length / tick))));
        }
      }
      if (noise <= tick / 100) {
        return new Clock(meanTick(steps, tick), noise);
      }
    }
    return new Clock(0, 0);
  }

  /** The errors of floating-point steps cancel in their sum. */
  private static double meanTick(Steps steps, double rough) {
    double longest = Steps.LONG_GAP * steps.median();
    return steps.stream().filter(length -> length < longest).sum()
        / steps.stream()
            .filter(length -> length < longest)
            .map(each -> Math.rint(each / rough))
            .sum();
  }

  boolean isPowerOf(int base) {
    double exponent = Math.log(tick) / Math.log(base);
    return Math.abs(exponent - Math.rint(exponent)) < 1e-3;
  }

  /**
   * Refuses steps of one tick among which steps of two, the skips, are evenly spread. A rate a
   * little under the clock's leaves those, and so do samples that are lost in a pattern.
   *
   * <p>Such a rate spaces its skips by one of two neighbouring counts of steps, and a lost sample
   * only shortens a spacing. Random losses have no such greatest spacing.
   *
   * @param start the first time
   */
  void checkSkips(Steps steps, Timeline.Kind kind, double start) {
    if (kind == Timeline.Kind.DATE || !Steps.isNear(tick, steps.median())) {
      return;
    }
    long[] ticks = steps.rounded(tick);
    int[] breaks = IntStream.range(0, ticks.length).filter(i -> ticks[i] > 1).toArray();
    int[] spacings =
        IntStream.range(1, breaks.length)
            .filter(i -> ticks[breaks[i - 1]] == 2 && ticks[breaks[i]] == 2)
            .map(i -> breaks[i] - breaks[i - 1])
            .toArray();
    if (spacings.length < FEWEST_SKIPS - 1) {
      return;
    }
    int greatest = Arrays.stream(spacings).max().orElseThrow();
    long longer = Arrays.stream(spacings).filter(each -> each == greatest).count();
    long shorter = Arrays.stream(spacings).filter(each -> each == greatest - 1).count();
    long even = longer + shorter;
    double unbroken = 1 - (double) breaks.length / ticks.length;
    boolean isEven =
        even == spacings.length || Math.pow(1 - unbroken * unbroken, even - 1.0) < LEAST_CHANCE;
    int ends = Math.max(breaks[0], ticks.length - 1 - breaks[breaks.length - 1]);
    // One spacing throughout is also what a program leaves that drops every tenth row.
    boolean hasTwoSpacings = Math.min(longer, shorter) > even / 16;
    boolean countsSamples =
        kind == Timeline.Kind.NUMBER && tick == 1 && Math.abs(start) < EPOCH_SIZED;
    if (isEven
        && greatest > 1
        && ends <= greatest
        && (hasTwoSpacings || (isPowerOf(1000) && !countsSamples))) {
      double spacing = greatest - (double) shorter / even;
      throw new BadRowException(
          String.format(
              Locale.ROOT,
              "the stamps cannot tell a rate of %.6g with evenly spread gaps, as %s, from a rate"
                  + " near %.4g with rounded stamps; give fs",
              1 / tick,
              steps.between(breaks[0]),
              spacing / (spacing + 1) / tick));
    }
  }
}
