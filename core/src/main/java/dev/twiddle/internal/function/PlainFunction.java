package dev.twiddle.internal.function;

import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import java.io.Serializable;
import java.util.List;

/**
 * A function that needs no batch, with its constant options. It is JVM code under every backend.
 */
public interface PlainFunction extends Serializable {
  String sqlName();

  ValueType type();

  /**
   * The result for one row.
   *
   * @param arguments those that may differ from row to row, as {@code Number}, {@code double[]} or
   *     {@code byte[]}, but for its {@link #signals}
   * @throws BadRowException with the bare cause
   */
  Value apply(List<Object> arguments);

  /**
   * How many of its first arguments are real signals or matrices. Each comes as a {@link
   * Value.Matrix}, in which a signal is one line.
   */
  default int signals() {
    return 0;
  }

  /** All its arguments as SQL, given those that come with each row. */
  default List<String> withConstants(List<String> arguments) {
    return arguments;
  }

  /** Whether a result from constants may stand in the query's plan, as another call's option. */
  default boolean isFoldable() {
    return false;
  }
}
