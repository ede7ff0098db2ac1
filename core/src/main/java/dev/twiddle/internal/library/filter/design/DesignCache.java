package dev.twiddle.internal.library.filter.design;

import dev.twiddle.internal.memory.BoundedCache;
import dev.twiddle.internal.value.Value;
import java.nio.DoubleBuffer;
import java.util.List;

/** The designs that an executor has made lately. */
final class DesignCache {
  /** The coefficients that it keeps, which take 32 MiB. */
  private static final int CAPACITY = 1 << 22;

  /** What an entry's own objects take, counted in coefficients. */
  private static final int ENTRY_OVERHEAD = 64;

  private static final BoundedCache<Key, Value> DESIGNS =
      new BoundedCache<>(CAPACITY, Key::weight, Key::design);

  private DesignCache() {}

  /** Buffers compare by their contents, as arrays do not. */
  private record Key(FilterDesign function, List<DoubleBuffer> arguments) {
    long weight() {
      return ENTRY_OVERHEAD
          + function.size()
          + arguments.stream().mapToLong(DoubleBuffer::capacity).sum();
    }

    Value design() {
      return function.design(arguments.stream().map(DoubleBuffer::array).toList());
    }
  }

  /** Each argument is a {@code Number} or a {@code double[]}. */
  static Value get(FilterDesign function, List<Object> arguments) {
    return DESIGNS.get(new Key(function, arguments.stream().map(DesignCache::wrap).toList()));
  }

  private static DoubleBuffer wrap(Object argument) {
    return DoubleBuffer.wrap(
        argument instanceof Number number
            ? new double[] {number.doubleValue()}
            : (double[]) argument);
  }
}
