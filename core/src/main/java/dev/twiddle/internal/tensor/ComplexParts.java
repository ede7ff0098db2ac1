package dev.twiddle.internal.tensor;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import java.util.List;
import java.util.function.UnaryOperator;

/** Takes complex tensors apart and puts them together. A real one has an imaginary part of zero. */
public final class ComplexParts {
  private ComplexParts() {}

  public static Tensor join(Tensor re, Tensor im) {
    return Broadcasting.map(
        Op.Basic.COMPLEX, Kind.COMPLEX, Broadcasting.promote(Kind.REAL, List.of(re, im)));
  }

  public static Tensor real(Tensor z) {
    return z.kind() == Kind.COMPLEX ? part(z, 0) : z;
  }

  public static Tensor imag(Tensor z) {
    return z.kind() == Kind.COMPLEX
        ? part(z, 1)
        : Broadcasting.to(z.shape(), z.scope().bool(false).as(z.kind(), z.precision()));
  }

  public static Tensor conj(Tensor z) {
    return z.kind() == Kind.COMPLEX ? z.with(Nodes.map(Op.Basic.CONJUGATE, z.node())) : z;
  }

  public static Tensor angle(Tensor z) {
    return z.with(Nodes.map(Op.Basic.ANGLE, Nodes.toComplex(z.floating().node())), Kind.REAL);
  }

  /** An operation on reals, applied to a real tensor or to both parts of a complex one. */
  static Tensor each(Tensor z, UnaryOperator<Tensor> operation) {
    return z.kind() == Kind.COMPLEX
        ? join(operation.apply(real(z)), operation.apply(imag(z)))
        : operation.apply(z);
  }

  private static Tensor part(Tensor z, int plane) {
    Node part =
        z.node() instanceof Node.Elementwise step && step.op() == Op.Basic.COMPLEX
            ? step.operands().get(plane)
            : Nodes.map(plane == 0 ? Op.Basic.REAL_PART : Op.Basic.IMAGINARY_PART, z.node());
    return z.with(part, Kind.REAL);
  }
}
