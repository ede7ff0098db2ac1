package dev.twiddle.internal.plan;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.HalfLength;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.settings.Strategy;
import java.util.List;
import java.util.function.UnaryOperator;

/** Chooses how a device computes a graph. The number of rows plays no part, so neither do bits. */
public final class Planner {
  /** More would keep a driver's compiler busy for minutes. */
  private static final int MOST_STEPS = 4096;

  private Planner() {}

  /**
   * Plans a graph.
   *
   * @param least the simplest strategy to consider wherever a length can be split
   * @throws PlanningException if no strategy serves, with the reason
   */
  public static Plan plan(Graph graph, DeviceLimits limits, Strategy least) {
    int steps = graph.all(Node.class).size();
    if (steps > MOST_STEPS) {
      throw new PlanningException(
          "a row takes " + steps + " steps, and a device at most " + MOST_STEPS);
    }
    if (!graph.raggedAxes().isEmpty()) {
      // Whether its rows fit is for the backend to see, once it knows their lengths.
      return resident(graph, limits.shape(), least == Strategy.SIX_STEP);
    }
    Graph lowered = rewrite(graph, List.of(Planner::longWay, HalfLength::lower, Bluestein::lower));
    List<Node.Dft> transforms = lowered.all(Node.Dft.class);
    boolean mustStream =
        least == Strategy.COLUMN_TWO_PASS
            && transforms.stream().anyMatch(dft -> Factors.canSplit(dft.points()));
    if (!mustStream) {
      ResidentPlan resident = resident(graph, limits.shape(), least == Strategy.SIX_STEP);
      if (resident.rowsWithin(limits) > 0) {
        return resident;
      }
      if (transforms.isEmpty()) {
        throw new PlanningException(
            "a row needs "
                + resident.peakBytes(1)
                + " bytes, and has no transform to split by;"
                + " raise spark.twiddle.deviceMemory");
      }
    }
    return ColumnTwoPass.plan(lowered, limits);
  }

  private static ResidentPlan resident(Graph graph, KernelShape shape, boolean alwaysSplit) {
    UnaryOperator<Node> reals =
        node ->
            node instanceof Node.RealDft dft && RealSixStep.of(dft, shape, alwaysSplit).isPresent()
                ? node
                : HalfLength.lower(node);
    return Fusion.plan(
        rewrite(
            graph,
            List.of(
                new GatherChains()::lower,
                shape instanceof KernelShape.Lanes ? PlainLoads::lower : UnaryOperator.identity(),
                Planner::longWay,
                reals,
                Bluestein::lower,
                SumTree::lower,
                CarryLookahead::lower)),
        shape,
        alwaysSplit);
  }

  private static Node longWay(Node node) {
    return node instanceof Node.Shortcut shortcut
        ? shortcut.ways().graph(shortcut.operands())
        : node;
  }

  private static Graph rewrite(Graph graph, List<UnaryOperator<Node>> rules) {
    Graph rewritten = graph;
    for (UnaryOperator<Node> rule : rules) {
      rewritten = rewritten.rewrite(rule);
    }
    return rewritten;
  }
}
