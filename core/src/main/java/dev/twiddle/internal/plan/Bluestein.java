package dev.twiddle.internal.plan;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Op.Basic.WEIGH;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.ring.ComplexRoot;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Root;
import dev.twiddle.internal.ring.Values;
import java.util.stream.LongStream;

/**
 * Rewrites an FFT whose length has a prime factor above 13 as a convolution.
 *
 * <p>Since 2jk = j² + k² - (k - j)², with the chirp c[k] = root^(k²/2) the transform is X[k] = c[k]
 * · Σ x[j] · c[j] · conj(c[k - j]). The length itself appears only in tables and bounds, so all the
 * lengths that pad to one size share their kernels.
 */
public final class Bluestein {
  private Bluestein() {}

  /** The length of the transforms that a device runs for this one. */
  public static long deviceLength(int points) {
    return Factors.isSmooth(points) ? points : Factors.friendlyLength(2L * points - 1);
  }

  /** A rule for {@link Graph#rewrite}. */
  static Node lower(Node node) {
    if (!(node instanceof Node.Dft dft) || Factors.isSmooth(dft.points())) {
      return node;
    }
    if (dft.stride() > 1) {
      return Nodes.alongRows(dft, Bluestein::lower);
    }
    if (dft.blocks() * deviceLength(dft.points()) > Node.LONGEST) {
      throw new PlanningException(
          "the length " + dft.points() + " pads the row past " + Node.LONGEST + " elements");
    }
    ComplexRoot root = (ComplexRoot) dft.root();
    Shape lines = new Shape(dft.blocks(), dft.points());
    Shape padded = new Shape(dft.blocks(), (int) deviceLength(dft.points()));
    Root forward = root.ring().root(padded.length());
    Node chirp = lines.repeat(new Node.Constant(new Chirp(root)));
    Node response = padded.repeat(new Node.Constant(new Response(root, padded.length())));
    Node weighed = Nodes.map(WEIGH, dft.source(), chirp);
    Node spectrum = Nodes.dft(padded.gather(weighed, POSITION, isSample(lines, padded)), forward);
    Node convolved = Nodes.dft(Nodes.map(WEIGH, spectrum, response), forward.inverse());
    return Nodes.map(WEIGH, lines.resize(convolved), chirp);
  }

  /**
   * The samples all lie in the first half of a padded line. Where that half is a power of two, it
   * stands in the kernel's source, and the compiler drops the loads of the other half.
   */
  private static Index isSample(Shape lines, Shape padded) {
    Index isSample = POSITION.below(lines.length());
    return Integer.bitCount(padded.length()) == 1
        ? isSample.times(Index.of(1).minus(POSITION.dividedBy(padded.length() / 2)))
        : isSample;
  }

  private record Chirp(ComplexRoot root) implements Table {
    @Override
    public ElementType type() {
      return root.ring();
    }

    @Override
    public int length() {
      return (int) root.order();
    }

    /** The root reduces k² modulo 2n as an integer, so no angle is ever large. */
    @Override
    public Values values(Evaluator evaluator) {
      return new ComplexRoot(root.ring(), 2 * root.order(), root.sign())
          .powers(LongStream.range(0, length()).map(k -> k * k).toArray());
    }
  }

  /** The spectrum of the conjugate chirp, wrapped around, with the inverse transform's scale. */
  private record Response(ComplexRoot root, int length) implements Table {
    @Override
    public ElementType type() {
      return root.ring();
    }

    @Override
    public Values values(Evaluator evaluator) {
      Index distance = POSITION.min(Index.of(length).minus(POSITION));
      Node chirp = new Node.Constant(new Chirp(root.inverse()));
      Node wrapped = new Node.Gather(chirp, distance, length, distance.below(root.order()));
      Node spectrum = Nodes.dft(wrapped, root.ring().root(length));
      return evaluator.evaluate(Nodes.scale(spectrum, 1.0 / length));
    }
  }
}
