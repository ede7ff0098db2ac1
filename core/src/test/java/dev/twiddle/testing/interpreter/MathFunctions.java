package dev.twiddle.testing.interpreter;

import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.MathFunction;

/** The functions of ordinary reals and integers. The cases from numpy cover the special values. */
final class MathFunctions {
  private MathFunctions() {}

  static double apply(MathFunction function, double a, double b) {
    return switch (function) {
      case ABS -> Math.abs(a);
      case LOG2 -> StrictMath.log(a) / StrictMath.log(2);
      case MODULO -> a - b * Math.floor(a / b);
      case MINIMUM -> Math.min(a, b);
      case MAXIMUM -> Math.max(a, b);
      case ATAN2 -> StrictMath.atan2(a, b);
      case POW -> StrictMath.pow(a, b);
      case COPYSIGN -> Math.copySign(a, b);
      case SQRT -> StrictMath.sqrt(a);
      case EXP -> StrictMath.exp(a);
      case LOG -> StrictMath.log(a);
      case LOG10 -> StrictMath.log10(a);
      case LOG1P -> StrictMath.log1p(a);
      case SIN -> StrictMath.sin(a);
      case COS -> StrictMath.cos(a);
      case TAN -> StrictMath.tan(a);
      case SINH -> StrictMath.sinh(a);
      case COSH -> StrictMath.cosh(a);
      case TANH -> StrictMath.tanh(a);
      case FLOOR -> StrictMath.floor(a);
      case CEIL -> StrictMath.ceil(a);
      case RINT -> StrictMath.rint(a);
    };
  }

  static long apply(IntegerFunction function, long a, long b) {
    return switch (function) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case FLOOR_DIVIDE -> b == 0 ? 0 : Math.floorDiv(a, b);
      case MODULO -> b == 0 ? 0 : Math.floorMod(a, b);

      case MINIMUM -> Math.min(a, b);
      case MAXIMUM -> Math.max(a, b);
      case TO_LONG -> a;
      case TO_INT -> (int) a;
    };
  }
}
