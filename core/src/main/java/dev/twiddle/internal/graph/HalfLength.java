package dev.twiddle.internal.graph;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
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
  private final int n;
  private final int half;
  private final Shape samples;
  private final Shape pairs;
  private final Shape bins;

  private HalfLength(Node.Transform transform) {
    n = transform.points();
    half = n / 2;
    samples = new Shape(transform.blocks(), n);
    pairs = new Shape(transform.blocks(), half);
    bins = new Shape(transform.blocks(), half + 1);
  }

  /** A rule for {@link Graph#rewrite}. */
  public static Node lower(Node node) {
    if (node instanceof Node.RealDft dft) {
      HalfLength real = new HalfLength(dft);
      return real.withRealEnds(real.forward(dft.source(), dft.type().root(real.n)));
    }
    if (node instanceof Node.InverseRealDft dft) {
      HalfLength real = new HalfLength(dft);
      Root root = dft.type().complex().root(real.n).inverse();
      return real.inverse(real.withRealEnds(dft.source()), root);
    }
    return node;
  }

  /** The length of the complex transform that stands for a transform. */
  public static int complexPoints(Node.Transform transform) {
    int n = transform.points();
    return transform instanceof Node.Dft || n % 2 != 0 ? n : n / 2;
  }

  /** Each two neighbouring reals as one complex number. */
  private static Node inPairs(Node x) {
    Index even = POSITION.times(2);
    return map(
        COMPLEX,
        Nodes.gather(x, even, x.length() / 2),
        Nodes.gather(x, even.plus(1), x.length() / 2));
  }

  private Node forward(Node x, Root root) {
    if (n % 2 != 0) {
      return bins.resize(Nodes.dft(map(FROM_REAL, x), root));
    }
    Node z = Nodes.dft(inPairs(x), root.ofOrder(half));
    Node a = bins.gather(z, POSITION.modulo(half));
    Node b = map(CONJUGATE, bins.gather(z, Index.of(half).minus(POSITION).modulo(half)));
    return Nodes.scale(map(SUBTRACT, map(ADD, a, b), rotatedDifference(a, b, root, bins)), 0.5);
  }

  private Node inverse(Node spectrum, Root root) {
    if (n % 2 != 0) {
      Node mirrored = samples.gather(spectrum, POSITION.min(Index.of(n).minus(POSITION)));
      Node whole =
          Nodes.select(samples.point().below(half + 1), mirrored, map(CONJUGATE, mirrored));
      return map(REAL_PART, Nodes.dft(whole, root));
    }
    Node a = pairs.resize(spectrum);
    Node b = map(CONJUGATE, pairs.gather(spectrum, Index.of(half).minus(POSITION)));
    Node packed = map(ADD, map(ADD, a, b), rotatedDifference(a, b, root, pairs));
    Node z = samples.gather(Nodes.dft(packed, root.ofOrder(half)), POSITION.dividedBy(2));
    return Nodes.select(samples.point().modulo(2), map(IMAGINARY_PART, z), map(REAL_PART, z));
  }

  /** i · root^k · (a - b). */
  private static Node rotatedDifference(Node a, Node b, Root root, Shape lines) {
    Node powers = Nodes.powers(root, lines.length(), lines.point(), lines.elements());
    return map(TIMES_I, map(WEIGH, map(SUBTRACT, a, b), powers));
  }

  /** Drops the imaginary parts of the bins at zero and at the Nyquist frequency. */
  private Node withRealEnds(Node spectrum) {
    Index isInner = n % 2 == 0 ? bins.point().modulo(half) : bins.point();
    return Nodes.select(isInner, spectrum, map(FROM_REAL, map(REAL_PART, spectrum)));
  }
}
