package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The options of one call that may differ from row to row.
 *
 * @param sizes those that shape its graph: {@code n} if it is given, or the extents of a shape
 * @param scalars those that only the host reads, such as the {@code fs} of a spectrum
 * @param values by name, the others that its graph is built for, such as {@code sos}
 */
public record RowOptions(
    List<Long> sizes, List<? extends Number> scalars, Map<String, OptionValue> values)
    implements Serializable {
  public static final RowOptions NONE = new RowOptions(List.of(), List.of(), Map.of());

  /** Stands for a NULL within a shape. */
  public static final long NULL_SIZE = Long.MIN_VALUE;

  public static RowOptions ofSizes(List<Long> sizes) {
    return new RowOptions(sizes, List.of(), Map.of());
  }

  public static RowOptions ofScalars(Double... scalars) {
    return new RowOptions(List.of(), List.of(scalars), Map.of());
  }

  /** These options with the value of one more. */
  public RowOptions with(Parameter parameter, OptionValue value) {
    Map<String, OptionValue> more = new HashMap<>(values);
    more.put(parameter.name(), value);
    return new RowOptions(sizes, scalars, Map.copyOf(more));
  }

  /** The option {@code n}, or its default. */
  public static long n(List<Long> sizes, long defaultValue) {
    return sizes.isEmpty() ? defaultValue : atLeastOne("n", sizes.get(0));
  }

  /** The value of an option that counts something, and that a column of doubles may give. */
  public static int count(Parameter option, double value) {
    if (value < 1 || value != (int) value) {
      throw new BadRowException(
          option.name() + " must be a whole number from 1 to 2^31 - 1, but is " + value);
    }
    return (int) value;
  }

  public static long atLeastOne(String name, long length) {
    if (length < 1) {
      throw new BadRowException(name + " must be at least 1, but is " + length);
    }
    return length;
  }
}
