package dev.twiddle.internal.value;

import dev.twiddle.internal.ring.Real;
import java.util.List;

/**
 * One row's value of a {@link ValueType}. Its arrays may lie in a batch's memory, and are then
 * valid only until that batch is cleared.
 */
public sealed interface Value
    permits ArrayValue, Value.Scalar, Value.Flag, Value.Matrix, Value.Struct, Value.Sequence {
  /** A {@code Double}, a {@code Float}, an {@code Integer} or a {@code Long}, as its type says. */
  record Scalar(Number number) implements Value {
    public static Scalar of(Real type, double number) {
      return new Scalar(type == Real.FLOAT ? (Number) (float) number : (Number) number);
    }
  }

  /** One boolean. */
  record Flag(boolean isTrue) implements Value {}

  /** Equally long lines, back to back. */
  record Matrix(ArrayValue elements, int lines) implements Value {}

  /** The fields, in the order of their type's. */
  record Struct(List<Value> fields) implements Value {
    public static Struct of(Value... fields) {
      return new Struct(List.of(fields));
    }
  }

  /** The items of a {@link ValueType.Sequence}, or a scalar for each line of a matrix. */
  record Sequence(List<Value> items) implements Value {}
}
