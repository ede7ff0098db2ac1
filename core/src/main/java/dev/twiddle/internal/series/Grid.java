package dev.twiddle.internal.series;

import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Where stamps lie on an even grid.
 *
 * @param periods how many each step is, or null if each is one
 * @param unsure a step whose count of periods the stamps leave open
 * @param last the stamp up to which the time from the first gives the rate
 * @param spanned the periods in that time
 */
@SuppressWarnings("ArrayRecordComponent")
record Grid(long @Nullable [] periods, OptionalInt unsure, int last, double spanned) {
  static Grid unbroken(int steps) {
    return new Grid(null, OptionalInt.empty(), steps, steps);
  }

  static Grid of(long[] periods, OptionalInt unsure) {
    return new Grid(periods, unsure, periods.length, Arrays.stream(periods).asDoubleStream().sum());
  }

  long periodsOf(int step) {
    return periods == null ? 1 : periods[step];
  }

  /** The periods from the first stamp to another. It is a double so that it cannot overflow. */
  double positionOf(int stamp) {
    return periods == null ? stamp : Arrays.stream(periods, 0, stamp).asDoubleStream().sum();
  }

  /** The grid of all the stamps, given this one of the first in each group that shares a period. */
  Grid ofGroups(int[] starts, int steps) {
    long[] all = new long[steps];
    for (int group = 1; group < starts.length; group++) {
      all[starts[group] - 1] = periodsOf(group - 1);
    }
    return new Grid(
        all, unsure.stream().map(step -> starts[step + 1] - 1).findAny(), starts[last], spanned);
  }
}
