package dev.twiddle.internal.graph;

import java.util.IdentityHashMap;

/** Gives a ragged graph the lengths of one row, which leaves it with no ragged axis. */
final class Binding implements NodeVisitor.Pointwise<Node> {
  private final int[] lengths;
  private final IdentityHashMap<Node, Node> done = new IdentityHashMap<>();

  private Binding(int[] lengths) {
    this.lengths = lengths;
  }

  static Graph apply(Graph graph, int[] lengths) {
    return new Graph(graph.outputs().stream().map(new Binding(lengths)::bound).toList());
  }

  private Node bound(Node node) {
    Node result = done.get(node);
    if (result == null) {
      result = node.accept(this);
      done.put(node, result);
    }
    return result;
  }

  @Override
  public Node input(Node.Input node) {
    return new Node.Input(node.slot(), node.type(), RowLengths.lengthOf(node, lengths));
  }

  @Override
  public Node constant(Node.Constant node) {
    return node;
  }

  @Override
  public Node tabulated(Node.Tabulated node) {
    return new Node.Tabulated(node.index().withLengths(lengths), node.length());
  }

  /** Only the first operand need be ragged, so the others may be longer now. */
  @Override
  public Node elementwise(Node.Elementwise node) {
    int length = RowLengths.lengthOf(node, lengths);
    return node.withOperands(
        node.operands().stream().map(operand -> Nodes.resize(bound(operand), length)).toList());
  }

  @Override
  public Node gather(Node.Gather node) {
    return new Node.Gather(
        bound(node.source()),
        node.from().withLengths(lengths),
        RowLengths.lengthOf(node, lengths),
        node.when().withLengths(lengths));
  }

  @Override
  public Node reduction(Node.Reduction node) {
    Node source = bound(node.source());
    return Nodes.reduction(
        node.kind(),
        source,
        node.isAlongRaggedAxis() ? source.length() / node.stride() : node.count(),
        node.stride());
  }

  @Override
  public Node take(Node.Take node) {
    return new Node.Take(bound(node.source()), bound(node.positions()));
  }

  @Override
  public Node collective(Node node) {
    if (node instanceof Node.Blockwise step && step.isAlongRaggedAxis()) {
      return step.overOneBlock(bound(step.source()), RowLengths.lengthOf(node, lengths));
    }
    return node.withOperands(node.operands().stream().map(this::bound).toList());
  }
}
