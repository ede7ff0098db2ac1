package dev.twiddle.internal.library.numpy;

import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.tensor.Scope;
import dev.twiddle.internal.tensor.Tensor;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.ValueType;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds the type of a formula before any row is seen. Every axis has one element here and every
 * size is 1, so only the mistakes that all rows would share can show.
 */
final class TypingScope extends Scope {
  /** A larger graph would have more tables than a kernel takes, or be too deep for a stack. */
  private static final int MOST_NODES = 500;

  private boolean readsValues;
  private long nodes;

  /** Whether a shape depends on values that a graph would have to compute first. */
  boolean readsValues() {
    return readsValues;
  }

  boolean fitsOneGraph() {
    return !readsValues && nodes <= MOST_NODES;
  }

  Tensor operand(ValueType type) {
    Node unknown = new Node.Input(0, type.element().inGraph(), 1);
    return Tensor.of(
        this, type.hasOuterAxis() ? Lowered.matrix(unknown, 1) : Lowered.vector(unknown), type);
  }

  @Override
  public Tensor settle(Tensor result) {
    nodes +=
        Nodes.all(Node.class, result.node()).stream()
            .filter(node -> !(node instanceof Node.Input))
            .count();
    return result.placeholder();
  }

  @Override
  public Number sizeOf(Tensor scalar) {
    readsValues |= scalar.constant() == null;
    return 1;
  }

  @Override
  protected Values valuesOf(Node node) {
    readsValues = true;
    return Values.of(Word.INT, new long[] {1});
  }

  @Override
  protected void require(Index condition, Supplier<String> otherwise) {
    // Each row's own lengths decide this.
  }

  @Override
  protected void check(Node evidence, Consumer<ArrayValue> test) {
    // Each row's own values decide this.
  }
}
