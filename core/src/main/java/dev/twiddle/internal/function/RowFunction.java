package dev.twiddle.internal.function;

import java.io.Serializable;
import java.util.List;
import java.nio.ByteBuffer;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.ElementType;
/** A function of one row, with its constant options. */
public sealed interface RowFunction extends Serializable permits Fourier, ComplexAbs, Ntt {
  /** The name in SQL. */
  String name();

  ElementType resultType(List<ElementType> operands);

  /**
   * The graph of this function over the graphs of its operands.
   *
   * @throws BadRowException with the bare cause, if the function cannot take these lengths
   */
  Node lower(List<Node> operands, RowShape shape);

  /**
   * Checks the values of an operand that comes from the user.
   *
   * @throws BadRowException with the bare cause, if the function cannot take one of them
   */
  default void checkValues(ElementType type, ByteBuffer operand) {}
}
