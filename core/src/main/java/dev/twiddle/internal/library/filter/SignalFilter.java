package dev.twiddle.internal.library.filter;

import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.ValueType;
import java.util.List;

/** A function from one real signal of any length to another of the same precision. */
interface SignalFilter extends RowFunction {
  Parameter X = Parameter.signal("x");

  /** Its graph over that of the signal. */
  Node filter(Node x, Invocation call);

  @Override
  default Domain domain() {
    return Domain.REAL;
  }

  @Override
  default ValueType type(List<ElementType> operands) {
    return ValueType.vector(operands.get(0));
  }

  @Override
  default Raggedness raggedness(int operand) {
    return Raggedness.RAGGED_RESULT;
  }

  @Override
  default Lowered lower(Invocation call) {
    return Lowered.vector(filter(call.signals().get(0), call));
  }
}
