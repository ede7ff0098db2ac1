package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.tensor.Arithmetic.add;
import static dev.twiddle.internal.tensor.Arithmetic.maximum;
import static dev.twiddle.internal.tensor.Arithmetic.multiply;
import static dev.twiddle.internal.tensor.Arithmetic.negate;
import static dev.twiddle.internal.tensor.Arithmetic.square;
import static dev.twiddle.internal.tensor.ComplexParts.conj;
import static dev.twiddle.internal.tensor.ComplexParts.imag;
import static dev.twiddle.internal.tensor.ComplexParts.join;
import static dev.twiddle.internal.tensor.ComplexParts.real;
import static dev.twiddle.internal.tensor.Elementary.onReals;
import static dev.twiddle.internal.tensor.Logic.less;
import static dev.twiddle.internal.tensor.Logic.where;

import dev.twiddle.internal.graph.MathFunction;
import java.util.List;

/** Functions of complex numbers in terms of their parts, on their principal branches. */
final class ComplexFunctions {
  /**
   * Past this, a hyperbolic tangent is 1 in double, and the square of a sine still fits a float.
   */
  private static final double SATURATED = 20;

  private ComplexFunctions() {}

  /** The divisor is scaled first, so that its square neither overflows nor vanishes. */
  static Tensor divide(Tensor dividend, Tensor divisor) {
    Tensor b = divisor.in(Broadcasting.precisionOf(List.of(dividend, divisor)));
    Tensor scale = maximum(Elementary.abs(real(b)), Elementary.abs(imag(b)));
    Tensor unit = Arithmetic.divide(b, scale);
    Tensor quotient =
        Arithmetic.divide(multiply(dividend, conj(unit)), square(Elementary.abs(unit)));
    Tensor isInfinite = Logic.equal(scale, b.scope().real(Double.POSITIVE_INFINITY));
    Tensor isOrdinary = Logic.and(Logic.truth(scale), Logic.not(isInfinite));
    return Arithmetic.divide(where(isOrdinary, quotient, dividend), scale);
  }

  static Tensor power(Tensor base, Tensor exponent) {
    Scope scope = base.scope();
    Tensor z = base.as(Kind.COMPLEX, Broadcasting.precisionOf(List.of(base, exponent)));
    Tensor ofZero = where(less(scope.real(0), real(exponent)), z, scope.real(Double.NaN));
    Tensor power = where(Logic.truth(z), exp(multiply(exponent, log(z))), ofZero);
    return where(Logic.truth(exponent), power, scope.real(1));
  }

  /** The larger part comes from a sum in which nothing cancels, and the smaller from that. */
  static Tensor sqrt(Tensor z) {
    Tensor half = z.scope().real(0.5);
    Tensor larger =
        Elementary.sqrt(
            add(multiply(Elementary.abs(z), half), multiply(Elementary.abs(real(z)), half)));
    Tensor smaller =
        where(
            Logic.truth(larger),
            Arithmetic.divide(multiply(Elementary.abs(imag(z)), half), larger),
            larger);
    Tensor isLeft = less(real(z), z.scope().real(0));
    return join(
        where(isLeft, smaller, larger),
        onReals(MathFunction.COPYSIGN, where(isLeft, larger, smaller), imag(z)));
  }

  static Tensor exp(Tensor z) {
    Tensor b = imag(z);
    Tensor magnitude = Elementary.exp(real(z));
    return join(
        multiply(magnitude, Elementary.cos(b)),
        where(Logic.truth(b), multiply(magnitude, Elementary.sin(b)), b));
  }

  static Tensor log(Tensor z) {
    return join(Elementary.log(Elementary.abs(z)), ComplexParts.angle(z));
  }

  static Tensor sin(Tensor z) {
    return join(
        multiply(Elementary.sin(real(z)), onReals(MathFunction.COSH, imag(z))),
        multiply(Elementary.cos(real(z)), onReals(MathFunction.SINH, imag(z))));
  }

  static Tensor cos(Tensor z) {
    return join(
        multiply(Elementary.cos(real(z)), onReals(MathFunction.COSH, imag(z))),
        negate(multiply(Elementary.sin(real(z)), onReals(MathFunction.SINH, imag(z)))));
  }

  static Tensor tan(Tensor z) {
    Tensor mirrored = tanh(join(imag(z), real(z)));
    return join(imag(mirrored), real(mirrored));
  }

  /** This is Kahan's form, in which nothing cancels near the poles. */
  static Tensor tanh(Tensor z) {
    Scope scope = z.scope();
    Tensor a = maximum(Arithmetic.minimum(real(z), scope.real(SATURATED)), scope.real(-SATURATED));
    Tensor tangent = Elementary.tan(imag(z));
    Tensor sine = onReals(MathFunction.SINH, a);
    Tensor stretched = multiply(add(square(tangent), scope.real(1)), sine);
    return Arithmetic.divide(
        join(multiply(stretched, onReals(MathFunction.COSH, a)), tangent),
        add(multiply(stretched, sine), scope.real(1)));
  }
}
