package dev.twiddle.internal.plan;

import static dev.twiddle.internal.graph.Index.Variable.LANE;
import static dev.twiddle.internal.graph.Index.Variable.POINT;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.Powers;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Ring;
import dev.twiddle.internal.ring.Root;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Splits a transform that one work-group cannot hold.
 *
 * <p>A line of n = n1 · n2 elements is a matrix of n1 rows. Transform its columns, multiply element
 * (k1, j2) by root^(k1 · j2), transform its rows, and read the result by columns. The three
 * transposes are only strides, and the twiddles are fused into the columns' store, so each factor
 * of n costs one pass. Rows that are still too long are split again.
 */
final class SixStep {
  private final PassList passes;
  private final KernelShape shape;
  private final boolean alwaysSplit;
  private boolean hasSplit;

  SixStep(PassList passes, KernelShape shape, boolean alwaysSplit) {
    this.passes = passes;
    this.shape = shape;
    this.alwaysSplit = alwaysSplit;
  }

  boolean hasSplit() {
    return hasSplit;
  }

  /** Whether one work-group sees all of each contiguous line's result. */
  boolean takesWholeLines(Node.Dft dft) {
    return dft.stride() == 1 && factors(dft).size() == 1;
  }

  /** Adds the passes of a transform, and returns the buffer that its store fills. */
  Node.Input transform(Node.Dft dft, Store store) {
    Axis along = new Axis(dft.points(), dft.stride(), dft.stride());
    List<Axis> across = new ArrayList<>(List.of(new Axis(dft.stride(), 1, 1)));
    List<Integer> factors = factors(dft);
    Node source = dft.source();
    for (int height : factors.subList(0, factors.size() - 1)) {
      int width = along.extent() / height;
      source =
          transformColumns(dft, source, dft.root().ofOrder(along.extent()), height, along, across);
      across.add(new Axis(height, width * along.loadStride(), along.storeStride()));
      along = new Axis(width, along.loadStride(), height * along.storeStride());
      hasSplit = true;
    }
    return add(
        new SinglePass(shape, dft.root().ofOrder(along.extent()), along, across, dft),
        source,
        store);
  }

  /** The same for a real transform that the planner has left for {@link RealSixStep}. */
  Node.Input transform(Node.RealDft dft, Store store) {
    RealSixStep split = RealSixStep.of(dft, shape, alwaysSplit).orElseThrow();
    Node.Dft packed = split.packed(dft);
    Node columns =
        transformColumns(
            packed,
            packed.source(),
            dft.type().root(dft.points()),
            split.height(),
            new Axis(packed.points(), 1, 1),
            List.of());
    SinglePass rows =
        new SinglePass(
            shape,
            dft.type().root(split.width()),
            new Axis(split.width(), 1, split.height()),
            List.of(split.rows()),
            dft);
    Access folded = split.store(store, dft, rows.coordinate(split.rows()), rows.lines());
    hasSplit = true;
    return passes.add(
        store.node(), target -> rows.toPass(split.load(columns, dft), folded, false, target));
  }

  /** Element k of column j is then multiplied by root^(k · j). */
  private Node.Input transformColumns(
      Node.Dft dft, Node source, Root root, int height, Axis line, List<Axis> across) {
    Axis columns = new Axis(line.extent() / height, line.loadStride(), line.loadStride());
    int pitch = columns.extent() * columns.loadStride();
    SinglePass pass =
        new SinglePass(
            shape,
            root.ofOrder(height),
            new Axis(height, pitch, pitch),
            Stream.concat(Stream.of(columns), across.stream().map(Axis::inPlace)).toList(),
            dft);
    Node twiddles =
        twiddles(root, pass.coordinate(columns), pass.lines().perGroup(), height, source.length());
    Node twiddled = Nodes.map(Op.Basic.WEIGH, Store.transformed(dft), twiddles);
    return add(pass, source, new Store(twiddled, twiddled, false, Index.Variable.POSITION));
  }

  /**
   * root^(column · element). Looked up as it stands, that would scatter a group's reads over the
   * tables. So it is the power for the group's first column, which its lanes share, times an entry
   * of a small table that has the lanes side by side.
   */
  private static Node twiddles(Root root, Index column, int lanes, int height, int length) {
    Node shared = Nodes.powers(root, column.with(LANE, Index.of(0)).times(POINT), length);
    if (!column.uses(LANE)) {
      return shared;
    }
    Table byLane = new Powers(root, 0, height, lanes);
    return Nodes.map(
        Op.Basic.WEIGH, Nodes.lookUp(byLane, POINT.times(lanes).plus(LANE), length), shared);
  }

  private Node.Input add(SinglePass pass, Node load, Store store) {
    return passes.add(store.node(), target -> pass.toPass(load, store, target));
  }

  /** The length that each pass transforms. */
  private List<Integer> factors(Node.Dft dft) {
    Ring ring = dft.root().ring();
    int points = dft.points();
    boolean fits =
        dft.stride() == 1 ? shape.holdsRow(ring, points) : shape.holdsColumns(ring, points);
    if (fits && !(alwaysSplit && Factors.canSplit(points))) {
      return List.of(points);
    }
    return Radices.split(points, 2, factor -> shape.holdsColumnsToSaveAPass(ring, factor))
        .map(factors -> shape.inOrderOfPasses(ring, factors))
        .orElseThrow(
            () -> new PlanningException("its local memory is too small for the length " + points));
  }
}
