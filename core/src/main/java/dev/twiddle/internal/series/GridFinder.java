package dev.twiddle.internal.series;

import dev.twiddle.BadRowException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Counts the periods between stamps that are all different. It takes the first of these that holds:
 * every step is one period; the stamps are good enough for each step to be rounded alone; they are
 * {@link RoughStamps} near one grid. Failing all, each step is rounded alone after all.
 *
 * @param fs the rate that the user states
 * @param start the first time
 * @param samplesEach how many samples each stamp stands for
 */
record GridFinder(OptionalDouble fs, Timeline.Kind kind, double start, int samplesEach) {
  /** A given rate may miss that of the times by this share of it. */
  static final double MOST_DRIFT = 0.01;

  GridFinder ofPackets(int samples) {
    return new GridFinder(fs, kind, start, samples);
  }

  Grid find(Steps steps) {
    return findExplained(steps).orElseGet(() -> rounded(steps));
  }

  /** Lets the readings within one period share it. No step may be of length 0. */
  Grid findSharing(Steps steps) {
    double period = periodOf(steps);
    int[] starts = steps.groupStarts(step -> steps.length(step) < period / 4);
    boolean areGroupsTight =
        IntStream.range(0, starts.length)
            .allMatch(
                i ->
                    steps.span(starts[i], i + 1 < starts.length ? starts[i + 1] - 1 : steps.count())
                        < period / 2);
    if (areGroupsTight) {
      Steps groups = steps.among(starts);
      Optional<Grid> grid = findExplained(groups);
      if (grid.isPresent() || groups.stream().allMatch(length -> length > 0.75 * period)) {
        return grid.orElseGet(() -> rounded(groups)).ofGroups(starts, steps.count());
      }
    }
    return binned(steps, period);
  }

  private Optional<Grid> findExplained(Steps steps) {
    double period = periodOf(steps);
    if (steps.areAllNear(period)) {
      return Optional.of(checked(steps, Grid.unbroken(steps.count())));
    }
    if (steps.areAllNear(steps.median())) {
      return Optional.empty();
    }
    OptionalDouble given = fs.stream().map(rate -> samplesEach / rate).findAny();
    Clock clock = Clock.of(steps);
    long early = steps.stream().filter(length -> length <= 0.75 * period).count();
    long late =
        steps.stream().filter(length -> length >= 1.25 * period && length < 1.75 * period).count();
    // A late stamp makes the next step short. Without that, a rare long step is a restart.
    boolean mayJitter = early > 0 || late > steps.count() / 16;
    boolean maySkipTicks =
        (late > 0 && clock.isPowerOf(10))
            || (fs.isPresent()
                && clock.tick() > 0.75 * period
                && clock.tick() + clock.noise() < 0.9999 * period);
    Optional<Grid> fitted =
        mayJitter || maySkipTicks
            ? new RoughStamps(steps, given, clock).find(mayJitter)
            : Optional.empty();
    if (fitted.isPresent() || mayJitter) {
      return fitted;
    }
    if (fs.isPresent()) {
      return Optional.of(rounded(steps));
    }
    clock.checkSkips(steps, kind, start);
    double mean =
        steps.stream().filter(length -> Steps.isNear(length, period)).average().orElseThrow();
    long[] periods = steps.rounded(mean);
    LineFit line = new LineFit(steps, periods, Stretch.split(steps, mean, Integer.MAX_VALUE), mean);
    return Optional.of(Grid.of(periods, line.sizeGaps(given, /* isRough= */ false)));
  }

  private Grid rounded(Steps steps) {
    long[] periods = steps.rounded(periodOf(steps));
    Grid grid = Grid.of(periods, OptionalInt.empty());
    // A duplicate is the likelier cause of a wrong rate, and is named later.
    return Arrays.stream(periods).anyMatch(count -> count == 0) ? grid : checked(steps, grid);
  }

  /** Gives each stamp the nearest place on the grid that begins at the first. */
  private static Grid binned(Steps steps, double period) {
    long[] periods = new long[steps.count()];
    double late = 0;
    for (int i = 0; i < periods.length; i++) {
      late += steps.length(i) / period;
      // The margin sends every stamp that is halfway to the later place, however it was rounded.
      periods[i] = Math.round(late + 1e-6);
      late -= (double) periods[i];
    }
    return Grid.of(periods, OptionalInt.empty());
  }

  private double periodOf(Steps steps) {
    return fs.isPresent() ? samplesEach / fs.getAsDouble() : steps.median();
  }

  private Grid checked(Steps steps, Grid grid) {
    if (fs.isEmpty()) {
      return grid;
    }
    double span = steps.span(0, steps.count());
    double periods = grid.spanned();
    double miss = Math.abs(periods * periodOf(steps) - span);
    if (miss > MOST_DRIFT * span && miss > periodOf(steps) / 2) {
      throw new BadRowException(
          String.format(
              Locale.ROOT,
              "fs is %s, but the times from %s to %s give %s",
              fs.getAsDouble(),
              steps.stamp(0),
              steps.stamp(steps.count()),
              periods / span * samplesEach));
    }
    return grid;
  }
}
