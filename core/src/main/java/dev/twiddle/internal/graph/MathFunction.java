package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.ElementType;

/** A function of one or two reals, with numpy's values at zeros, infinities and NaN. */
public enum MathFunction implements Op {
  ABS,
  SQRT,
  EXP,
  LOG,
  LOG2,
  LOG10,
  LOG1P,
  SIN,
  COS,
  TAN,
  SINH,
  COSH,
  TANH,
  FLOOR,
  CEIL,
  /** The nearest whole number, and of two the even one. */
  RINT,
  ATAN2,
  POW,
  /** The remainder that has the divisor's sign. */
  MODULO,
  COPYSIGN,
  /** NaN if either operand is. */
  MINIMUM,
  MAXIMUM;

  @Override
  public ElementType resultType(ElementType operand) {
    return operand;
  }
}
