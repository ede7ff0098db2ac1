package dev.twiddle.internal.library.filter.design;

import dev.twiddle.BadRowException;
import java.util.Arrays;

/** Checks the frequencies that a design is given. */
final class Cutoffs {
  /** With this sample rate, a frequency is a fraction of the Nyquist frequency. */
  static final double DEFAULT_FS = 2;

  private Cutoffs() {}

  /** Rising frequencies, as fractions of half the sample rate. */
  static double[] normalize(String name, double[] frequencies, double fs) {
    checkPositive("fs", fs);
    for (int i = 0; i < frequencies.length; i++) {
      if (!(frequencies[i] > 0 && frequencies[i] < fs / 2)) {
        throw new BadRowException(
            String.format(
                "%s must be above 0 and below half of fs, but is %s where fs is %s%s",
                name,
                frequencies[i],
                fs,
                fs == DEFAULT_FS ? ", its default; give fs for frequencies in Hz" : ""));
      }
      if (i > 0 && frequencies[i] <= frequencies[i - 1]) {
        throw new BadRowException(
            name + " must rise, but " + frequencies[i] + " follows " + frequencies[i - 1]);
      }
    }
    return Arrays.stream(frequencies).map(frequency -> frequency / (fs / 2)).toArray();
  }

  static void checkPositive(String name, double value) {
    if (!(value > 0 && Double.isFinite(value))) {
      throw new BadRowException(name + " must be positive and finite, but is " + value);
    }
  }

  /** Returns a count that lies from 1 to a limit. */
  static int checkCount(String name, int count, int limit) {
    if (count < 1 || count > limit) {
      throw new BadRowException(name + " must be from 1 to " + limit + ", but is " + count);
    }
    return count;
  }
}
