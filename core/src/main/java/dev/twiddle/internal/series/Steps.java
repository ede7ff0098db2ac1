package dev.twiddle.internal.series;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The times from each stamp to the next. Step {@code i} leads from stamp {@code i} to stamp {@code
 * i + 1}.
 */
final class Steps {
  /** A step this many periods long or more is sized apart from the stamps around it. */
  static final double LONG_GAP = 4.5;

  private final double[] lengths;
  private final IntFunction<String> stamps;
  private double median = Double.NaN;

  /** {@code stamps} prints a stamp, for a message. */
  Steps(double[] lengths, IntFunction<String> stamps) {
    this.lengths = lengths;
    this.stamps = stamps;
  }

  int count() {
    return lengths.length;
  }

  double length(int step) {
    return lengths[step];
  }

  DoubleStream stream() {
    return Arrays.stream(lengths);
  }

  String stamp(int index) {
    return stamps.apply(index);
  }

  String between(int step) {
    return "between the times " + stamp(step) + " and " + stamp(step + 1);
  }

  double median() {
    if (Double.isNaN(median)) {
      median = sortForMedian(lengths.clone());
    }
    return median;
  }

  /** The lower of the two in the middle of an even count, and NaN of none. */
  static double medianOf(DoubleStream numbers) {
    return sortForMedian(numbers.toArray());
  }

  private static double sortForMedian(double[] numbers) {
    Arrays.sort(numbers);
    return numbers.length == 0 ? Double.NaN : numbers[(numbers.length - 1) / 2];
  }

  static boolean isNear(double length, double period) {
    return Math.abs(length - period) < period / 4;
  }

  /** Whether some stamps are the same. */
  boolean hasZero() {
    for (double length : lengths) {
      if (length == 0) {
        return true;
      }
    }
    return false;
  }

  boolean areAllNear(double period) {
    for (double length : lengths) {
      if (!isNear(length, period)) {
        return false;
      }
    }
    return true;
  }

  /** The first stamp of each group, where some steps keep the next stamp in the same group. */
  int[] groupStarts(IntPredicate joins) {
    return IntStream.rangeClosed(0, count()).filter(i -> i == 0 || !joins.test(i - 1)).toArray();
  }

  /** The steps between some of the stamps. */
  Steps among(int[] kept) {
    double[] longer = new double[kept.length - 1];
    Arrays.setAll(longer, i -> span(kept[i], kept[i + 1]));
    return new Steps(longer, i -> stamp(kept[i]));
  }

  /** The time from one stamp to a later one. */
  double span(int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += lengths[i];
    }
    return sum;
  }

  /** Each step in whole periods. */
  long[] rounded(double period) {
    return stream().mapToLong(length -> Math.round(length / period)).toArray();
  }
}
