package dev.twiddle.internal.library.filter;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.value.ArrayValue;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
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

  /** From the highest down, each peak that is left removes those that are too near to it. */
  private int[] spacedOut(double[] x, int[] peaks) {
    // The sort is stable, so the latest of equal peaks comes last, and wins.
    List<Integer> rising =
        IntStream.range(0, peaks.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> x[peaks[i]]))
            .toList();
    boolean[] removed = new boolean[peaks.length];
    for (int rank = peaks.length - 1; rank >= 0; rank--) {
      int kept = rising.get(rank);
      if (!removed[kept]) {
        for (int i = kept - 1; i >= 0 && peaks[kept] - peaks[i] < distance; i--) {
          removed[i] = true;
        }
        for (int i = kept + 1; i < peaks.length && peaks[i] - peaks[kept] < distance; i++) {
          removed[i] = true;
        }
      }
    }
    return IntStream.range(0, peaks.length).filter(i -> !removed[i]).map(i -> peaks[i]).toArray();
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
