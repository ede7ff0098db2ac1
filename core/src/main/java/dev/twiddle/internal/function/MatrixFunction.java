package dev.twiddle.internal.function;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.ValueType;
import java.util.List;

/**
 * A function that gets each operand whole, from {@link Invocation#operands}, and not a line at a
 * time. A matrix's lines may lie along a ragged axis, if {@link #raggedness} allows that.
 */
public interface MatrixFunction extends RowFunction {
  /** Throws {@link IllegalArgumentException} if the function cannot take these types. */
  ValueType resultType(List<ValueType> operands);

  @Override
  default ValueType type(List<ElementType> operands) {
    return resultType(operands.stream().<ValueType>map(ValueType::vector).toList());
  }
}
