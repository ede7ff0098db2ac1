package dev.twiddle.internal.library.filter;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.value.ArrayValue;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds the local maxima that reach four minima, any of which may be {@link #NO_BOUND}. */
public record PeakPicker(double height, double distance, double prominence, double width)
    implements Serializable {
  private static final double NO_BOUND = Double.NEGATIVE_INFINITY;

  private static final int FIRST_STACK_DEPTH = 64;

  public static final PeakPicker ALL = new PeakPicker(NO_BOUND, NO_BOUND, NO_BOUND, NO_BOUND);

  public PeakPicker {
    if (distance != NO_BOUND && !(distance >= 1)) {
      throw new BadRowException("distance must be at least 1, but is " + distance);
    }
  }

  /** The options of a call of {@link FindPeaks}. */
  public RowOptions asOptions() {
    return RowOptions.ofScalars(height, distance, prominence, width);
  }

  int[] pick(ArrayValue x) {
    int[] maxima = localMaxima(x).filter(peak -> x.real(peak) >= height).toArray();
    int[] peaks = distance > 1 ? spacedOut(x, maxima) : maxima;
    if (prominence == NO_BOUND && width == NO_BOUND) {
      return peaks;
    }
    double[] bases = new double[peaks.length];
    Arrays.fill(bases, Double.NEGATIVE_INFINITY);
    raiseBases(x, peaks, 1, bases);
    raiseBases(x, peaks, -1, bases);
    return IntStream.range(0, peaks.length)
        .filter(i -> standsOut(x, peaks[i], x.real(peaks[i]) - bases[i]))
        .map(i -> peaks[i])
        .toArray();
  }

  /** The middle of each run of equal samples whose two neighbours are lower. */
  private static IntStream localMaxima(ArrayValue x) {
    IntStream.Builder peaks = IntStream.builder();
    int length = x.length();
    // Where the run that the signal last rose to begins, or -1 if it has fallen since.
    int first = -1;
    double last = Double.NaN;
    for (int i = 0; i < length; i++) {
      double sample = x.real(i);
      if (sample != last) {
        if (first >= 0 && sample < last) {
          peaks.add(first + (i - 1 - first) / 2);
        }
        first = sample > last ? i : -1;
      }
      last = sample;
    }
    return peaks.build();
  }

  /**
   * From the highest down, each peak that is left removes those that are too near to it. That needs
   * no sort: a peak is sure to stay once it is the highest that is left within the distance.
   */
  private int[] spacedOut(ArrayValue x, int[] peaks) {
    boolean[] removed = new boolean[peaks.length];
    int[] waiting = new int[peaks.length];
    for (int start = 0; start < peaks.length; start++) {
      waiting[0] = start;
      for (int depth = 1; depth > 0; ) {
        int peak = waiting[depth - 1];
        if (removed[peak]) {
          depth--;
          continue;
        }
        int first = furthestNear(peaks, peak, -1);
        int last = furthestNear(peaks, peak, 1);
        int highest = peak;
        for (int i = first; i <= last; i++) {
          // Of equal peaks, the latest wins.
          if (!removed[i] && x.real(peaks[i]) >= x.real(peaks[highest])) {
            highest = i;
          }
        }
        if (highest == peak) {
          Arrays.fill(removed, first, last + 1, true);
          removed[peak] = false;
          depth--;
        } else {
          waiting[depth++] = highest;
        }
      }
    }
    return IntStream.range(0, peaks.length).filter(i -> !removed[i]).map(i -> peaks[i]).toArray();
  }

  /** The last peak in one direction that is nearer to this one than the distance. */
  private int furthestNear(int[] peaks, int peak, int step) {
    int next = peak + step;
    while (next >= 0 && next < peaks.length && Math.abs(peaks[next] - peaks[peak]) < distance) {
      next += step;
    }
    return next - step;
  }

  /**
   * Walks one way, and raises each peak's base to the lowest sample on the way back from it to a
   * higher sample, a NaN or the start. A stack holds the summits that no later sample has reached,
   * each with its own base, so each is passed over only once.
   */
  private static void raiseBases(ArrayValue x, int[] peaks, int step, double[] bases) {
    double[] summits = new double[FIRST_STACK_DEPTH];
    double[] theirBases = new double[FIRST_STACK_DEPTH];
    int depth = 0;
    double lowest = Double.POSITIVE_INFINITY;
    double last = Double.NEGATIVE_INFINITY;
    int peak = step > 0 ? 0 : peaks.length - 1;
    for (int i = step > 0 ? 0 : x.length() - 1; peak >= 0 && peak < peaks.length; i += step) {
      double sample = x.real(i);
      boolean falls = sample < last;
      last = sample;
      lowest = Math.min(lowest, sample);
      if (falls) {
        continue;
      }
      while (depth > 0 && summits[depth - 1] <= sample) {
        lowest = Math.min(lowest, theirBases[--depth]);
      }
      if (i == peaks[peak]) {
        bases[peak] = Math.max(bases[peak], lowest);
        peak += step;
      }
      if (depth == summits.length) {
        summits = Arrays.copyOf(summits, 2 * depth);
        theirBases = Arrays.copyOf(theirBases, 2 * depth);
      }
      summits[depth] = sample;
      theirBases[depth++] = lowest;
      lowest = Double.POSITIVE_INFINITY;
    }
  }

  private boolean standsOut(ArrayValue x, int peak, double itsProminence) {
    double level = x.real(peak) - itsProminence / 2;
    return itsProminence >= prominence
        && (width == NO_BOUND
            || crossing(x, peak, 1, level) - crossing(x, peak, -1, level) >= width);
  }

  /** Where one flank of a peak falls to a level. It looks no further than the width needs. */
  private double crossing(ArrayValue x, int peak, int step, double level) {
    int i = peak;
    while (x.real(i) > level && Math.abs(i - peak) < width && i > 0 && i < x.length() - 1) {
      i += step;
    }
    return x.real(i) < level ? i - step * (level - x.real(i)) / (x.real(i - step) - x.real(i)) : i;
  }
}
