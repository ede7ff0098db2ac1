package dev.twiddle.internal.jvm;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.jvm.tile.Tile;
import java.util.IdentityHashMap;

/**
 * Finds the formulas that are a few steps of arithmetic on what is in memory anyway, such as a
 * signal less its mean. In a long row, computing one again is faster than holding it whole.
 */
final class CheapFormulas {
  /** A step counts once for each way to it, which keeps nested sharing from doubling the work. */
  private static final int MOST_STEPS = 16;

  private static final int COSTLY = MOST_STEPS + 1;

  private final Sharing sharing;
  private final Passes passes;
  private final IdentityHashMap<Node, Integer> steps = new IdentityHashMap<>();

  CheapFormulas(Graph graph, Sharing sharing, Passes passes) {
    this.sharing = sharing;
    this.passes = passes;
    graph.all(Node.class).forEach(node -> steps.put(node, countSteps(node)));
  }

  boolean contains(Node node) {
    return passes.isHeldWhole(node) && requireNonNull(steps.get(node)) <= MOST_STEPS;
  }

  private int countSteps(Node node) {
    if (node.operands().isEmpty()) {
      return 0;
    }
    return node instanceof Node.Gather || isArithmetic(node)
        ? Math.min(COSTLY, 1 + node.operands().stream().mapToInt(this::stepsToRead).sum())
        : COSTLY;
  }

  private int stepsToRead(Node operand) {
    int own = requireNonNull(steps.get(operand));
    if (passes.isHeldWhole(operand) && !passes.dropsItsPages(operand)) {
      return own <= MOST_STEPS ? own : 0;
    }
    // A formula that keeps only its latest pages would come to keep them all.
    boolean isStored = operand instanceof Node.Elementwise && sharing.isReread(operand);
    return isStored && operand.length() > Tile.LENGTH ? COSTLY : own;
  }

  private static boolean isArithmetic(Node node) {
    return node instanceof Node.Elementwise step
        && step.type().isFloating()
        && (step.op() instanceof Op.Scale
            || step.op() instanceof Op.ToReal
            || (step.op() instanceof Op.Basic && step.op() != Op.Basic.ANGLE));
  }
}
