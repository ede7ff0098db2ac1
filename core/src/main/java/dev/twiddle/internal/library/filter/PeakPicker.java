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

  int[] pick(ArrayValue signal) {
    double[] x = new double[signal.length()];
    Arrays.setAll(x, signal::real);
    int[] peaks = localMaxima(x).filter(peak -> x[peak] >= height).toArray();
    if (distance > 1) {
      peaks = spacedOut(x, peaks);
    }
    if (prominence == NO_BOUND && width == NO_BOUND) {
      return peaks;
    }
    double[] left = bases(x, 0, 1);
    double[] right = bases(x, x.length - 1, -1);
    return Arrays.stream(peaks)
        .filter(peak -> standsOut(x, peak, x[peak] - Math.max(left[peak], right[peak])))
        .toArray();
  }

  /** The middle of each run of equal samples whose two neighbours are lower. */
  private static IntStream localMaxima(double[] x) {
    IntStream.Builder peaks = IntStream.builder();
    for (int first = 1; first < x.length - 1; first++) {
      if (x[first - 1] < x[first]) {
        int next = first + 1;
        while (next < x.length - 1 && x[next] == x[first]) {
          next++;
        }
        if (x[next] < x[first]) {
          peaks.add(first + (next - 1 - first) / 2);
        }
      }
    }
    return peaks.build();
  }

  /**
   * From the highest down, each peak that is left removes those that are too near to it. That needs
   * no sort: a peak is sure to stay once it is the highest that is left within the distance.
   */
  private int[] spacedOut(double[] x, int[] peaks) {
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
          if (!removed[i] && x[peaks[i]] >= x[peaks[highest]]) {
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
   * For each sample, the lowest one on the way back to a higher sample, a NaN or the start. A stack
   * holds the samples that none has reached yet, so each is passed over only once.
   */
  private static double[] bases(double[] x, int start, int step) {
    double[] bases = new double[x.length];
    int[] stack = new int[x.length];
    int depth = 0;
    for (int i = start; i >= 0 && i < x.length; i += step) {
      bases[i] = x[i];
      while (depth > 0 && x[stack[depth - 1]] <= x[i]) {
        bases[i] = Math.min(bases[i], bases[stack[--depth]]);
      }
      stack[depth++] = i;
    }
    return bases;
  }

  private boolean standsOut(double[] x, int peak, double itsProminence) {
    double level = x[peak] - itsProminence / 2;
    return itsProminence >= prominence
        && (width == NO_BOUND
            || crossing(x, peak, 1, level) - crossing(x, peak, -1, level) >= width);
  }

  /** Where one flank of a peak falls to a level. It looks no further than the width needs. */
  private double crossing(double[] x, int peak, int step, double level) {
    int i = peak;
    while (x[i] > level && Math.abs(i - peak) < width && i > 0 && i < x.length - 1) {
      i += step;
    }
    return x[i] < level ? i - step * (level - x[i]) / (x[i - step] - x[i]) : i;
  }
}
