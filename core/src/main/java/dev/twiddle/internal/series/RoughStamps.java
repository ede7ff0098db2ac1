package dev.twiddle.internal.series;

import dev.twiddle.internal.settings.Cancellation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** Finds the grid of stamps that are too far off for each step to be rounded alone. */
final class RoughStamps {
  /** The most that a stamp may jitter, in periods, with a little to spare. */
  private static final double JITTER = 0.32;

  /** A last try allows this much, which takes in stamps that are late by most of a period. */
  private static final double WIDE_JITTER = 0.45;

  /** Fewer stamps could come within that of some grid by chance. */
  private static final int FEWEST_FOR_WIDE_JITTER = 64;

  /** A clock must keep its rate over about this many stamps, and may wander from there on. */
  private static final int STRETCH = 2048;

  /** This many stamps give the period to well within {@link GridFinder#MOST_DRIFT}. */
  private static final int ENOUGH_FOR_THE_PERIOD = 256;

  private final Steps steps;
  private final OptionalDouble given;
  private final Clock clock;
  private final double rough;
  private final List<Stretch> stretches;

  @SuppressWarnings("ArrayRecordComponent")
  private record Fit(long[] periods, int gaps, OptionalInt tie) {}

  /** {@code given} is the period that the user states. */
  RoughStamps(Steps steps, OptionalDouble given, Clock clock) {
    this.steps = steps;
    this.given = given;
    this.clock = clock;
    this.rough = given.orElseGet(steps::median);
    this.stretches = Stretch.split(steps, rough, STRETCH);
  }

  /** The grid under the narrowest tolerance that explains the stamps well, if there is one. */
  Optional<Grid> find(boolean mayJitter) {
    double halfTick = clock.tick() < rough ? clock.tick() / 2 + 2 * clock.noise() : 0;
    List<Supplier<Optional<Fit>>> tries = new ArrayList<>();
    if (halfTick > 0) {
      tries.add(() -> fit(1e-6, halfTick));
    }
    if (mayJitter) {
      boolean hasRoom = JITTER + halfTick / rough < WIDE_JITTER;
      tries.add(() -> fit(JITTER, hasRoom ? halfTick : 0));
    }
    if (mayJitter && steps.count() >= FEWEST_FOR_WIDE_JITTER) {
      tries.add(() -> fit(WIDE_JITTER, 0));
    }
    Fit best = null;
    // Many gaps may mean a grid that is too fine, which only a wider tolerance shows.
    for (int i = 0; i < tries.size() && (best == null || best.gaps() > steps.count() / 16); i++) {
      Fit next = tries.get(i).get().orElse(null);
      best = best == null || (next != null && 2 * next.gaps() + 4 <= best.gaps()) ? next : best;
    }
    return Optional.ofNullable(best)
        .filter(fit -> given.isPresent() || fit.gaps() < 0.4 * steps.count())
        .map(this::withLongGaps);
  }

  private Optional<Fit> fit(double jitter, double rounding) {
    if (given.isPresent()) {
      // At the rate of the clock's own ticks, any stamps at all would fit.
      double drift =
          rounding == 0
              ? GridFinder.MOST_DRIFT
              : Math.min(GridFinder.MOST_DRIFT, (1 - clock.tick() / rough) / 4);
      return fit(
          new GridSearch(steps, (1 - drift) / rough, (1 + drift) / rough, jitter, rounding),
          stretches);
    }
    GridSearch wide = new GridSearch(steps, 0.7 / rough, 1.65 / rough, jitter, rounding);
    if (steps.count() < ENOUGH_FOR_THE_PERIOD) {
      return fit(wide, stretches);
    }
    List<Stretch> longest = longestStretches();
    return fit(wide, longest)
        .map(first -> 1 / new LineFit(steps, first.periods(), longest, rough).period())
        .flatMap(
            rate ->
                fit(new GridSearch(steps, 0.98 * rate, 1.02 * rate, jitter, rounding), stretches));
  }

  private Optional<Fit> fit(GridSearch search, List<Stretch> searched) {
    long[] periods = new long[steps.count()];
    int gaps = 0;
    OptionalInt tie = OptionalInt.empty();
    for (Stretch stretch : searched) {
      Cancellation.check();
      Optional<GridSearch.Found> found = search.run(stretch, periods);
      if (found.isEmpty()) {
        return Optional.empty();
      }
      gaps += found.get().gaps();
      tie = tie.isPresent() ? tie : found.get().tie();
    }
    return Optional.of(new Fit(periods, gaps, tie));
  }

  private List<Stretch> longestStretches() {
    List<Stretch> longest = new ArrayList<>();
    int stamps = 0;
    for (Stretch each :
        stretches.stream().sorted(Comparator.comparingInt(Stretch::stamps).reversed()).toList()) {
      if (stamps < STRETCH) {
        longest.add(each);
        stamps += each.stamps();
      }
    }
    return longest;
  }

  private Grid withLongGaps(Fit fit) {
    OptionalInt unsure =
        new LineFit(steps, fit.periods(), stretches, rough).sizeGaps(given, /* isRough= */ true);
    return Grid.of(fit.periods(), fit.tie().isPresent() ? fit.tie() : unsure);
  }
}
