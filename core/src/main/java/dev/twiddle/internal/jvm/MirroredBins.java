package dev.twiddle.internal.jvm;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.ADD;
import static dev.twiddle.internal.graph.Op.Basic.CONJUGATE;
import static dev.twiddle.internal.graph.Op.Basic.FROM_REAL;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.ring.ComplexRoot;
import dev.twiddle.internal.ring.Factors;
import java.util.List;
import java.util.Optional;

/**
 * Rewrites the complex transform of a real signal as its real transform, which takes about half the
 * time and memory. Bin n - k is the conjugate of bin k.
 */
final class MirroredBins {
  /** In a shorter line, mirroring costs more than it saves. */
  private static final int FEWEST_POINTS = 256;

  private MirroredBins() {}

  /** For a transform of contiguous lines. It is left as it is where nothing would be gained. */
  static Node lower(Node.Dft dft) {
    int n = dft.points();
    // The real transform of an odd, smooth length is itself a whole complex one.
    boolean isCheaper = n >= FEWEST_POINTS && (n % 2 == 0 || !Factors.isSmooth(n));
    return isCheaper ? asReals(dft.source()).map(x -> mirrored(dft, x)).orElse(dft) : dft;
  }

  private static Node mirrored(Node.Dft dft, Node reals) {
    int n = dft.points();
    Shape lines = new Shape(dft.blocks(), n);
    Node bins = new Node.RealDft(reals, n);
    // Each half has zeros where the other has its bins.
    Node low = lines.resize(bins);
    Node high = lines.gather(bins, Index.of(n).minus(POSITION), POSITION.atLeast(n / 2 + 1));
    return ((ComplexRoot) dft.root()).sign() < 0
        ? map(ADD, low, map(CONJUGATE, high))
        : map(ADD, map(CONJUGATE, low), high);
  }

  /** The real node that has the same values, if this one was made from it. */
  private static Optional<Node> asReals(Node node) {
    if (node instanceof Node.Gather gather) {
      return asReals(gather.source()).map(reals -> gather.withOperands(List.of(reals)));
    }
    return node instanceof Node.Elementwise step && step.op() == FROM_REAL
        ? Optional.of(step.operands().get(0))
        : Optional.empty();
  }
}
