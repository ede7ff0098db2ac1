package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Constants that are computed on the host when first needed. Equal tables share their memory. */
public interface Table extends StaticBuffer {
  ElementType type();

  int length();

  /** Computes the constants, with a backend at hand for those that a graph defines. */
  Values values(Evaluator evaluator);

  @Override
  default long bytes() {
    return (long) length() * type().bytes();
  }

  /** Computes a node that has no inputs. */
  @FunctionalInterface
  interface Evaluator {
    Values evaluate(Node constant);
  }

  /** A single number. */
  record Scalar(Real type, double value) implements Table {
    @Override
    public int length() {
      return 1;
    }

    @Override
    public Values values(Evaluator evaluator) {
      return Values.of(type, new double[] {value});
    }
  }

  /** The values of a node that has no inputs, as elements of the same width. */
  final class Computed implements Table {
    private final Node node;
    private final ElementType type;
    private final List<Node> steps;
    private final int hash;

    public Computed(Node node, ElementType type) {
      this.node = node;
      this.type = type;
      this.steps = Graph.of(node).steps();
      this.hash = steps.hashCode();
    }

    @Override
    public ElementType type() {
      return type;
    }

    @Override
    public int length() {
      return node.length();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Computed that && type.equals(that.type) && steps.equals(that.steps);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public Values values(Evaluator evaluator) {
      Values values = evaluator.evaluate(node);
      return type.isFloating() ? values : Values.of(type, values.words());
    }
  }
}
