package dev.twiddle.internal.function;

import java.io.Serializable;
import java.util.OptionalLong;
/** Where a length option such as {@code n} comes from. */
public sealed interface Size extends Serializable {
  /** The length for one row, or nothing if the function is to choose it. */
  OptionalLong in(RowShape shape);

  record Default() implements Size {
    @Override
    public OptionalLong in(RowShape shape) {
      return OptionalLong.empty();
    }
  }

  record Fixed(long value) implements Size {
    @Override
    public OptionalLong in(RowShape shape) {
      return OptionalLong.of(value);
    }
  }

  record PerRow(int slot) implements Size {
    @Override
    public OptionalLong in(RowShape shape) {
      return OptionalLong.of(shape.sizes().get(slot));
    }
  }
}
