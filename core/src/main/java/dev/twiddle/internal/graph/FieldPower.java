package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.ElementType;
import java.math.BigInteger;

/** Raises residues of a field to a power from 1 to p - 1. The power p - 2 is the inverse. */
public record FieldPower(BigInteger exponent) implements Op {
  @Override
  public ElementType resultType(ElementType operand) {
    return operand;
  }
}
