package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.tensor.ComplexParts.imag;
import static dev.twiddle.internal.tensor.ComplexParts.real;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Real;
import java.util.List;
import java.util.function.BinaryOperator;

/** Comparisons, and what is done with their results. */
public final class Logic {
  private Logic() {}

  /**
   * Compares floats as they would be stored. A backend may hold one in double between two steps,
   * and that would differ from the stored copy that a maximum or a median has taken of it.
   */
  public static Tensor asStored(BinaryOperator<Tensor> comparison, Tensor a, Tensor b) {
    return a.constant() == null && b.constant() == null
        ? comparison.apply(rounded(kept(a)), rounded(kept(b)))
        : comparison.apply(rounded(a), rounded(b));
  }

  public static Tensor less(Tensor a, Tensor b) {
    return compare(Op.Basic.LESS, a, b);
  }

  public static Tensor atMost(Tensor a, Tensor b) {
    return compare(Op.Basic.AT_MOST, a, b);
  }

  public static Tensor equal(Tensor a, Tensor b) {
    return a.kind() == Kind.COMPLEX || b.kind() == Kind.COMPLEX
        ? and(equal(real(a), real(b)), equal(imag(a), imag(b)))
        : compare(Op.Basic.EQUAL, a, b);
  }

  public static Tensor not(Tensor x) {
    return compare(Op.Basic.EQUAL, comparison(x), x.scope().bool(false));
  }

  public static Tensor and(Tensor a, Tensor b) {
    return where(comparison(a), comparison(b), a);
  }

  public static Tensor or(Tensor a, Tensor b) {
    return where(comparison(a), a, comparison(b));
  }

  /** Whether each element is other than zero. */
  public static Tensor truth(Tensor x) {
    return x.kind() == Kind.BOOLEAN ? x : not(equal(x, x.scope().integer(0)));
  }

  public static Tensor where(Tensor condition, Tensor then, Tensor otherwise) {
    List<Tensor> choices = Broadcasting.promote(Kind.BOOLEAN, List.of(then, otherwise));
    Tensor a = choices.get(0);
    Tensor b = choices.get(1);
    return a.kind() == Kind.COMPLEX
        ? ComplexParts.join(where(condition, real(a), real(b)), where(condition, imag(a), imag(b)))
        : Broadcasting.map(Op.Basic.CHOOSE, a.kind(), List.of(a, b, truth(condition)));
  }

  public static Tensor isNan(Tensor x) {
    return not(equal(x, x));
  }

  public static Tensor isFinite(Tensor x) {
    return x.kind() == Kind.COMPLEX
        ? and(isFinite(real(x)), isFinite(imag(x)))
        : less(rounded(Elementary.abs(x.floating())), x.scope().real(Double.POSITIVE_INFINITY));
  }

  private static Tensor rounded(Tensor x) {
    return isComputedFloat(x) ? x.with(Nodes.map(Op.Basic.NARROW, x.node())) : x;
  }

  /** Stored first, an array is computed in float even if the kernel that reads it has doubles. */
  private static Tensor kept(Tensor x) {
    return isComputedFloat(x) && x.rank() > 0 && x.node() instanceof Node.Elementwise
        ? x.with(new Node.Kept(x.node()))
        : x;
  }

  private static boolean isComputedFloat(Tensor x) {
    return x.node().type() == Real.FLOAT && !x.isEmpty() && !x.node().operands().isEmpty();
  }

  private static Tensor compare(Op op, Tensor a, Tensor b) {
    return Broadcasting.map(
        op,
        Kind.BOOLEAN,
        Broadcasting.promote(Kind.BOOLEAN, List.of(a.notComplex(), b.notComplex())));
  }

  private static Tensor comparison(Tensor x) {
    if (x.kind() != Kind.BOOLEAN) {
      throw new TypeMismatchException(
          "The operators &, | and ~ take comparisons, in brackets: (a < b) & (c < d).");
    }
    return x;
  }
}
