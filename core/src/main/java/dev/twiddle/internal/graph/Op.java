package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Real;

/** An element-wise step. */
public sealed interface Op {
  /** The type of the result, given that of the first operand. */
  ElementType resultType(ElementType operand);

  /** The steps that have no parameter. */
  enum Basic implements Op {
    ADD,
    SUBTRACT,
    /**
     * Multiplies by a second operand that is made of constants alone, which lets a device keep it
     * in whatever form makes the product cheapest.
     */
    WEIGH,
    CONJUGATE,
    TIMES_I,
    /** Joins a real part and an imaginary part. */
    COMPLEX,
    FROM_REAL,
    REAL_PART,
    IMAGINARY_PART,
    MAGNITUDE;

    @Override
    public ElementType resultType(ElementType operand) {
      return switch (this) {
        case ADD, SUBTRACT, WEIGH, CONJUGATE, TIMES_I -> operand;
        case COMPLEX, FROM_REAL -> ((Real) operand).complex();
        case REAL_PART, IMAGINARY_PART, MAGNITUDE -> ((Complex) operand).real();
      };
    }
  }

  /** Multiplies by a number: a {@code Double} for floating types, a {@code Long} for residues. */
  record Scale(Number factor) implements Op {
    @Override
    public ElementType resultType(ElementType operand) {
      return operand;
    }
  }

  /** Reduces any integer into a field. */
  record Reduce(PrimeField field) implements Op {
    @Override
    public ElementType resultType(ElementType operand) {
      return field;
    }
  }
}
