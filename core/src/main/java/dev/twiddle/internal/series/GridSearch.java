package dev.twiddle.internal.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the stamps of a stretch so that all lie within a tolerance of one even grid, with the
 * fewest gaps.
 *
 * <p>A grid is a rate and a phase, and puts the time t at the position {@code rate * t + phase}.
 * The grids that suit a numbering form a convex polygon, which each further stamp clips. Where a
 * stamp could have either of two numbers the search follows both, and later stamps soon leave one
 * of the polygons empty.
 *
 * @param jitter how far a stamp may be from its place, in periods
 * @param rounding how much further it may be, as a time
 */
record GridSearch(
    Steps steps, double lowestRate, double highestRate, double jitter, double rounding) {
  private static final int MOST_NUMBERINGS = 256;

  /** A numbering with this many more gaps than the best is given up. */
  private static final int MOST_EXTRA_GAPS = 8;

  private record Gap(int step, int periods, @Nullable Gap before) {}

  private record Numbering(Polygon grids, int position, int gaps, @Nullable Gap lastGap) {
    void write(Stretch stretch, long[] periods, int offset) {
      Arrays.fill(periods, stretch.first() - offset, stretch.last() - offset, 1);
      for (Gap gap = lastGap; gap != null; gap = gap.before()) {
        periods[gap.step() - offset] = gap.periods();
      }
    }
  }

  /** A stretch's count of gaps, and a step at which an equally good numbering differs. */
  record Found(int gaps, OptionalInt tie) {}

  /** Writes the periods of the stretch's steps, if any grid suits them. */
  Optional<Found> run(Stretch stretch, long[] periods) {
    double[] rates = {lowestRate, highestRate, highestRate, lowestRate};
    Polygon all = new Polygon(rates, new double[] {-1, -1, 1, 1});
    List<Numbering> open = List.of(new Numbering(suiting(all, 0, 0), 0, 0, null));
    double time = 0;
    for (int step = stretch.first(); step < stretch.last(); step++) {
      time += steps.length(step);
      open = extend(open, step, time);
      if (open.isEmpty()) {
        return Optional.empty();
      }
    }
    Numbering best = open.get(0);
    best.write(stretch, periods, 0);
    if (open.size() == 1 || open.get(1).gaps() > best.gaps()) {
      return Optional.of(new Found(best.gaps(), OptionalInt.empty()));
    }
    long[] other = new long[stretch.stamps() - 1];
    open.get(1).write(stretch, other, stretch.first());
    int differing =
        Arrays.mismatch(periods, stretch.first(), stretch.last(), other, 0, other.length);
    return Optional.of(new Found(best.gaps(), OptionalInt.of(stretch.first() + differing)));
  }

  /** The numberings of one more stamp, the best first. */
  private List<Numbering> extend(List<Numbering> open, int step, double time) {
    List<Numbering> longer = new ArrayList<>();
    for (Numbering before : open) {
      double lowest = -before.grids().max(rounding - time, -1) - jitter;
      double highest = before.grids().max(time + rounding, 1) + jitter;
      for (int at = Math.max(before.position() + 1, (int) Math.ceil(lowest)); at <= highest; at++) {
        Polygon grids = suiting(before.grids(), time, at);
        int periods = at - before.position();
        if (!grids.isEmpty()) {
          longer.add(
              periods == 1
                  ? new Numbering(grids, at, before.gaps(), before.lastGap())
                  : new Numbering(
                      grids, at, before.gaps() + 1, new Gap(step, periods, before.lastGap())));
        }
      }
    }
    if (longer.size() <= 1) {
      return longer;
    }
    longer.sort(Comparator.comparingInt(Numbering::gaps));
    int most = longer.get(0).gaps() + MOST_EXTRA_GAPS;
    return longer.stream().limit(MOST_NUMBERINGS).takeWhile(each -> each.gaps() <= most).toList();
  }

  /** Those of the grids that put a time within the tolerance of a position. */
  private Polygon suiting(Polygon grids, double time, int position) {
    return grids
        .clip(time - rounding, 1, position + jitter)
        .clip(-time - rounding, -1, jitter - position);
  }
}
