package dev.twiddle.internal.function;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.ElementType;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;

/** A function of one row, with its constant options. */
public sealed interface RowFunction extends Serializable permits Fourier, ComplexAbs, Ntt {
  enum Domain {
    REAL,
    /** Real operands serve too. */
    COMPLEX,
    INTEGER
  }

  /** The name in SQL. */
  String name();

  /** What its operands may be. */
  Domain domain();

  /** The constant options that differ from their defaults, as SQL. */
  default List<String> options() {
    return List.of();
  }

  /** How many of its length options come with each row. */
  default int perRowSizes() {
    return 0;
  }

  ElementType resultType(List<ElementType> operands);

  /**
   * The graph of this function over the graphs of its operands, given one row's sizes.
   *
   * @throws BadRowException with the bare cause, if the function cannot take these lengths
   */
  Node lower(List<Node> operands, List<Long> sizes);

  /**
   * Checks the values of an operand that comes from the user.
   *
   * @throws BadRowException with the bare cause, if the function cannot take one of them
   */
  default void checkValues(ElementType type, ByteBuffer operand) {}
}
