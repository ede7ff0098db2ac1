package dev.twiddle.internal.jvm;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Groups a graph's element-wise nodes into formulas, and finds the formulas whose elements are read
 * more than once. Those are stored, but for the {@link CheapFormulas} of a long row.
 */
final class Sharing {
  /** For each node, the formulas (by their results) and the other nodes that read it. */
  private final IdentityHashMap<Node, Set<Node>> readers = new IdentityHashMap<>();

  private final IdentityHashMap<Node, List<Node.Elementwise>> formulas = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Integer> uses = new IdentityHashMap<>();
  private final Set<Node> reread = identitySet();
  private final Graph graph;

  Sharing(Graph graph) {
    this.graph = graph;
    List<Node> nodes = graph.all(Node.class);
    // An output counts as its own reader.
    graph.outputs().forEach(output -> readersOf(output).add(output));
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      Node reader = readersOf(node).iterator().next();
      boolean isShared = readersOf(node).size() > 1;
      if (isShared || rereadsItsSource(reader)) {
        reread.add(node);
      }
      Node owner = node;
      if (node instanceof Node.Elementwise step) {
        owner = !isShared && formulas.containsKey(reader) ? reader : node;
        formulas.computeIfAbsent(owner, result -> new ArrayList<>()).add(0, step);
      }
      for (Node operand : node.operands()) {
        readersOf(operand).add(owner);
        uses.merge(operand, 1, Integer::sum);
      }
    }
  }

  /** The steps of the formula that has this result, with operands before their users. */
  List<Node.Elementwise> formulaOf(Node.Elementwise result) {
    return requireNonNull(formulas.get(result));
  }

  boolean hasOneUse(Node node) {
    return !isReread(node) && uses.getOrDefault(node, 0) == 1;
  }

  boolean isReread(Node node) {
    return reread.contains(node);
  }

  /** The nodes that the outputs need only by way of this one. */
  List<Node> servingOnly(Node user) {
    Set<Node> needed = identitySet();
    needed.addAll(graph.outputs());
    List<Node> nodes = graph.all(Node.class);
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (needed.contains(node) && node != user) {
        needed.addAll(node.operands());
      }
    }
    return nodes.stream().filter(node -> !needed.contains(node)).toList();
  }

  /**
   * A gather stores nothing, so it passes each reading on. A longer one also repeats elements, and
   * a take may.
   */
  private boolean rereadsItsSource(Node reader) {
    return reader instanceof Node.Take
        || (reader instanceof Node.Gather gather
            && (reread.contains(gather)
                || (gather.length() > gather.source().length()
                    && gather.when().equals(Index.always()))));
  }

  private Set<Node> readersOf(Node node) {
    return readers.computeIfAbsent(node, any -> identitySet());
  }

  private static Set<Node> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>(2));
  }
}
