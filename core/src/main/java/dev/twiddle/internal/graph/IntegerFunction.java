package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Word;

/** A function of one or two ints or longs, as numpy computes it on {@code int64}. */
public enum IntegerFunction implements Op {
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** The quotient rounded down, or zero for a divisor of zero. */
  FLOOR_DIVIDE,
  /** The remainder that has the divisor's sign, or zero for a divisor of zero. */
  MODULO,

  MINIMUM,
  MAXIMUM,
  TO_LONG,
  /** The lowest 32 bits. */
  TO_INT;

  @Override
  public ElementType resultType(ElementType operand) {
    return this == TO_INT ? Word.INT : Word.LONG;
  }
}
