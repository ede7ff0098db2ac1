package dev.twiddle.internal.plan;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import java.util.List;

/**
 * Cuts a graph into passes. Each transform and each reduction is the pivot of a pass. The steps
 * below a pivot ride in its load, and as many of those above it as pay ride in its store. What the
 * pass stores then takes their place in the graph, until only the result is left.
 */
final class Fusion {
  /** A store may be this much larger than the smallest if it does more: n/2 + 1 bins, say. */
  private static final double STORE_SLACK = 1.25;

  private final PassList passes;
  private final SixStep sixStep;
  private final KernelShape shape;
  private Node rest;

  private Fusion(Node graph, KernelShape shape, boolean alwaysSplit) {
    this.passes = new PassList(shape, Nodes.all(Node.Input.class, graph));
    this.sixStep = new SixStep(passes, shape, alwaysSplit);
    this.shape = shape;
    this.rest = graph;
  }

  static ResidentPlan plan(Node graph, KernelShape shape, boolean alwaysSplit) {
    Fusion fusion = new Fusion(graph, shape, alwaysSplit);
    do {
      fusion.addPass();
    } while (!(fusion.rest instanceof Node.Input));
    return fusion.passes.toPlan(
        fusion.sixStep.hasSplit() ? Strategy.SIX_STEP : Strategy.SINGLE_PASS);
  }

  private void addPass() {
    List<Node> pivots = pivotsIn(rest);
    if (pivots.isEmpty()) {
      addPointwise(rest);
      return;
    }
    Node pivot = pivots.get(0);
    if (pivot instanceof Node.Dft dft) {
      Store store = bestStore(dft, sixStep.takesWholeLines(dft));
      keep(store.node(), sixStep.transform(dft, store));
    } else if (pivot instanceof Node.RealDft dft) {
      Store store = bestStore(dft, false);
      keep(store.node(), sixStep.transform(dft, store));
    } else if (pivot instanceof Node.Sum sum) {
      Store store = bestStore(sum, false);
      keep(store.node(), passes.add(store.node(), to -> Pass.Sums.of(sum, store, to, shape)));
    } else if (pivot instanceof Node.Kept || pivot instanceof Node.Opaque) {
      Node source = pivot.operands().get(0);
      if (source instanceof Node.Input buffer) {
        keep(
            pivot,
            pivot instanceof Node.Opaque opaque
                ? passes.add(opaque, to -> new Pass.Opaque(opaque.call(), buffer, to))
                : buffer);
      } else {
        addPointwise(source);
      }
    } else if (pivot instanceof Node.Collective runs) {
      keep(runs, passes.add(runs, to -> new Pass.Runs(runs, to)));
    } else {
      addPointwise(pivot.operands().get(0));
    }
  }

  private void addPointwise(Node value) {
    keep(value, passes.add(value, target -> new Pass.Pointwise(value, target)));
  }

  private void keep(Node node, Node.Input buffer) {
    rest = Nodes.replace(rest, node, buffer);
  }

  /** The result if the pass can reach it, and else the last of the smallest nodes that it can. */
  @SuppressWarnings("ReferenceEquality")
  private Store bestStore(Node pivot, boolean seesWholeLines) {
    List<Store> stores =
        Nodes.all(Node.class, rest).stream()
            .filter(node -> isOnlyUserOf(pivot, node))
            .flatMap(node -> Store.of(node, pivot, seesWholeLines).stream())
            .toList();
    long smallest = stores.stream().mapToLong(store -> store.node().bytes()).min().orElseThrow();
    return stores.stream()
        .filter(store -> store.node() == rest || store.node().bytes() <= STORE_SLACK * smallest)
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  /**
   * Whether a node waits for this pivot alone, and nothing else needs the pivot once it is kept.
   */
  @SuppressWarnings("ReferenceEquality")
  private boolean isOnlyUserOf(Node pivot, Node node) {
    List<Node> awaited = pivotsIn(node);
    return awaited.size() == 1 && awaited.get(0) == pivot && !Nodes.reaches(rest, pivot, node);
  }

  private static List<Node> pivotsIn(Node graph) {
    return Nodes.all(Node.class, graph).stream()
        .filter(node -> node instanceof Node.Collective || needsBuffer(node))
        .toList();
  }

  /** A kernel has the arithmetic of one ring, so values of another must come from a buffer. */
  private static boolean needsBuffer(Node node) {
    return node instanceof Node.Elementwise step
        && !(step.operands().get(0) instanceof Node.Input)
        && (step.op() == Op.Basic.WIDEN
            || (step.op() instanceof Op.Reduce reduce
                && Nodes.fieldsOf(step).stream().anyMatch(field -> !field.equals(reduce.field()))));
  }
}
