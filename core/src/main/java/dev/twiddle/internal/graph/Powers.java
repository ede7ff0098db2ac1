package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Root;
import dev.twiddle.internal.ring.Values;
import java.util.Arrays;

/**
 * A grid of powers of a root, stored row after row: entry (r, c) is root^((firstRow + r) · c).
 * Every twiddle table has this form.
 */
public record Powers(Root root, long firstRow, int rows, int columns) implements Table {
  /** The powers 0, step, 2 · step and so on. */
  public static Powers ofSteps(Root root, long step, int count) {
    return new Powers(root, step, 1, count);
  }

  @Override
  public ElementType type() {
    return root.ring();
  }

  @Override
  public int length() {
    return rows * columns;
  }

  @Override
  public Values values() {
    long[] exponents = new long[length()];
    Arrays.setAll(exponents, i -> (firstRow + i / columns) * (i % columns));
    return root.powers(exponents);
  }
}
