package dev.twiddle.internal.jvm;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RaggedAxis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Groups the sums over segments that one pass over a row can take together, such as the four
 * spectra of a coherence. The segments that they share are then computed once, and not kept.
 */
final class SumGroups {
  private final IdentityHashMap<Node, List<Node.Reduction>> groups = new IdentityHashMap<>();

  /** The depth counts the sums on the longest way from an input, so no member needs another. */
  private record Key(int height, int width, @Nullable RaggedAxis axis, int depth) {}

  SumGroups(Graph graph) {
    Map<Key, List<Node.Reduction>> byKey = new HashMap<>();
    IdentityHashMap<Node, Integer> depths = new IdentityHashMap<>();
    // These lie as a transform has left them, so two sums of them reach each segment together.
    Set<Node> bins = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Node node : graph.all(Node.class)) {
      int depth =
          node.operands().stream()
              .mapToInt(each -> requireNonNull(depths.get(each)))
              .max()
              .orElse(0);
      if (node instanceof Node.Transform
          || (node instanceof Node.Elementwise
              && node.operands().stream().anyMatch(bins::contains))) {
        bins.add(node);
      }
      if (node instanceof Node.Reduction sum && isOfOneMatrix(sum) && bins.contains(sum.source())) {
        depth++;
        Key key = new Key(sum.count(), sum.stride(), sum.source().axis(), depth);
        List<Node.Reduction> group = byKey.computeIfAbsent(key, first -> new ArrayList<>());
        group.add(sum);
        groups.put(sum, group);
      }
      depths.put(node, depth);
    }
  }

  /** The members of a node's group, which are none if it is no such sum. */
  List<Node.Reduction> groupOf(Node node) {
    return groups.getOrDefault(node, List.of());
  }

  private static boolean isOfOneMatrix(Node.Reduction sum) {
    return sum.kind() == Node.Reduction.Kind.SUM && sum.blocks() == 1 && sum.stride() > 1;
  }
}
