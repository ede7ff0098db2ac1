package dev.twiddle.internal.plan;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.NodeVisitor;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.user.UserStep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Cuts a graph into passes. Each transform and each reduction is the pivot of a pass. The steps
 * below a pivot are fused into its load, and those above it into its store where that saves memory
 * traffic. What the pass stores then takes their place in the graph, until only the outputs are
 * left.
 */
final class Fusion {
  /** A store may be this much larger than the smallest if it does more: n/2 + 1 bins, say. */
  private static final double STORE_SLACK = 1.25;

  private final PassList passes;
  private final SixStep sixStep;
  private final KernelShape shape;
  private Graph rest;

  private Fusion(Graph graph, KernelShape shape, boolean alwaysSplit) {
    this.passes = new PassList(shape, graph);
    this.sixStep = new SixStep(passes, shape, alwaysSplit);
    this.shape = shape;
    this.rest = graph;
  }

  static ResidentPlan plan(Graph graph, KernelShape shape, boolean alwaysSplit) {
    Fusion fusion = new Fusion(graph, shape, alwaysSplit);
    for (int output = 0; output < graph.outputs().size(); ) {
      Node pending = fusion.rest.outputs().get(output);
      if (pending instanceof Node.Input) {
        output++;
      } else {
        fusion.addPassFor(pending);
      }
    }
    return fusion.passes.toPlan(
        fusion.rest.outputs().stream().map(Node.Input.class::cast).toList(),
        fusion.sixStep.hasSplit() ? Strategy.SIX_STEP : Strategy.SINGLE_PASS);
  }

  private void addPassFor(Node output) {
    List<Node> pivots = pivotsIn(output);
    Stored stored =
        pivots.isEmpty()
            ? pointwise(output)
            : narrowingBelow(pivots.get(0))
                .map(this::pointwise)
                .orElseGet(() -> pivots.get(0).accept(new Pivots()));
    rest = rest.replace(stored.node(), stored.buffer());
  }

  /**
   * A pivot's kernel has the pivot's precision. A kernel of doubles can take steps on floats, but
   * one of floats needs the results of steps on doubles from a buffer.
   */
  private static Optional<Node> narrowingBelow(Node pivot) {
    if (!(pivot instanceof Node.Collective)
        || pivot instanceof Node.Opaque
        || Nodes.isDouble(pivot)) {
      return Optional.empty();
    }
    return Nodes.all(Node.class, pivot).stream()
        .filter(node -> node.operands().stream().anyMatch(Nodes::isDouble))
        .reduce((earlier, later) -> later);
  }

  /** A node, and the buffer that holds it from now on. */
  private record Stored(Node node, Node.Input buffer) {}

  /** Adds the passes for a pivot, all of whose operands are pointwise. */
  private final class Pivots implements NodeVisitor<Stored> {
    @Override
    public Stored dft(Node.Dft dft) {
      Store store = bestStore(dft, sixStep.takesWholeLines(dft));
      return new Stored(store.node(), sixStep.transform(dft, store));
    }

    @Override
    public Stored realDft(Node.RealDft dft) {
      Store store = bestStore(dft, false);
      return new Stored(store.node(), sixStep.transform(dft, store));
    }

    @Override
    public Stored reduction(Node.Reduction sum) {
      Store store = bestStore(sum, false);
      return pass(store.node(), target -> Pass.Sums.of(sum, store, target, shape));
    }

    /** On a GPU few items walk a line, so the arithmetic before it is a pass for all of them. */
    @Override
    public Stored recurrence(Node.Recurrence recurrence) {
      if (shape instanceof KernelShape.Registers
          && recurrence.source() instanceof Node.Elementwise) {
        return pointwise(recurrence.source());
      }
      Store store = bestStore(recurrence, false);
      return pass(store.node(), target -> Pass.Recursive.of(recurrence, store, target, shape));
    }

    /** Each element of the source is read many times, so it is computed once beforehand. */
    @Override
    public Stored banded(Node.Banded product) {
      return pointwise(
          product.source() instanceof Node.Input
              ? bestStore(product, false).node()
              : product.source());
    }

    /** It is a pivot only if its source must come from a buffer. */
    @Override
    public Stored take(Node.Take take) {
      return pointwise(take.source());
    }

    @Override
    public Stored largest(Node.Largest largest) {
      return pass(largest, target -> new Pass.Runs(largest, target));
    }

    @Override
    public Stored deciders(Node.Deciders deciders) {
      return pass(deciders, target -> new Pass.Runs(deciders, target));
    }

    @Override
    public Stored kept(Node.Kept kept) {
      return kept.source() instanceof Node.Input buffer
          ? new Stored(kept, buffer)
          : pointwise(kept.source());
    }

    @Override
    public Stored opaque(Node.Opaque opaque) {
      if (!(opaque.source() instanceof Node.Input source)) {
        return pointwise(opaque.source());
      }
      return pass(
          opaque,
          target ->
              opaque.routine().hasKernel()
                  ? new Pass.UserKernel((UserStep.Call) opaque.routine(), source, target)
                  : new Pass.OnHost(opaque, source, target));
    }

    /** It is a pivot only if its operand must come from a buffer. */
    @Override
    public Stored elementwise(Node.Elementwise step) {
      return pointwise(step.operands().get(0));
    }

    @Override
    public Stored inverseRealDft(Node.InverseRealDft node) {
      throw noPivot(node);
    }

    @Override
    public Stored carried(Node.Carried node) {
      throw noPivot(node);
    }

    @Override
    public Stored shortcut(Node.Shortcut node) {
      throw noPivot(node);
    }

    @Override
    public Stored input(Node.Input node) {
      throw noPivot(node);
    }

    @Override
    public Stored constant(Node.Constant node) {
      throw noPivot(node);
    }

    @Override
    public Stored tabulated(Node.Tabulated node) {
      throw noPivot(node);
    }

    @Override
    public Stored gather(Node.Gather node) {
      throw noPivot(node);
    }

    private IllegalArgumentException noPivot(Node node) {
      return new IllegalArgumentException(
          node.getClass().getSimpleName() + " is pointwise, or should have been rewritten");
    }
  }

  private Stored pointwise(Node value) {
    return pass(value, target -> new Pass.Pointwise(value, target));
  }

  private Stored pass(Node value, Function<Node.Input, Pass> pass) {
    return new Stored(value, passes.add(value, pass));
  }

  /**
   * What a pivot's pass should store, so that nothing needs the pivot afterwards: an output if it
   * can compute one, and else the node that takes the least memory. Of equally small ones it takes
   * the latest, which fuses the most work.
   */
  private Store bestStore(Node pivot, boolean seesWholeLines) {
    List<Store> stores =
        fusibleAfter(pivot).stream()
            .filter(node -> !rest.reaches(pivot, node))
            .filter(node -> node.type().isFloating() || !pivot.type().isFloating())
            .flatMap(node -> Store.of(node, pivot, seesWholeLines).stream())
            .toList();
    long smallest = stores.stream().mapToLong(store -> store.node().bytes()).min().orElseThrow();
    return stores.stream()
        .filter(
            store -> rest.hasOutput(store.node()) || store.node().bytes() <= STORE_SLACK * smallest)
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  /** The pivot, and the nodes that wait for it alone and need no more precision than it has. */
  @SuppressWarnings("ReferenceEquality")
  private List<Node> fusibleAfter(Node pivot) {
    Set<Node> users = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<Node> excluded = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Node> fusible = new ArrayList<>();
    for (Node node : rest.all(Node.class)) {
      if (node != pivot
          && (isPivot(node)
              || (Nodes.isDouble(node) && !Nodes.isDouble(pivot))
              || node.operands().stream().anyMatch(excluded::contains))) {
        excluded.add(node);
      } else if (node == pivot || node.operands().stream().anyMatch(users::contains)) {
        users.add(node);
        fusible.add(node);
      }
    }
    return fusible;
  }

  private static List<Node> pivotsIn(Node graph) {
    return Nodes.all(Node.class, graph).stream().filter(Fusion::isPivot).toList();
  }

  private static boolean isPivot(Node node) {
    return node instanceof Node.Collective
        || (node instanceof Node.Take take && !isStored(take.source()))
        || changesField(node);
  }

  private static boolean isStored(Node node) {
    return node instanceof Node.Input || node instanceof Node.Constant;
  }

  /** A kernel has the arithmetic of one field, so values of another must come from a buffer. */
  private static boolean changesField(Node node) {
    return node instanceof Node.Elementwise step
        && !(step.operands().get(0) instanceof Node.Input)
        && step.op() instanceof Op.Reduce reduce
        && Nodes.fieldsOf(step).stream().anyMatch(field -> !field.equals(reduce.field()));
  }
}
