package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.FiniteField;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * Turns the work on constants alone, such as the transform of a literal filter, into tables. It is
 * then done once for an executor, and not once for each row.
 */
public final class ConstantFolding {
  private final Set<Node> constant = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The constant nodes that are worth storing. A gather may repeat its source many times. */
  private final Set<Node> worthStoring = Collections.newSetFromMap(new IdentityHashMap<>());

  private final IdentityHashMap<Node, Node> folded = new IdentityHashMap<>();

  private ConstantFolding(Graph graph) {
    for (Node node : graph.all(Node.class)) {
      if (!varies(node) && constant.containsAll(node.operands())) {
        constant.add(node);
        if (node instanceof Node.Elementwise
            ? node.operands().stream().anyMatch(worthStoring::contains)
            : node instanceof Node.Collective || node instanceof Node.Constant) {
          worthStoring.add(node);
        }
      }
    }
  }

  public static Graph apply(Graph graph) {
    ConstantFolding folding = new ConstantFolding(graph);
    // Operands come first, so a deep graph needs no deep stack.
    graph.all(Node.class).stream()
        .filter(node -> !folding.constant.contains(node))
        .forEach(folding::fold);
    return new Graph(graph.outputs().stream().map(folding::fold).toList());
  }

  private static boolean varies(Node node) {
    return node instanceof Node.Input
        || node instanceof Node.Opaque
        || node.axis() != null
        || (node instanceof Node.Gather gather
            && (gather.from().usesLengths() || gather.when().usesLengths()))
        || (node instanceof Node.Tabulated tabulated && tabulated.index().usesLengths());
  }

  private Node fold(Node node) {
    Node result = folded.get(node);
    if (result == null) {
      result =
          worthStoring.contains(node) && !node.operands().isEmpty()
              ? asTable(node)
              : node.withOperands(node.operands().stream().map(this::fold).toList());
      folded.put(node, result);
    }
    return result;
  }

  /** A device keeps a table of residues as weights, so these are stored as plain integers. */
  private static Node asTable(Node node) {
    return node.type() instanceof FiniteField field
        ? Nodes.reduce(new Node.Constant(new Table.Computed(node, field.operandType())), field)
        : new Node.Constant(new Table.Computed(node, node.type()));
  }
}
