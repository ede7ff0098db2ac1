package dev.twiddle.internal.library.filter.design;

import dev.twiddle.BadRowException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Triangular filters that are evenly spaced in mels, as librosa's {@code filters.mel}. */
public final class MelBank {
  /** Slaney's scale is linear up to this frequency, and logarithmic above it. */
  private static final double KNEE_HZ = 1000;

  private static final double HZ_PER_MEL = 200.0 / 3;
  private static final double KNEE_MEL = 15;
  private static final double LOG_STEP_PER_MEL = StrictMath.log(6.4) / 27;

  private MelBank() {}

  /**
   * One filter's weights for consecutive bins of a real transform. Those of all other bins are
   * zero, and a filter that falls between two bins has none.
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Triangle(int firstBin, double[] weights) {}

  /**
   * The filters from the lowest up. It throws {@link BadRowException} with the bare cause. The
   * caller sees that {@code nFft} and {@code nMels} are positive and bounded.
   *
   * @param htk whether the scale is HTK's, or else Slaney's
   * @param unitArea whether each filter has an area of 1 (the norm {@code slaney}), or a peak of 1
   */
  public static List<Triangle> triangles(
      double fs, int nFft, int nMels, double fmin, double fmax, boolean htk, boolean unitArea) {
    Cutoffs.checkPositive("fs", fs);
    if (!(fmin >= 0 && fmin < fmax && Double.isFinite(fmax))) {
      throw new BadRowException(
          "fmin must be at least 0 and below a finite fmax, but they are " + fmin + " and " + fmax);
    }
    double lowest = toMel(fmin, htk);
    double step = (toMel(fmax, htk) - lowest) / (nMels + 1);
    double[] corners = new double[nMels + 2];
    Arrays.setAll(corners, i -> toHz(lowest + i * step, htk));

    double binWidth = fs / nFft;
    int bins = nFft / 2 + 1;
    List<Triangle> triangles = new ArrayList<>();
    for (int mel = 0; mel < nMels; mel++) {
      double left = corners[mel];
      double peak = corners[mel + 1];
      double right = corners[mel + 2];
      int first = (int) Math.min(bins, Math.floor(left / binWidth) + 1);
      int end = (int) Math.min(bins, Math.ceil(right / binWidth));
      double height = unitArea ? 2 / (right - left) : 1;
      double[] weights =
          IntStream.range(first, end)
              .mapToDouble(bin -> bin * binWidth)
              .map(hz -> Math.min((hz - left) / (peak - left), (right - hz) / (right - peak)))
              .map(weight -> height * Math.max(0, weight))
              .toArray();
      triangles.add(new Triangle(first, weights));
    }
    return triangles;
  }

  private static double toMel(double hz, boolean htk) {
    if (htk) {
      return 2595 * StrictMath.log10(1 + hz / 700);
    }
    return hz < KNEE_HZ
        ? hz / HZ_PER_MEL
        : KNEE_MEL + StrictMath.log(hz / KNEE_HZ) / LOG_STEP_PER_MEL;
  }

  private static double toHz(double mel, boolean htk) {
    if (htk) {
      return 700 * (StrictMath.pow(10, mel / 2595) - 1);
    }
    return mel < KNEE_MEL
        ? mel * HZ_PER_MEL
        : KNEE_HZ * StrictMath.exp(LOG_STEP_PER_MEL * (mel - KNEE_MEL));
  }
}
