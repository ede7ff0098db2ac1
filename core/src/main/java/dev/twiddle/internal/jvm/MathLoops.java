package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.MathFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * The loops of the functions of reals and of integers. Those that the JIT can vectorise are written
 * out. Each of the others takes far longer than the call to it.
 */
final class MathLoops {
  private static final double LOG_OF_TWO = Math.log(2);

  private MathLoops() {}

  static Loop of(MathFunction function) {
    return switch (function) {
      case ABS -> (out, a, b, c, n) -> abs(out.re, a.re, n);
      case SQRT -> (out, a, b, c, n) -> sqrt(out.re, a.re, n);
      case MINIMUM -> (out, a, b, c, n) -> minimum(out.re, a.re, b.re, n);
      case MAXIMUM -> (out, a, b, c, n) -> maximum(out.re, a.re, b.re, n);
      case EXP -> ofOne(Math::exp);
      case LOG -> ofOne(Math::log);
      case LOG2 -> ofOne(MathLoops::log2);
      case LOG10 -> ofOne(Math::log10);
      case LOG1P -> ofOne(Math::log1p);
      case SIN -> ofOne(Math::sin);
      case COS -> ofOne(Math::cos);
      case TAN -> ofOne(Math::tan);
      case SINH -> ofOne(Math::sinh);
      case COSH -> ofOne(Math::cosh);
      case TANH -> ofOne(Math::tanh);
      case FLOOR -> ofOne(Math::floor);
      case CEIL -> ofOne(Math::ceil);
      case RINT -> ofOne(Math::rint);
      case ATAN2 -> ofTwo(Math::atan2);
      case POW -> ofTwo(MathLoops::pow);
      case MODULO -> ofTwo(MathLoops::modulo);
      case COPYSIGN -> ofTwo(Math::copySign);
    };
  }

  static Loop of(IntegerFunction function) {
    LongBinaryOperator step =
        switch (function) {
          case ADD -> (x, y) -> x + y;
          case SUBTRACT -> (x, y) -> x - y;
          case MULTIPLY -> (x, y) -> x * y;
          case FLOOR_DIVIDE -> (x, y) -> y == 0 ? 0 : Math.floorDiv(x, y);
          case MODULO -> (x, y) -> y == 0 ? 0 : Math.floorMod(x, y);

          case MINIMUM -> Math::min;
          case MAXIMUM -> Math::max;
          case TO_LONG -> (x, y) -> x;
          case TO_INT -> (x, y) -> (int) x;
        };
    return (out, a, b, c, n) -> {
      for (int i = 0; i < n; i++) {
        out.words[i] = step.applyAsLong(a.words[i], b.words[i]);
      }
    };
  }

  private static Loop ofOne(DoubleUnaryOperator function) {
    return (out, a, b, c, n) -> {
      for (int i = 0; i < n; i++) {
        out.re[i] = function.applyAsDouble(a.re[i]);
      }
    };
  }

  private static Loop ofTwo(DoubleBinaryOperator function) {
    return (out, a, b, c, n) -> {
      for (int i = 0; i < n; i++) {
        out.re[i] = function.applyAsDouble(a.re[i], b.re[i]);
      }
    };
  }

  private static void abs(double[] out, double[] a, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = Math.abs(a[i]);
    }
  }

  private static void sqrt(double[] out, double[] a, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = Math.sqrt(a[i]);
    }
  }

  private static void minimum(double[] out, double[] a, double[] b, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = Math.min(a[i], b[i]);
    }
  }

  private static void maximum(double[] out, double[] a, double[] b, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = Math.max(a[i], b[i]);
    }
  }

  /** The nearest power of two is split off, so that the logarithm of one is exact. */
  private static double log2(double x) {
    if (x > 0 && x < Double.MIN_NORMAL) {
      return log2(x * 0x1p64) - 64;
    }
    int exponent = Math.getExponent(x * Math.sqrt(2));
    return exponent + Math.log(Math.scalb(x, -exponent)) / LOG_OF_TWO;
  }

  /** Java gives NaN for a base of 1 or -1 and an exponent that is not finite. */
  private static double pow(double x, double y) {
    return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
  }

  private static double modulo(double x, double y) {
    double remainder = x % y;
    return remainder == 0
        ? Math.copySign(0, y)
        : (remainder < 0) == (y < 0) ? remainder : remainder + y;
  }
}
