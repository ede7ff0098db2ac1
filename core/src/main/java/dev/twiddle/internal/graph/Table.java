package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.Root;
import dev.twiddle.internal.ring.Values;
import java.util.Arrays;

/**
 * A grid of powers of a root, stored row after row: entry (r, c) is root^((firstRow + r) · c).
 * Every twiddle table has this form.
 */
public record Table(Root root, long firstRow, int rows, int columns) {
  /** The powers 0, step, 2 · step and so on. */
  public static Table ofSteps(Root root, long step, int count) {
    return new Table(root, step, 1, count);
  }

  public int length() {
    return rows * columns;
  }

  public long bytes() {
    return (long) length() * root.ring().bytes();
  }

  public Values values() {
    long[] exponents = new long[length()];
    Arrays.setAll(exponents, i -> (firstRow + i / columns) * (i % columns));
    return root.powers(exponents);
  }
}
