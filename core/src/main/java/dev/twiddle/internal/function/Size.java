package dev.twiddle.internal.function;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;

/** Where a length option such as {@code n} comes from. */
public sealed interface Size extends Serializable {
  /** The length for one row, or nothing if the function is to choose it. */
  OptionalLong in(List<Long> sizes);

  record Default() implements Size {
    @Override
    public OptionalLong in(List<Long> sizes) {
      return OptionalLong.empty();
    }
  }

  record Fixed(long value) implements Size {
    @Override
    public OptionalLong in(List<Long> sizes) {
      return OptionalLong.of(value);
    }
  }

  /** One of the function's own per-row sizes. */
  record PerRow(int index) implements Size {
    @Override
    public OptionalLong in(List<Long> sizes) {
      return OptionalLong.of(sizes.get(index));
    }
  }
}
