package dev.twiddle.internal.plan;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.graph.Bounds;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import java.util.List;

/**
 * Stores a node where a CPU would else load it slowly. Its compiler vectorises a transform's loads
 * only if they run forward with no guard, and a pass that stores a row finds that in the cache.
 */
final class PlainLoads {
  /** A gather that is longer still spreads a few numbers, and cuts no frames. */
  private static final int MOST_OVERLAP = 16;

  private PlainLoads() {}

  /** A rule for {@link Graph#rewrite}. */
  static Node lower(Node node) {
    if (node instanceof Node.Gather frames && overlaps(frames) && isComputed(frames.source())) {
      return frames.withOperands(List.of(new Node.Kept(frames.source())));
    }
    return node instanceof Node.RealDft dft
            && dft.source() instanceof Node.Gather gather
            && runsBackward(gather)
        ? dft.withOperands(List.of(new Node.Kept(gather)))
        : node;
  }

  private static boolean overlaps(Node.Gather gather) {
    long source = gather.source().length();
    return gather.type().isFloating()
        && gather.when().equals(Index.always())
        && 2L * gather.length() >= 3 * source
        && gather.length() < MOST_OVERLAP * source;
  }

  private static boolean isComputed(Node node) {
    return node instanceof Node.Elementwise || node instanceof Node.Gather;
  }

  private static boolean runsBackward(Node.Gather gather) {
    Index next = gather.from().with(POSITION, POSITION.plus(1));
    return Bounds.NONE.simplify(gather.from().minus(next)).equals(Index.of(1));
  }
}
