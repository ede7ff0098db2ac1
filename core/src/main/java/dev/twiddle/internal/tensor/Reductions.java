package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.tensor.Arithmetic.add;
import static dev.twiddle.internal.tensor.Arithmetic.divide;
import static dev.twiddle.internal.tensor.Arithmetic.floorDivide;
import static dev.twiddle.internal.tensor.Arithmetic.multiply;
import static dev.twiddle.internal.tensor.Arithmetic.remainder;
import static dev.twiddle.internal.tensor.Arithmetic.subtract;
import static dev.twiddle.internal.tensor.Logic.equal;
import static dev.twiddle.internal.tensor.Logic.not;
import static dev.twiddle.internal.tensor.Logic.where;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Real;
import java.util.List;
import java.util.function.UnaryOperator;

/** numpy's reductions along an axis. Each keeps that axis, with one element. */
public final class Reductions {
  /** A double holds the sum of 2^32 integers of 21 bits exactly. */
  private static final long DIGIT = 1 << 21;

  private static final long HALF_WORD = 1L << 32;

  private Reductions() {}

  public static Tensor sum(Tensor x, int axis) {
    return linear(
        x,
        reals ->
            reals.isEmpty()
                ? filled(reals, axis, 0)
                : reduce(Node.Reduction.Kind.SUM, reals, axis));
  }

  public static Tensor mean(Tensor x, int axis) {
    return divide(sum(x.floating(), axis), x.length(axis));
  }

  public static Tensor variance(Tensor x, int axis, int ddof) {
    return variance(x.floating(), axis, x.length(axis), ddof, UnaryOperator.identity());
  }

  public static Tensor max(Tensor x, int axis) {
    if (x.notComplex().extent(axis).capacity() == 0) {
      throw new BadRowException("an empty array has no minimum or maximum");
    }
    if (x.kind() == Kind.REAL) {
      return x.isEmpty() ? filled(x, axis, 0) : reduce(Node.Reduction.Kind.MAX, x, axis);
    }
    if (x.kind() == Kind.BOOLEAN) {
      return any(x, axis);
    }
    // A double holds half a long, so the high halves are compared first.
    Tensor unit = x.scope().integer(HALF_WORD);
    Tensor high = floorDivide(x, unit);
    Tensor highest = toLongs(max(high.floating(), axis));
    Tensor low = where(equal(high, highest), remainder(x, unit), x.scope().integer(0));
    return add(multiply(highest, unit), toLongs(max(low.floating(), axis)))
        .as(x.kind(), Real.DOUBLE);
  }

  public static Tensor min(Tensor x, int axis) {
    return reverseOrder(max(reverseOrder(x), axis));
  }

  /** The first position of the greatest element, or of a NaN. */
  public static Tensor argmax(Tensor x, int axis) {
    // Computed twice, an element could be rounded in two ways and so differ from the maximum.
    Tensor kept = x.notComplex().isEmpty() ? x : x.with(new Node.Kept(x.node()));
    Tensor isGreatest = Logic.or(equal(kept, max(kept, axis)), Logic.isNan(kept));
    Tensor positions = Ranges.positions(x, axis).floating();
    Tensor first =
        min(where(isGreatest, positions, x.scope().real(Double.POSITIVE_INFINITY)), axis);
    return toLongs(first).as(Kind.INT, Real.DOUBLE);
  }

  public static Tensor argmin(Tensor x, int axis) {
    return argmax(reverseOrder(x), axis);
  }

  public static Tensor any(Tensor x, int axis) {
    return Logic.truth(sum(Logic.truth(x).floating(), axis));
  }

  public static Tensor all(Tensor x, int axis) {
    return not(any(not(Logic.truth(x)), axis));
  }

  public static Tensor nanSum(Tensor x, int axis) {
    return sum(where(Logic.isNan(x), x.scope().bool(false), x), axis);
  }

  public static Tensor nanMean(Tensor x, int axis) {
    return divide(nanSum(x.floating(), axis), countOfNumbers(x, axis));
  }

  public static Tensor nanVariance(Tensor x, int axis, int ddof) {
    Tensor isNan = Logic.isNan(x);
    return variance(
        x.floating(),
        axis,
        countOfNumbers(x, axis),
        ddof,
        terms -> where(isNan, x.scope().real(0), terms));
  }

  public static Tensor nanMax(Tensor x, int axis) {
    if (!x.kind().isFloating()) {
      return max(x, axis);
    }
    Tensor greatest = max(where(Logic.isNan(x), x.scope().real(Double.NEGATIVE_INFINITY), x), axis);
    return where(countOfNumbers(x, axis), greatest, x.scope().real(Double.NaN));
  }

  public static Tensor nanMin(Tensor x, int axis) {
    return reverseOrder(nanMax(reverseOrder(x), axis));
  }

  static Tensor countOfNumbers(Tensor x, int axis) {
    return sum(not(Logic.isNan(x)), axis);
  }

  /** Applies a sum of reals, or a running one, to any kind. Integers give exact longs. */
  static Tensor linear(Tensor x, UnaryOperator<Tensor> onReals) {
    if (x.kind().isFloating()) {
      return ComplexParts.each(x, onReals);
    }
    UnaryOperator<Tensor> onDigits = digits -> toLongs(onReals.apply(digits.floating()));
    if (x.kind() == Kind.BOOLEAN) {
      return onDigits.apply(x);
    }
    Tensor base = x.scope().integer(DIGIT);
    Tensor upper = floorDivide(x, base);
    Tensor total = onDigits.apply(floorDivide(upper, base));
    for (Tensor digits : List.of(remainder(upper, base), remainder(x, base))) {
      total = add(multiply(total, base), onDigits.apply(digits));
    }
    return total;
  }

  /** The result of a reduction that has nothing to read. */
  static Tensor filled(Tensor x, int axis, double value) {
    return Broadcasting.to(x.shapeWith(axis, Extent.ONE), x.scope().real(value, x.precision()));
  }

  /**
   * On a large offset, a mean in float is far off, so the mean of what is left is taken away too.
   */
  private static Tensor variance(
      Tensor x, int axis, Tensor count, int ddof, UnaryOperator<Tensor> counted) {
    UnaryOperator<Tensor> centre =
        values -> subtract(values, divide(sum(counted.apply(values), axis), count));
    Tensor deviations =
        x.precision() == Real.FLOAT ? centre.apply(centre.apply(x)) : centre.apply(x);
    Tensor squares =
        Arithmetic.square(x.kind() == Kind.COMPLEX ? Elementary.abs(deviations) : deviations);
    Scope scope = x.scope();
    return divide(
        sum(counted.apply(squares), axis),
        Arithmetic.maximum(subtract(count, scope.integer(ddof)), scope.integer(0)));
  }

  private static Tensor reduce(Node.Reduction.Kind kind, Tensor reals, int axis) {
    int stride = Extent.product(reals.shape().subList(axis + 1, reals.rank())).capacity();
    Node result = Nodes.reduction(kind, reals.node(), reals.extent(axis).capacity(), stride);
    return Tensor.of(reals.scope(), result, reals.shapeWith(axis, Extent.ONE), Kind.REAL);
  }

  /** Values in the opposite order. It is its own inverse, and never overflows. */
  private static Tensor reverseOrder(Tensor x) {
    return switch (x.kind()) {
      case BOOLEAN -> not(x);
      case INT, LONG -> subtract(x.scope().integer(-1), x);
      case REAL, COMPLEX -> Arithmetic.negate(x);
    };
  }

  static Tensor toLongs(Tensor whole) {
    return whole.with(Nodes.map(Op.Basic.TO_INTEGER, whole.node()), Kind.LONG);
  }
}
