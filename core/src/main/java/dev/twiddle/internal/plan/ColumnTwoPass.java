package dev.twiddle.internal.plan;

import static dev.twiddle.internal.graph.Index.Variable.OFFSET;
import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.HostMemory;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.plan.StreamedPlan.Slabs;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Factors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The six-step's split for a row that does not fit the device.
 *
 * <p>The row stays in host memory as a matrix. Slabs of its columns visit the device for their
 * transforms and twiddles; then slabs of its rows do, and come back transposed. Each slab is an
 * ordinary graph with an ordinary plan. Steps on a single element ride in the slabs, but a gather
 * may reach into any slab, so it runs on the host, as do reductions. Where a row has many short
 * lines, slabs of whole lines visit the device once.
 */
final class ColumnTwoPass {
  private final DeviceLimits limits;
  private final int operands;
  private final List<StreamedPlan.Step> steps = new ArrayList<>();
  private final IdentityHashMap<Node, Node> inlined = new IdentityHashMap<>();

  private ColumnTwoPass(DeviceLimits limits, int operands) {
    this.limits = limits;
    this.operands = operands;
  }

  static StreamedPlan plan(Node graph, DeviceLimits limits) {
    int operands = (int) Nodes.all(Node.Input.class, graph).stream().distinct().count();
    ColumnTwoPass planner = new ColumnTwoPass(limits, operands);
    planner.store(graph);
    return new StreamedPlan(List.copyOf(planner.steps));
  }

  /** Adds the steps that leave a node in a host buffer, and returns that buffer. */
  private Node.Input store(Node node) {
    Node value = inline(node);
    if (value instanceof Node.Input buffer) {
      return buffer;
    }
    Node.Input target = nextBuffer(value.type(), value.length());
    steps.add(new StreamedPlan.OnHost(value, target));
    return target;
  }

  private Node inline(Node node) {
    Node value = inlined.get(node);
    if (value == null) {
      value =
          beneathUnarySteps(node) instanceof Node.Dft dft
              ? transform(dft, node)
              : node.withOperands(node.operands().stream().map(this::inline).toList());
      inlined.put(node, value);
    }
    return value;
  }

  /** Streams a transform, together with the unary steps that lead from it to {@code result}. */
  private Node transform(Node.Dft dft, Node result) {
    if (dft.stride() > 1) {
      return repeatUnarySteps(result, Nodes.alongRows(dft, rows -> transform(rows, rows)));
    }
    int n = dft.points();
    Node.Input line = new Node.Input(0, beneathUnarySteps(dft.source()).type(), n);
    return dft.blocks() > 1
            && fits(Fusion.plan(wholeLines(dft, line, result), limits.shape(), false))
        ? sweepLines(dft, result)
        : split(dft, result);
  }

  /** The lines are padded to a count that has many divisors, for the slabs to choose from. */
  private Node sweepLines(Node.Dft dft, Node result) {
    int n = dft.points();
    int lines = (int) Factors.friendlyLength(dft.blocks());
    Node.Input source = store(Nodes.resize(beneathUnarySteps(dft.source()), lines * n));
    ResidentPlan plan =
        largestSlab(lines, count -> wholeLines(dft, slab(source, count * n), result));
    Slabs slabs = Slabs.ofRows(1, lines, n, plan.result().length() / n);
    return Nodes.resize(sweep(source, slabs, plan, slabs), dft.length());
  }

  private static Node wholeLines(Node.Dft dft, Node slab, Node result) {
    return repeatUnarySteps(result, Nodes.dft(repeatUnarySteps(dft.source(), slab), dft.root()));
  }

  private Node.Input split(Node.Dft dft, Node result) {
    Node.Input source = store(beneathUnarySteps(dft.source()));
    int n = dft.points();
    int columns =
        Factors.smoothDivisors(n).stream().filter(d -> (long) d * d >= n).findFirst().orElseThrow();
    int rows = n / columns;
    Node.Input twiddled = sweepColumns(dft, source, rows, columns);
    return sweepRows(dft, twiddled, result, rows, columns);
  }

  private Node.Input sweepColumns(Node.Dft dft, Node.Input source, int rows, int columns) {
    ResidentPlan plan =
        largestSlab(
            columns,
            width -> {
              Node slab = repeatUnarySteps(dft.source(), slab(source, rows * width));
              Node transformed = Nodes.dft(slab, dft.root().ofOrder(rows), width);
              Index exponent = OFFSET.plus(POSITION.modulo(width)).times(POSITION.dividedBy(width));
              return Nodes.map(
                  Op.Basic.WEIGH, transformed, Nodes.powers(dft.root(), exponent, slab.length()));
            });
    Slabs slabs = Slabs.ofColumns(dft.blocks(), rows, columns, plan.result().length() / rows);
    return sweep(source, slabs, plan, slabs);
  }

  private Node.Input sweepRows(
      Node.Dft dft, Node.Input source, Node result, int rows, int columns) {
    ResidentPlan plan =
        largestSlab(
            rows,
            height -> {
              Node transformed =
                  Nodes.dft(slab(source, height * columns), dft.root().ofOrder(columns));
              Index transposed =
                  POSITION.modulo(height).times(columns).plus(POSITION.dividedBy(height));
              return repeatUnarySteps(
                  result, Nodes.gather(transformed, transposed, height * columns));
            });
    int height = plan.result().length() / columns;
    Slabs transposed =
        Slabs.ofColumns(dft.blocks(), /* rows= */ columns, /* columns= */ rows, height);
    return sweep(source, Slabs.ofRows(dft.blocks(), rows, columns, height), plan, transposed);
  }

  /** The plan for the most lines that fit the device and divide the total evenly. */
  private ResidentPlan largestSlab(int lines, IntFunction<Node> graph) {
    return Factors.smoothDivisors(lines).stream()
        .sorted(Comparator.reverseOrder())
        .map(count -> Fusion.plan(graph.apply(count), limits.shape(), false))
        .filter(this::fits)
        .findFirst()
        .orElseThrow(
            () ->
                new DeviceException(
                    "not even one column of a row fits "
                        + limits.memoryBytes()
                        + " bytes; raise spark.twiddle.deviceMemory"));
  }

  private boolean fits(ResidentPlan plan) {
    return plan.rowsWithin(limits) > 0;
  }

  private Node.Input sweep(Node.Input source, Slabs from, ResidentPlan plan, Slabs to) {
    Node.Input target = nextBuffer(plan.result().type(), source.length());
    steps.add(new StreamedPlan.Sweep(source, from, plan, to, target));
    return target;
  }

  private Node.Input nextBuffer(ElementType type, int length) {
    Node.Input buffer = new Node.Input(operands + steps.size(), type, length);
    if (buffer.bytes() > HostMemory.MAX_BYTES) {
      throw new DeviceException("a row needs a host buffer of over 2 GiB between its passes");
    }
    return buffer;
  }

  private static Node slab(Node.Input source, int length) {
    return new Node.Input(0, source.type(), length);
  }

  private static boolean isUnaryStep(Node node) {
    return node instanceof Node.Elementwise && node.operands().size() == 1;
  }

  private static Node beneathUnarySteps(Node node) {
    return isUnaryStep(node) ? beneathUnarySteps(node.operands().get(0)) : node;
  }

  /** The unary steps at the top of {@code node}, applied to a slab instead. */
  private static Node repeatUnarySteps(Node node, Node slab) {
    return isUnaryStep(node)
        ? node.withOperands(List.of(repeatUnarySteps(node.operands().get(0), slab)))
        : slab;
  }
}
