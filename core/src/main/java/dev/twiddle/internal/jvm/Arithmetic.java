package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.Integral;
import dev.twiddle.internal.graph.MathFunction;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.jvm.tile.Magnitudes;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Real;
import java.util.Arrays;

/**
 * The loop of each element-wise step. Each is written out, with one index for all its arrays, since
 * the JIT vectorises no loop that calls a lambda.
 */
final class Arithmetic {
  private Arithmetic() {}

  /** For a step whose first operand has this type. */
  static Loop loop(Op op, ElementType operand) {
    if (op != Op.Basic.CHOOSE && op.resultType(operand) instanceof FiniteField field) {
      return ExactArithmetic.onResidues(op, field);
    }
    if (op instanceof Integral integral) {
      return ExactArithmetic.onIntegers(integral);
    }
    if (op instanceof MathFunction function) {
      return MathLoops.of(function);
    }
    if (op instanceof IntegerFunction function) {
      return MathLoops.of(function);
    }
    if (op instanceof Op.Scale scale) {
      double factor = scale.factor().doubleValue();
      return eachPart((out, a, b, n) -> scale(out, a, factor, n));
    }
    return op instanceof Op.ToReal ? Arithmetic::toReal : basic((Op.Basic) op, operand);
  }

  private static Loop basic(Op.Basic op, ElementType operand) {
    return switch (op) {
      case ADD -> eachPart(Arithmetic::add);
      case SUBTRACT -> eachPart(Arithmetic::subtract);
      case WEIGH, MULTIPLY ->
          operand instanceof Real
              ? eachPart(Arithmetic::multiply)
              : (out, a, b, c, n) -> out.setToProducts(a, b, n);
      case DIVIDE -> eachPart(Arithmetic::divide);
      case CONJUGATE -> Arithmetic::conjugate;
      case TIMES_I -> Arithmetic::timesI;
      case COMPLEX -> Arithmetic::complex;
      case FROM_REAL -> Arithmetic::fromReal;
      case REAL_PART -> (out, a, b, c, n) -> System.arraycopy(a.re, 0, out.re, 0, n);
      case IMAGINARY_PART -> (out, a, b, c, n) -> System.arraycopy(a.im, 0, out.re, 0, n);
      case MAGNITUDE -> (out, a, b, c, n) -> Magnitudes.FASTEST.compute(out.re, a.re, a.im, n);
      case SQUARED_MAGNITUDE -> (out, a, b, c, n) -> squaredMagnitude(out.re, a.re, a.im, n);
      case ANGLE -> Arithmetic::angle;
      case WIDEN -> (out, a, b, c, n) -> out.copy(0, a, 0, n);
      case LESS -> operand.isFloating() ? Arithmetic::less : ExactArithmetic::less;
      case AT_MOST -> operand.isFloating() ? Arithmetic::atMost : ExactArithmetic::atMost;
      case EQUAL -> operand.isFloating() ? Arithmetic::equal : ExactArithmetic::equal;
      case NARROW -> Arithmetic::narrow;
      case TO_INTEGER -> Arithmetic::toInteger;
      case CHOOSE -> Arithmetic::choose;
    };
  }

  @FunctionalInterface
  private interface RealLoop {
    void run(double[] out, double[] a, double[] b, int n);
  }

  /** A step on reals, or on both parts of complex numbers. */
  private static Loop eachPart(RealLoop loop) {
    return (out, a, b, c, n) -> {
      loop.run(out.re, a.re, b.re, n);
      if (a.isComplex()) {
        loop.run(out.im, a.im, b.im, n);
      }
    };
  }

  private static void add(double[] out, double[] a, double[] b, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = a[i] + b[i];
    }
  }

  private static void subtract(double[] out, double[] a, double[] b, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = a[i] - b[i];
    }
  }

  private static void multiply(double[] out, double[] a, double[] b, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = a[i] * b[i];
    }
  }

  private static void divide(double[] out, double[] a, double[] b, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = a[i] / b[i];
    }
  }

  private static void scale(double[] out, double[] a, double factor, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = a[i] * factor;
    }
  }

  private static void squaredMagnitude(double[] out, double[] re, double[] im, int n) {
    for (int i = 0; i < n; i++) {
      out[i] = re[i] * re[i] + im[i] * im[i];
    }
  }

  private static void angle(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.re[i] = StrictMath.atan2(a.im[i], a.re[i]);
    }
  }

  private static void conjugate(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.re[i] = a.re[i];
      out.im[i] = -a.im[i];
    }
  }

  private static void timesI(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      double re = a.re[i];
      out.re[i] = -a.im[i];
      out.im[i] = re;
    }
  }

  private static void complex(Tile out, Tile a, Tile b, Tile c, int n) {
    System.arraycopy(a.re, 0, out.re, 0, n);
    System.arraycopy(b.re, 0, out.im, 0, n);
  }

  private static void fromReal(Tile out, Tile a, Tile b, Tile c, int n) {
    System.arraycopy(a.re, 0, out.re, 0, n);
    Arrays.fill(out.im, 0, n, 0);
  }

  private static void toReal(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.re[i] = (double) a.words[i];
    }
  }

  private static void less(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.words[i] = a.re[i] < b.re[i] ? 1 : 0;
    }
  }

  private static void atMost(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.words[i] = a.re[i] <= b.re[i] ? 1 : 0;
    }
  }

  private static void equal(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.words[i] = a.re[i] == b.re[i] ? 1 : 0;
    }
  }

  private static void narrow(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.re[i] = (float) a.re[i];
    }
  }

  private static void toInteger(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.words[i] = (long) a.re[i];
    }
  }

  private static void choose(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.set(i, c.words[i] == 0 ? b : a, i);
    }
  }
}
