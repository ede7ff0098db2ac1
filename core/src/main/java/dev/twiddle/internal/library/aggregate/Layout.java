package dev.twiddle.internal.library.aggregate;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.Frequencies;
import dev.twiddle.internal.value.Operand;
import java.util.Arrays;

/**
 * What all the rows of a group must have in common.
 *
 * @param lines the count of a matrix's inner arrays, or 1
 * @param length the count of elements in each line
 * @param freq a spectrum's frequencies, or none
 */
@SuppressWarnings("ArrayRecordComponent")
record Layout(int lines, int length, double[] freq) {
  /** The most numbers in a row, or in a median's group. Any state then fits one of Spark's rows. */
  static final int MAX_NUMBERS = 1 << 25;

  /** That of a row, which is refused if it is empty or too large. */
  static Layout of(Operand row, ElementType type) {
    int elements = row.length();
    if (elements == 0) {
      throw new BadRowException("the array is empty");
    }
    long numbers = (long) elements * type.planes();
    if (numbers > MAX_NUMBERS) {
      throw new BadRowException(
          "a row may hold " + MAX_NUMBERS + " numbers, but one has " + numbers);
    }
    Frequencies frequencies = row.frequencies();
    double[] freq = new double[frequencies == null ? 0 : frequencies.bins()];
    if (frequencies != null) {
      Arrays.setAll(freq, frequencies::at);
    }
    return new Layout(row.lines(), elements / row.lines(), freq);
  }

  /** The count of real numbers in a row of this type. */
  int width(ElementType type) {
    return lines * length * type.planes();
  }

  void checkSame(Layout other, boolean isMatrix) {
    if (lines != other.lines || length != other.length) {
      throw new BadRowException(
          String.format(
              "the rows of a group must have one shape, but one has %s elements and another %s",
              shape(isMatrix), other.shape(isMatrix)));
    }
    int bin = Arrays.mismatch(freq, other.freq);
    if (bin >= 0) {
      throw new BadRowException(
          String.format(
              "the spectra of a group must have one freq, but bin %s (counting from 0) is at %s in"
                  + " one and at %s in another; give them one fs, or group by it",
              bin, freq[bin], other.freq[bin]));
    }
  }

  private String shape(boolean isMatrix) {
    return isMatrix ? lines + " by " + length : String.valueOf(length);
  }
}
