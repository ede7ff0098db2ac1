package dev.twiddle.internal.library.numpy;

import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.tensor.Scope;
import dev.twiddle.internal.tensor.Tensor;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** One row on the host, whose values can be computed at any step and so can decide later shapes. */
final class RowScope extends Scope {
  /** A result with more nodes is computed at once, so that a long formula makes no deep graph. */
  private static final int MOST_PENDING_NODES = 256;

  private final PerRow.Row row;
  private final List<ByteBuffer> inputs = new ArrayList<>();

  RowScope(PerRow.Row row) {
    this.row = row;
  }

  /** An operand, as the graph before the formula has left it. */
  Lowered.Array operand(Value value) {
    return value instanceof Value.Matrix matrix
        ? Lowered.matrix(input(matrix.elements()), matrix.lines())
        : Lowered.vector(input((ArrayValue) value));
  }

  Value valueOf(Lowered.Array result) {
    return result.finish(
        row, result.reads().stream().map(node -> ArrayValue.of(valuesOf(node))).iterator());
  }

  @Override
  public Tensor settle(Tensor result) {
    return result.isEmpty() || Nodes.all(Node.class, result.node()).size() <= MOST_PENDING_NODES
        ? result
        : result.with(hold(valuesOf(result.node())));
  }

  @Override
  protected Values valuesOf(Node node) {
    return row.evaluate(node, inputs);
  }

  @Override
  protected Node hold(Values values) {
    return input(ArrayValue.of(values));
  }

  private Node input(ArrayValue array) {
    inputs.add(array.row());
    return new Node.Input(inputs.size() - 1, array.type(), array.length());
  }
}
