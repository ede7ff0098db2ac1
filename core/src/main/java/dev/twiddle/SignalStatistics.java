package dev.twiddle;

import dev.twiddle.internal.array.ValueReader;
import dev.twiddle.internal.value.Value;
import java.io.Serializable;

/**
 * The moments and the extremes of a signal. A constant one has NaN skewness and kurtosis.
 *
 * @param std with n in its denominator
 * @param peak the largest magnitude
 * @param crest the peak over the RMS
 * @param kurtosis less 3, so that it is 0 for Gaussian noise
 */
public record SignalStatistics(
    double mean,
    double std,
    double rms,
    double min,
    double max,
    double peak,
    double crest,
    double skewness,
    double kurtosis)
    implements Serializable {
  static SignalStatistics of(Value struct) {
    double[] f =
        ((Value.Struct) struct).fields().stream().mapToDouble(ValueReader.DOUBLE::read).toArray();
    return new SignalStatistics(f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7], f[8]);
  }
}
