package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Sheaf;
import dev.twiddle.internal.ring.ElementType;

/** Spark keeps a row in one Java array. Twiddle holds to that limit with or without Spark. */
public final class RowLimit {
  /** The longest array that a JVM allocates, less the headers of a row, a struct and two arrays. */
  private static final long MAX_BYTES = Integer.MAX_VALUE - 128;

  private RowLimit() {}

  /** The lines that a function works on between its steps, which overlap and padding multiply. */
  static Sheaf lines(int count, long length) {
    if (count * (length + 2) > Node.LONGEST) {
      throw new BadRowException(
          count
              + " segments of "
              + length
              + " points would pass the limit of 2^30 points for one row");
    }
    return new Sheaf(count, (int) length);
  }

  public static void check(String what, ElementType type, long length) {
    // Spark keeps one null bit beside every number.
    long bitsPerElement = type.planes() * (8L * type.scalarBytes() + 1);
    long longest = 8 * MAX_BYTES / bitsPerElement;
    if (length > longest) {
      throw new BadRowException(
          what
              + " of "
              + length
              + " elements would pass Spark's 2 GiB row limit, which allows "
              + longest
              + " of this type");
    }
  }
}
