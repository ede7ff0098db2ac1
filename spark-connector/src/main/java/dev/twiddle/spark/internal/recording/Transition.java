package dev.twiddle.spark.internal.recording;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What becomes of a filter's state over any count of zeros, by powers of its transition matrix.
 * Where poles are near 1, the entries of those are large and cancel, so they have twice the
 * precision of the state. One thread at a time may use it.
 */
final class Transition {
  /** The columns of the matrix for 1, 2, 4 and more samples, as far as they have been needed. */
  private final List<DoubleDouble[][]> powers = new ArrayList<>();

  Transition(Sections sections) {
    DoubleDouble[][] columns = new DoubleDouble[sections.atRest().length][];
    for (int i = 0; i < columns.length; i++) {
      double[] unit = sections.atRest();
      unit[i] = 1;
      columns[i] = sections.decay(widen(unit));
    }
    powers.add(columns);
  }

  double[] after(double[] state, int samples) {
    DoubleDouble[] result = widen(state);
    for (int bit = 0; samples >> bit > 0; bit++) {
      if ((samples >> bit & 1) == 1) {
        result = multiply(power(bit), result);
      }
    }
    return Stream.of(result).mapToDouble(DoubleDouble::high).toArray();
  }

  private DoubleDouble[][] power(int bit) {
    while (powers.size() <= bit) {
      DoubleDouble[][] half = powers.get(powers.size() - 1);
      powers.add(
          Stream.of(half).map(column -> multiply(half, column)).toArray(DoubleDouble[][]::new));
    }
    return powers.get(bit);
  }

  private static DoubleDouble[] multiply(DoubleDouble[][] columns, DoubleDouble[] vector) {
    DoubleDouble[] product = new DoubleDouble[vector.length];
    for (int row = 0; row < vector.length; row++) {
      DoubleDouble sum = DoubleDouble.ZERO;
      // No section feels the state of a later one.
      for (int column = 0; column <= (row | 1); column++) {
        sum = sum.plus(columns[column][row].times(vector[column]));
      }
      product[row] = sum;
    }
    return product;
  }

  private static DoubleDouble[] widen(double[] state) {
    return Arrays.stream(state).mapToObj(DoubleDouble::of).toArray(DoubleDouble[]::new);
  }
}
