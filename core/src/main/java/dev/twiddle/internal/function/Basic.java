package dev.twiddle.internal.function;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Nodes.toComplex;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.util.List;
import java.util.Locale;

/** The functions that have no options. */
public enum Basic implements RowFunction {
  COMPLEX_ABS,
  COMPLEX_ANGLE,
  COMPLEX_CONJ,
  COMPLEX_MUL,
  FFTSHIFT,
  IFFTSHIFT,
  HILBERT,
  /** For typed chains alone. In SQL a real array serves as a complex one. */
  TO_COMPLEX;

  @Override
  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Domain domain() {
    return this == HILBERT ? Domain.REAL : Domain.COMPLEX;
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return switch (this) {
      case COMPLEX_ABS, COMPLEX_ANGLE -> Real.widest(operands);
      case COMPLEX_CONJ, COMPLEX_MUL, HILBERT, TO_COMPLEX -> Real.widest(operands).complex();
      case FFTSHIFT, IFFTSHIFT -> operands.get(0);
    };
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    Node x = operands.get(0);
    int n = x.length();
    RowLimit.check("a result", resultType(operands.stream().map(Node::type).toList()), n);
    return switch (this) {
      case COMPLEX_ABS -> map(Op.Basic.MAGNITUDE, toComplex(x));
      case COMPLEX_ANGLE -> map(Op.Basic.ANGLE, toComplex(x));
      case COMPLEX_CONJ -> map(Op.Basic.CONJUGATE, toComplex(x));
      case COMPLEX_MUL -> product(x, operands.get(1));
      case FFTSHIFT -> Nodes.gather(x, POSITION.plus(n - n / 2).modulo(n), n);
      case IFFTSHIFT -> Nodes.gather(x, POSITION.plus(n / 2).modulo(n), n);
      case HILBERT -> analytic(x);
      case TO_COMPLEX -> toComplex(x);
    };
  }

  private static Node product(Node a, Node b) {
    if (a.length() != b.length()) {
      throw new BadRowException("a has length " + a.length() + ", but b has length " + b.length());
    }
    Real precision = Real.widest(List.of(a.type(), b.type()));
    return map(
        Op.Basic.MULTIPLY,
        toComplex(Nodes.widen(a, precision)),
        toComplex(Nodes.widen(b, precision)));
  }

  /**
   * The imaginary part has the spectrum -i · X. That makes the bins at zero and at the Nyquist
   * frequency imaginary, and a real inverse transform drops just those.
   */
  private static Node analytic(Node x) {
    int n = x.length();
    Node turned = Nodes.scale(map(Op.Basic.TIMES_I, new Node.RealDft(x, n)), -1.0 / n);
    return map(Op.Basic.COMPLEX, x, new Node.InverseRealDft(turned, n));
  }
}
