package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Index;
import java.util.Arrays;

/** Evaluates an index for many positions at once, in loops that are simple enough to be fast. */
final class Positions {
  private Positions() {}

  /** The result may be the array that was given. */
  static long[] evaluate(Index index, long[] positions) {
    if (index == Index.Variable.POSITION) {
      return positions;
    }
    long[] values = new long[positions.length];
    if (!(index instanceof Index.Binary binary)) {
      Arrays.fill(values, ((Index.Literal) index).value());
      return values;
    }
    long[] left = evaluate(binary.left(), positions);
    Index.Operator operator = binary.operator();
    if (operator == Index.Operator.DIVIDED_BY || operator == Index.Operator.MODULO) {
      long divisor = ((Index.Literal) binary.right()).value();
      divide(left, divisor, operator == Index.Operator.MODULO, values);
      return values;
    }
    long[] right = evaluate(binary.right(), positions);
    for (int i = 0; i < values.length; i++) {
      values[i] = operator.apply(left[i], right[i]);
    }
    return values;
  }

  /** Neighbours mostly have the same quotient, so it is found again only when it changes. */
  private static void divide(long[] dividends, long divisor, boolean remainders, long[] values) {
    long quotient = 0;
    long multiple = 0;
    for (int i = 0; i < values.length; i++) {
      if (dividends[i] < multiple || dividends[i] >= multiple + divisor) {
        quotient = dividends[i] / divisor;
        multiple = quotient * divisor;
      }
      values[i] = remainders ? dividends[i] - multiple : quotient;
    }
  }
}
