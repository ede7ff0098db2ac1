package dev.twiddle.internal.plan;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.ring.Factors;

/** Rewrites a long reduction as one of its parts' reductions, so that many work-groups share it. */
final class SumTree {
  private static final int MOST_NEIGHBOURS = 1 << 16;
  private static final int MOST_STRIDED = 1 << 10;

  private SumTree() {}

  /** A rule for {@link Graph#rewrite}. */
  static Node lower(Node node) {
    if (!(node instanceof Node.Reduction sum)) {
      return node;
    }
    int most = sum.stride() == 1 ? MOST_NEIGHBOURS : MOST_STRIDED;
    if (sum.count() <= most || sum.isAlongRaggedAxis()) {
      return node;
    }
    int parts = Factors.ceilDiv(sum.count(), most);
    int each = Factors.ceilDiv(sum.count(), parts);
    Shape blocks = new Shape(sum.blocks(), parts * each * sum.stride());
    // A sum is padded with zeros, and a maximum with elements that it has seen already.
    Node padded =
        sum.kind() == Node.Reduction.Kind.SUM
            ? blocks.resize(sum.source())
            : blocks.gather(sum.source(), POSITION.modulo((long) sum.count() * sum.stride()));
    Node ofParts = new Node.Reduction(sum.kind(), padded, each, sum.stride());
    return lower(new Node.Reduction(sum.kind(), ofParts, parts, sum.stride()));
  }
}
