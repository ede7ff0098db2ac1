package dev.twiddle.internal.plan;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.gather;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.ADD;
import static dev.twiddle.internal.graph.Op.Basic.COMPLEX;
import static dev.twiddle.internal.graph.Op.Basic.CONJUGATE;
import static dev.twiddle.internal.graph.Op.Basic.FROM_REAL;
import static dev.twiddle.internal.graph.Op.Basic.IMAGINARY_PART;
import static dev.twiddle.internal.graph.Op.Basic.REAL_PART;
import static dev.twiddle.internal.graph.Op.Basic.SUBTRACT;
import static dev.twiddle.internal.graph.Op.Basic.TIMES_I;
import static dev.twiddle.internal.graph.Op.Basic.WEIGH;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.Root;

/**
 * Rewrites real transforms as complex ones.
 *
 * <p>A signal of even length n = 2h is read as z[j] = x[2j] + i·x[2j+1]. With a = Z[k] and b =
 * conj(Z[h-k]), its even samples have the spectrum (a + b) / 2 and its odd ones (a - b) / 2i, and
 * one last radix-2 step joins the two. An odd length takes a full complex transform. Two rows are
 * never packed into one, since a NaN would cross between them.
 */
public final class HalfLength {
  private HalfLength() {}

  /** A rule for {@link Nodes#rewrite}. */
  public static Node lower(Node node) {
    if (node instanceof Node.RealDft dft) {
      int n = dft.points();
      return withRealEnds(forward(dft.source(), dft.type().root(n)), n);
    }
    if (node instanceof Node.InverseRealDft dft) {
      int n = dft.points();
      return inverse(withRealEnds(dft.source(), n), dft.type().complex().root(n).inverse());
    }
    return node;
  }

  private static Node forward(Node x, Root root) {
    int half = x.length() / 2;
    if (x.length() % 2 != 0) {
      return Nodes.resize(Nodes.dft(map(FROM_REAL, x), root), half + 1);
    }
    Index even = POSITION.times(2);
    Node packed = map(COMPLEX, gather(x, even, half), gather(x, even.plus(Index.of(1)), half));
    Node z = Nodes.dft(packed, root.ofOrder(half));
    Node a = gather(z, POSITION.modulo(half), half + 1);
    Node b = map(CONJUGATE, gather(z, Index.of(half).minus(POSITION).modulo(half), half + 1));
    return Nodes.scale(map(SUBTRACT, map(ADD, a, b), rotatedDifference(a, b, root)), 0.5);
  }

  private static Node inverse(Node bins, Root root) {
    int n = (int) root.order();
    int half = n / 2;
    if (n % 2 != 0) {
      Node mirrored = gather(bins, POSITION.min(Index.of(n).minus(POSITION)), n);
      Node spectrum = new Node.Select(POSITION.below(half + 1), mirrored, map(CONJUGATE, mirrored));
      return map(REAL_PART, Nodes.dft(spectrum, root));
    }
    Node a = Nodes.resize(bins, half);
    Node b = map(CONJUGATE, gather(bins, Index.of(half).minus(POSITION), half));
    Node z = Nodes.dft(map(ADD, map(ADD, a, b), rotatedDifference(a, b, root)), root.ofOrder(half));
    Node pairs = gather(z, POSITION.dividedBy(2), n);
    return new Node.Select(POSITION.modulo(2), map(IMAGINARY_PART, pairs), map(REAL_PART, pairs));
  }

  /** i · root^k · (a - b). */
  private static Node rotatedDifference(Node a, Node b, Root root) {
    return map(TIMES_I, map(WEIGH, map(SUBTRACT, a, b), Nodes.powers(root, POSITION, a.length())));
  }

  /** Drops the imaginary parts of the bins at zero and at the Nyquist frequency. */
  private static Node withRealEnds(Node bins, int n) {
    Index isInner = n % 2 == 0 ? POSITION.modulo(n / 2) : POSITION;
    return new Node.Select(isInner, bins, map(FROM_REAL, map(REAL_PART, bins)));
  }
}
