package dev.twiddle.internal.tensor;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.MathFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Real;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * numpy's arithmetic operators. Integers are computed in 64 bits. Constants are folded, so that
 * they can give sizes.
 */
public final class Arithmetic {
  /** Up to this, a real power is as accurate by multiplication as by {@code pow}. */
  private static final int MOST_REAL_FACTORS = 4;

  /** numpy multiplies complex numbers up to this power too. */
  private static final int MOST_COMPLEX_FACTORS = 100;

  private Arithmetic() {}

  public static Tensor add(Tensor a, Tensor b) {
    return folded(a, b, Long::sum, Double::sum)
        .or(() -> ofLengths(a, b, Index::plus))
        .orElseGet(() -> either(IntegerFunction.ADD, Op.Basic.ADD, a, b));
  }

  public static Tensor subtract(Tensor a, Tensor b) {
    return folded(a, b, (x, y) -> x - y, (x, y) -> x - y)
        .or(() -> ofLengths(a, b, Index::minus))
        .orElseGet(() -> either(IntegerFunction.SUBTRACT, Op.Basic.SUBTRACT, a, b));
  }

  public static Tensor multiply(Tensor a, Tensor b) {
    if ((a.kind() == Kind.COMPLEX) != (b.kind() == Kind.COMPLEX)) {
      Tensor factor = a.kind() == Kind.COMPLEX ? b : a;
      return ComplexParts.each(a.kind() == Kind.COMPLEX ? a : b, part -> multiply(part, factor));
    }
    return folded(a, b, (x, y) -> x * y, (x, y) -> x * y)
        .orElseGet(() -> either(IntegerFunction.MULTIPLY, Op.Basic.MULTIPLY, a, b));
  }

  public static Tensor divide(Tensor a, Tensor b) {
    if (b.kind() == Kind.COMPLEX) {
      return ComplexFunctions.divide(a, b);
    }
    if (a.kind() == Kind.COMPLEX) {
      return ComplexParts.each(a, part -> divide(part, b));
    }
    return foldedAsReals(a, b, (x, y) -> x / y)
        .orElseGet(() -> Broadcasting.apply(Op.Basic.DIVIDE, Kind.REAL, a, b));
  }

  public static Tensor negate(Tensor x) {
    return x.kind().isFloating() && x.constant() == null
        ? x.with(Nodes.scale(x.node(), -1))
        : multiply(x, x.scope().integer(-1));
  }

  public static Tensor remainder(Tensor a, Tensor b) {
    return foldedAsIntegers(a, b, (x, y) -> y == 0 ? 0 : Math.floorMod(x, y))
        .orElseGet(
            () ->
                either(
                    IntegerFunction.MODULO, MathFunction.MODULO, a.notComplex(), b.notComplex()));
  }

  public static Tensor floorDivide(Tensor a, Tensor b) {
    if (areIntegers(a, b)) {
      return foldedAsIntegers(a, b, (x, y) -> y == 0 ? 0 : Math.floorDiv(x, y))
          .or(() -> partOfLength(a, b))
          .orElseGet(() -> Broadcasting.apply(IntegerFunction.FLOOR_DIVIDE, Kind.INT, a, b));
    }
    // The floor of a rounded quotient could disagree with the remainder, as that of 1 / 0.1 does.
    Scope scope = a.scope();
    Tensor rest = remainder(a, b);
    Tensor whole = Elementary.round(divide(subtract(a, rest), b));
    Tensor isBelowZero = Logic.equal(Elementary.abs(rest), scope.real(Double.POSITIVE_INFINITY));
    return Logic.where(
        Logic.truth(b), Logic.where(isBelowZero, scope.real(-1), whole), divide(a, b));
  }

  public static Tensor minimum(Tensor a, Tensor b) {
    return folded(a, b, Math::min, Math::min)
        .orElseGet(
            () ->
                either(
                    IntegerFunction.MINIMUM, MathFunction.MINIMUM, a.notComplex(), b.notComplex()));
  }

  public static Tensor maximum(Tensor a, Tensor b) {
    return folded(a, b, Math::max, Math::max)
        .orElseGet(
            () ->
                either(
                    IntegerFunction.MAXIMUM, MathFunction.MAXIMUM, a.notComplex(), b.notComplex()));
  }

  public static Tensor power(Tensor base, Tensor exponent) {
    Number known = exponent.constant();
    double value = known == null ? Double.NaN : known.doubleValue();
    if (base.constant() != null && Double.isFinite(value)) {
      return foldedAsReals(base, exponent, Math::pow).orElseThrow();
    }
    if (value == 0.5) {
      return Elementary.sqrt(base);
    }
    int mostFactors = base.kind() == Kind.COMPLEX ? MOST_COMPLEX_FACTORS : MOST_REAL_FACTORS;
    if (value != 0 && value == (int) value && Math.abs(value) <= mostFactors) {
      Tensor product = bySquaring(base.floating(), (int) Math.abs(value));
      return value > 0 ? product : divide(base.scope().real(1), product);
    }
    return base.kind() == Kind.COMPLEX || exponent.kind() == Kind.COMPLEX
        ? ComplexFunctions.power(base, exponent)
        : Broadcasting.apply(MathFunction.POW, Kind.REAL, base, exponent);
  }

  /** The square of a magnitude takes no root. */
  public static Tensor square(Tensor x) {
    return x.node() instanceof Node.Elementwise step && step.op() == Op.Basic.MAGNITUDE
        ? x.with(new Node.Elementwise(Op.Basic.SQUARED_MAGNITUDE, step.operands()))
        : multiply(x, x);
  }

  private static Tensor bySquaring(Tensor base, int exponent) {
    if (exponent == 1) {
      return base;
    }
    Tensor even = square(bySquaring(base, exponent / 2));
    return exponent % 2 == 0 ? even : multiply(even, base);
  }

  private static Tensor either(IntegerFunction onIntegers, Op onFloats, Tensor a, Tensor b) {
    return Broadcasting.apply(areIntegers(a, b) ? onIntegers : onFloats, Kind.INT, a, b);
  }

  private static boolean areIntegers(Tensor a, Tensor b) {
    return !a.kind().with(b.kind()).isFloating();
  }

  private static Optional<Tensor> folded(
      Tensor a, Tensor b, LongBinaryOperator onIntegers, DoubleBinaryOperator onReals) {
    return areIntegers(a, b) ? foldedAsIntegers(a, b, onIntegers) : foldedAsReals(a, b, onReals);
  }

  /** The kind of the result follows from those of the operands, whatever its value is. */
  private static Optional<Tensor> foldedAsIntegers(Tensor a, Tensor b, LongBinaryOperator step) {
    Number x = a.constant();
    Number y = b.constant();
    if (x == null || y == null || !areIntegers(a, b)) {
      return Optional.empty();
    }
    Tensor result = a.scope().integer(step.applyAsLong(x.longValue(), y.longValue()));
    return Optional.of(result.as(Kind.INT.with(a.kind()).with(b.kind()), Real.DOUBLE));
  }

  private static Optional<Tensor> foldedAsReals(Tensor a, Tensor b, DoubleBinaryOperator step) {
    Number x = a.constant();
    Number y = b.constant();
    return x == null || y == null
        ? Optional.empty()
        : Optional.of(a.scope().real(step.applyAsDouble(x.doubleValue(), y.doubleValue())));
  }

  /** A ragged length and a small constant give a size that one graph serves. */
  private static Optional<Tensor> ofLengths(Tensor a, Tensor b, BinaryOperator<Index> step) {
    Index length = a.ofLengths();
    return length == null
        ? Optional.empty()
        : small(b).map(c -> a.scope().integer(step.apply(length, Index.of(c))));
  }

  private static Optional<Tensor> partOfLength(Tensor a, Tensor b) {
    Index length = a.ofLengths();
    return length == null
        ? Optional.empty()
        : small(b)
            .filter(divisor -> divisor > 0 && a.scope().holds(length.atLeast(0)))
            .map(divisor -> a.scope().integer(length.dividedBy(divisor)));
  }

  /** So small that no formula can add up enough of them to overflow an index. */
  private static Optional<Long> small(Tensor x) {
    return Optional.ofNullable(x.kind() == Kind.INT ? x.constant() : null)
        .map(Number::longValue)
        .filter(value -> value >= 0 && value < 1 << 20);
  }
}
