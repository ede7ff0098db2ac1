package dev.twiddle.internal.plan;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.PrimeField;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a graph into passes. Element-wise steps and gathers ride in the load of the transform that
 * they feed, and those after the last transform ride in its store.
 */
final class Fusion {
  private final PassList passes;
  private final SixStep sixStep;

  /** For each node that is already in a buffer or was inlined, the value that stands for it. */
  private final IdentityHashMap<Node, Node> inlined = new IdentityHashMap<>();

  private Fusion(Node graph, KernelShape shape, boolean alwaysSplit) {
    this.passes = new PassList(shape, Nodes.all(Node.Input.class, graph));
    this.sixStep = new SixStep(passes, shape, alwaysSplit);
  }

  static ResidentPlan plan(Node graph, KernelShape shape, boolean alwaysSplit) {
    Fusion fusion = new Fusion(graph, shape, alwaysSplit);
    fusion.store(graph);
    return fusion.passes.toPlan(
        fusion.sixStep.hasSplit() ? Strategy.SIX_STEP : Strategy.SINGLE_PASS);
  }

  /** Adds the passes that leave a node in a buffer, and returns that buffer. */
  private Node.Input store(Node node) {
    Node.Dft last = lastTransform(node);
    if (last != null && (sixStep.takesWholeRows(last) || !gathersFrom(node, n -> n == last))) {
      Node load = inline(last.source(), inlined);
      IdentityHashMap<Node, Node> inStore = new IdentityHashMap<>(inlined);
      inStore.put(last, new Node.Input(Pass.TRANSFORMED, last.type(), last.length()));
      return sixStep.transform(last, load, inline(node, inStore));
    }
    Node value = inline(node, inlined);
    return passes.add(value, target -> new Pass.Pointwise(value, target));
  }

  /** The node as a value that one kernel can evaluate, after adding the passes that it needs. */
  private Node inline(Node node, IdentityHashMap<Node, Node> known) {
    Node value = known.get(node);
    if (value == null) {
      if (node instanceof Node.Dft) {
        value = store(node);
      } else if (leavesRing(node)) {
        value = node.withOperands(List.of(store(node.operands().get(0))));
      } else {
        value = node.withOperands(node.operands().stream().map(n -> inline(n, known)).toList());
      }
      known.put(node, value);
    }
    return value;
  }

  /** The last transform still to be computed that reaches this node by pointwise steps alone. */
  private Node.@Nullable Dft lastTransform(Node node) {
    if (inlined.containsKey(node) || leavesRing(node)) {
      return null;
    }
    if (node instanceof Node.Dft dft) {
      return dft;
    }
    return node.operands().stream()
        .map(this::lastTransform)
        .filter(Objects::nonNull)
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  /** A kernel has the arithmetic of one ring, so residues of another must come from a buffer. */
  private static boolean leavesRing(Node node) {
    return node instanceof Node.Elementwise step
        && step.op() instanceof Op.Reduce
        && step.operands().get(0).type() instanceof PrimeField;
  }

  static boolean gathersFromTransformed(Node value) {
    return gathersFrom(
        value, n -> n instanceof Node.Input input && input.slot() == Pass.TRANSFORMED);
  }

  private static boolean gathersFrom(Node node, Predicate<Node> source) {
    if (node instanceof Node.Gather) {
      return reads(node, source);
    }
    return !(node instanceof Node.Dft)
        && node.operands().stream().anyMatch(n -> gathersFrom(n, source));
  }

  private static boolean reads(Node node, Predicate<Node> source) {
    return source.test(node)
        || (!(node instanceof Node.Dft)
            && node.operands().stream().anyMatch(n -> reads(n, source)));
  }
}
