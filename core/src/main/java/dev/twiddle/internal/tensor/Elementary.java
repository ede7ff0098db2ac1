package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.tensor.Arithmetic.add;
import static dev.twiddle.internal.tensor.Arithmetic.divide;
import static dev.twiddle.internal.tensor.Arithmetic.maximum;
import static dev.twiddle.internal.tensor.Arithmetic.multiply;
import static dev.twiddle.internal.tensor.Arithmetic.negate;
import static dev.twiddle.internal.tensor.Logic.less;
import static dev.twiddle.internal.tensor.Logic.where;

import dev.twiddle.internal.graph.MathFunction;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Real;
import java.util.function.UnaryOperator;

/** numpy's functions of each element, for every kind that it defines them for. */
public final class Elementary {
  private Elementary() {}

  public static Tensor abs(Tensor x) {
    return switch (x.kind()) {
      case COMPLEX -> x.with(Nodes.map(Op.Basic.MAGNITUDE, x.node()), Kind.REAL);
      case REAL -> onReals(MathFunction.ABS, x);
      case INT, LONG -> maximum(x, negate(x));
      case BOOLEAN -> x;
    };
  }

  public static Tensor sign(Tensor x) {
    Scope scope = x.scope();
    if (x.kind() == Kind.COMPLEX) {
      return where(Logic.truth(x), divide(x, abs(x)), x);
    }
    Tensor zero = scope.integer(0);
    // What is left is NaN or a zero, and the sign of -0.0 is 0.0.
    return where(less(zero, x), scope.integer(1), where(less(x, zero), scope.integer(-1), abs(x)));
  }

  public static Tensor sqrt(Tensor x) {
    return either(MathFunction.SQRT, ComplexFunctions::sqrt, x);
  }

  public static Tensor exp(Tensor x) {
    return either(MathFunction.EXP, ComplexFunctions::exp, x);
  }

  public static Tensor log(Tensor x) {
    return either(MathFunction.LOG, ComplexFunctions::log, x);
  }

  public static Tensor log2(Tensor x) {
    return either(MathFunction.LOG2, z -> divide(log(z), z.scope().real(Math.log(2))), x);
  }

  public static Tensor log10(Tensor x) {
    return either(MathFunction.LOG10, z -> divide(log(z), z.scope().real(Math.log(10))), x);
  }

  public static Tensor log1p(Tensor x) {
    return either(MathFunction.LOG1P, z -> log(add(z, z.scope().real(1))), x);
  }

  public static Tensor sin(Tensor x) {
    return either(MathFunction.SIN, ComplexFunctions::sin, x);
  }

  public static Tensor cos(Tensor x) {
    return either(MathFunction.COS, ComplexFunctions::cos, x);
  }

  public static Tensor tan(Tensor x) {
    return either(MathFunction.TAN, ComplexFunctions::tan, x);
  }

  public static Tensor tanh(Tensor x) {
    return either(MathFunction.TANH, ComplexFunctions::tanh, x);
  }

  public static Tensor arctan2(Tensor y, Tensor x) {
    return onReals(MathFunction.ATAN2, y.notComplex(), x.notComplex());
  }

  public static Tensor floor(Tensor x) {
    return x.notComplex().kind().isFloating() ? onReals(MathFunction.FLOOR, x) : x;
  }

  public static Tensor ceil(Tensor x) {
    return x.notComplex().kind().isFloating() ? onReals(MathFunction.CEIL, x) : x;
  }

  /** A half goes to the even neighbour. */
  public static Tensor round(Tensor x) {
    return x.kind().isFloating()
        ? ComplexParts.each(x, part -> onReals(MathFunction.RINT, part))
        : x;
  }

  /** To so many decimal places, which may be negative. */
  public static Tensor round(Tensor x, int decimals) {
    if (decimals == 0 || (decimals > 0 && !x.kind().isFloating())) {
      return round(x);
    }
    Tensor scale = x.scope().real(Math.pow(10, Math.abs((double) decimals)));
    return decimals > 0
        ? divide(round(multiply(x, scale)), scale)
        : multiply(round(divide(x, scale)), scale);
  }

  /** Drops the fractions. A value that no long holds makes a bad row. */
  public static Tensor truncate(Tensor x) {
    if (!x.notComplex().kind().isFloating()) {
      return x.as(x.kind().with(Kind.INT), Real.DOUBLE);
    }
    Tensor fits = less(abs(x), x.scope().real(0x1p63));
    Checks.each(fits, x, value -> "int(" + value + ") is no 64-bit integer");
    Number constant = x.constant();
    return constant != null
        ? x.scope().integer(constant.longValue()).as(Kind.LONG, Real.DOUBLE)
        : x.with(Nodes.map(Op.Basic.TO_INTEGER, x.node()), Kind.LONG);
  }

  static Tensor onReals(MathFunction function, Tensor... operands) {
    return Broadcasting.apply(function, Kind.REAL, operands);
  }

  private static Tensor either(MathFunction onReals, UnaryOperator<Tensor> onComplex, Tensor x) {
    return x.kind() == Kind.COMPLEX ? onComplex.apply(x) : onReals(onReals, x);
  }
}
