package dev.twiddle.internal.graph;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Root;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** Builds and walks graphs. The builders leave out steps that would change nothing. */
public final class Nodes {
  /** Up to this order, a table of all of a root's powers stays in a device's cache. */
  private static final long LONGEST_WHOLE_TABLE = 1 << 14;

  private Nodes() {}

  public static Node map(Op op, Node... operands) {
    return new Node.Elementwise(op, List.of(operands));
  }

  public static Node gather(Node source, Index from, int length) {
    return new Node.Gather(source, from, length, false);
  }

  /** Cuts or pads with zeros. */
  public static Node resize(Node source, int length) {
    return length == source.length()
        ? source
        : new Node.Gather(source, POSITION, length, length > source.length());
  }

  public static Node toComplex(Node source) {
    return source.type() instanceof Real ? map(Op.Basic.FROM_REAL, source) : source;
  }

  public static Node scale(Node source, double factor) {
    return factor == 1 ? source : map(new Op.Scale(factor), source);
  }

  public static Node dft(Node source, Root root) {
    return dft(source, root, 1);
  }

  public static Node dft(Node source, Root root, int stride) {
    return root.order() == 1 ? source : new Node.Dft(source, root, stride);
  }

  /**
   * A root raised to an exponent below its order. For a high order that is the product of entries
   * from two tables of about its square root.
   */
  public static Node powers(Root root, Index exponent, int length) {
    long order = root.order();
    if (order <= LONGEST_WHOLE_TABLE) {
      return lookUp(Table.ofSteps(root, 1, (int) order), exponent, length);
    }
    int step = (int) Factors.ceilPowerOfTwo((long) Math.sqrt((double) order));
    Table coarse = Table.ofSteps(root, step, Factors.ceilDiv(order, step));
    return map(
        Op.Basic.WEIGH,
        lookUp(coarse, exponent.dividedBy(step), length),
        lookUp(Table.ofSteps(root, 1, step), exponent.modulo(step), length));
  }

  public static Node lookUp(Table table, Index entry, int length) {
    return gather(new Node.Constant(table), entry, length);
  }

  /** Every node of one kind in a graph, once, with operands before their users. */
  public static <N extends Node> List<N> all(Class<N> kind, Node graph) {
    List<N> found = new ArrayList<>();
    rewrite(
        graph,
        node -> {
          if (kind.isInstance(node)) {
            found.add(kind.cast(node));
          }
          return node;
        });
    return found;
  }

  /** Applies a rule to every node, operands first. What was shared stays shared. */
  public static Node rewrite(Node graph, UnaryOperator<Node> rule) {
    return rewrite(graph, rule, new IdentityHashMap<>());
  }

  private static Node rewrite(
      Node node, UnaryOperator<Node> rule, IdentityHashMap<Node, Node> done) {
    Node rewritten = done.get(node);
    if (rewritten == null) {
      List<Node> operands = node.operands().stream().map(n -> rewrite(n, rule, done)).toList();
      rewritten = rule.apply(node.withOperands(operands));
      done.put(node, rewritten);
    }
    return rewritten;
  }
}
