package dev.twiddle.internal.library.aggregate;

import java.nio.DoubleBuffer;
import java.util.List;

/**
 * A statistic of each position over equally long rows of doubles. Its owner counts the rows, and
 * passes the count of those that it has taken so far as {@code rows}.
 */
interface Accumulator {
  /** Takes one more row, and may overwrite the array. */
  void add(double[] row, long rows);

  /** Takes the rows of another of its class. Both have some. */
  void merge(Accumulator other, long rows, long otherRows);

  /** The statistic so far, in a new array. More rows may follow, as they do over a window. */
  double[] result(long rows);

  /** Views of all that it holds, in the order of the stored form. Filling them restores it. */
  List<DoubleBuffer> contents(long rows);
}
