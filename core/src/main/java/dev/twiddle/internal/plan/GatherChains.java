package dev.twiddle.internal.plan;

import dev.twiddle.internal.graph.Node;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Stores a node after a long chain of gathers. A kernel composes their indices and may read at
 * several positions for each, so its source could double in size with every link.
 */
final class GatherChains {
  private static final int LONGEST = 10;

  /** For each node so far, the most gathers on a way from it to a buffer. */
  private final IdentityHashMap<Node, Integer> links = new IdentityHashMap<>();

  /** A rule for one {@link Graph#rewrite}. */
  Node lower(Node node) {
    int below =
        node.operands().stream().mapToInt(each -> links.getOrDefault(each, 0)).max().orElse(0);
    if (node instanceof Node.Gather gather && below == LONGEST) {
      Node cut = gather.withOperands(List.of(new Node.Kept(gather.source())));
      links.put(cut, 1);
      return cut;
    }
    links.put(
        node,
        node instanceof Node.Collective ? 0 : node instanceof Node.Gather ? below + 1 : below);
    return node;
  }
}
