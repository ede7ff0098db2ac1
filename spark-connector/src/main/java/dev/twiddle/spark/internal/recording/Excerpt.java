package dev.twiddle.spark.internal.recording;

import java.io.Serializable;

/**
 * Neighbouring samples of a recording, which may lie in several blocks. It is a class as Kryo takes
 * no record.
 */
public final class Excerpt implements Serializable {
  private static final long serialVersionUID = 1;

  /** The number of the block that is to be computed from it. */
  final long number;

  final long start;
  final long end;

  /** How many elements at each end of what is computed from it belong to other blocks. */
  final int before;

  final int after;

  Excerpt(long number, long start, long end, int before, int after) {
    this.number = number;
    this.start = start;
    this.end = end;
    this.before = before;
    this.after = after;
  }

  int length() {
    return (int) (end - start);
  }
}
