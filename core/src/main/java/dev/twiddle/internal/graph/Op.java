package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Residue;
import dev.twiddle.internal.ring.Word;
import java.io.Serializable;

/** An element-wise step. */
public sealed interface Op extends Serializable
    permits Op.Basic,
        Op.Scale,
        Op.Reduce,
        Op.ToReal,
        FieldPower,
        Integral,
        MathFunction,
        IntegerFunction {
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
    /** The product of two operands of one type. */
    MULTIPLY,
    /** The quotient of two reals. */
    DIVIDE,
    CONJUGATE,
    TIMES_I,
    /** Joins a real part and an imaginary part. */
    COMPLEX,
    FROM_REAL,
    REAL_PART,
    IMAGINARY_PART,
    MAGNITUDE,
    SQUARED_MAGNITUDE,
    ANGLE,
    /** From float to double. */
    WIDEN,
    /** Rounds a real double to float. */
    NARROW,
    /** A real without its fraction, as a long. It is undefined for one that no long holds. */
    TO_INTEGER,
    /** Compares two reals or two integers, and gives one or zero. */
    LESS,
    AT_MOST,
    EQUAL,
    /** The first operand where the third, an integer, is not zero, and else the second. */
    CHOOSE;

    @Override
    public ElementType resultType(ElementType operand) {
      return switch (this) {
        case ADD, SUBTRACT, WEIGH, MULTIPLY, DIVIDE, CONJUGATE, TIMES_I, CHOOSE -> operand;
        case WIDEN -> operand instanceof Real ? Real.DOUBLE : Complex.DOUBLE;
        case NARROW -> Real.FLOAT;
        case TO_INTEGER -> Word.LONG;
        case LESS, AT_MOST, EQUAL -> Word.INT;
        case COMPLEX, FROM_REAL -> ((Real) operand).complex();
        case REAL_PART, IMAGINARY_PART, MAGNITUDE, SQUARED_MAGNITUDE, ANGLE ->
            ((Complex) operand).real();
      };
    }
  }

  /**
   * Multiplies by a {@code Double} for floating types, and by a {@code BigInteger} for residues.
   */
  record Scale(Number factor) implements Op {
    /** The step that divides elements of a type. */
    public static Scale over(ElementType type, long divisor) {
      return new Scale(
          type instanceof FiniteField field
              ? new Residue(field, divisor).reciprocal().value()
              : (Number) (1.0 / divisor));
    }

    @Override
    public ElementType resultType(ElementType operand) {
      return operand;
    }
  }

  /** An int or a long as a real number. */
  record ToReal(Real type) implements Op {
    @Override
    public ElementType resultType(ElementType operand) {
      return type;
    }
  }

  /** Reduces any integer into a field. */
  record Reduce(FiniteField field) implements Op {
    @Override
    public ElementType resultType(ElementType operand) {
      return field;
    }
  }
}
