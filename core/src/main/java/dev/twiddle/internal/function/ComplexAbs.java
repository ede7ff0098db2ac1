package dev.twiddle.internal.function;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.util.List;

/** The magnitude of each element. */
public record ComplexAbs() implements RowFunction {
  @Override
  public String name() {
    return "complex_abs";
  }

  @Override
  public Domain domain() {
    return Domain.COMPLEX;
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return Real.precisionOf(operands.get(0));
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    return Nodes.map(Op.Basic.MAGNITUDE, Nodes.toComplex(operands.get(0)));
  }
}
