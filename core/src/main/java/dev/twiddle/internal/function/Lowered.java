package dev.twiddle.internal.function;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Frequencies;
import dev.twiddle.internal.value.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A value as lowering leaves it: the nodes that a backend computes for it, and the epilogue that
 * makes one row's value from theirs on the host. What is cheap and differs from row to row stays in
 * the epilogue, so that rows of any sample rates share a launch.
 */
public sealed interface Lowered {
  /** The nodes that the epilogue reads. */
  List<Node> reads();

  /**
   * The epilogue. It leaves the results as they are, since other values may read them too.
   *
   * @param results the next ones are this row's values of {@link #reads}
   * @throws BadRowException with the bare cause, if the results show that the row is bad
   */
  Value finish(PerRow.Row row, Iterator<ArrayValue> results);

  static Array vector(Node node) {
    return new Array(node, OptionalInt.empty(), null);
  }

  /** A matrix. Along a ragged axis, the count of lines is that axis's capacity. */
  static Array matrix(Node node, int lines) {
    return new Array(node, OptionalInt.of(lines), null);
  }

  /** A spectrum whose power is a node's values times a factor that each row has. */
  static Struct spectrum(Axis freq, Node power, @Nullable PerRow<Double> gain) {
    return new Struct(List.of(freq, new Array(power, OptionalInt.empty(), gain)));
  }

  /**
   * An array that the graph computes. An empty one has a node too, but that joins no graph.
   *
   * @param lines those of a matrix
   * @param gain a factor of every element, which the node lacks
   */
  record Array(Node node, OptionalInt lines, @Nullable PerRow<Double> gain) implements Lowered {
    public double gainOf(PerRow.Row row) {
      return gain == null ? 1 : gain.of(row);
    }

    @Override
    public List<Node> reads() {
      return node.length() == 0 ? List.of() : List.of(node);
    }

    @Override
    public Value finish(PerRow.Row row, Iterator<ArrayValue> results) {
      ArrayValue elements =
          node.length() == 0
              ? ArrayValue.onHeap(node.type(), 0)
              : results.next().times(gainOf(row));
      if (lines.isEmpty()) {
        return elements;
      }
      return new Value.Matrix(
          elements, node.axis() == null ? lines.getAsInt() : elements.length() / width());
    }

    /** The length of a line, which for a vector is all of it. */
    public int width() {
      return node.length() / Math.max(1, lines.orElse(1));
    }
  }

  /** One real number that the graph computes. */
  record Scalar(Node node) implements Lowered {
    @Override
    public List<Node> reads() {
      return List.of(node);
    }

    @Override
    public Value finish(PerRow.Row row, Iterator<ArrayValue> results) {
      return Value.Scalar.of((Real) node.type(), results.next().real(0));
    }
  }

  /**
   * The frequencies of a spectrum, which the host knows.
   *
   * @param isGrid whether they rise in equal steps, which a stored spectrum's need not
   */
  record Axis(int length, boolean isGrid, PerRow<Frequencies> frequencies) implements Lowered {
    @Override
    public List<Node> reads() {
      return List.of();
    }

    @Override
    public ArrayValue finish(PerRow.Row row, Iterator<ArrayValue> results) {
      return ArrayValue.tabulate(Real.DOUBLE, length, frequencies.of(row)::at);
    }
  }

  /** The fields, in the order of their type's. */
  record Struct(List<Lowered> fields) implements Lowered {
    /** Of a spectrum. */
    public Axis freq() {
      return (Axis) fields.get(0);
    }

    /** Of a spectrum. */
    public Array power() {
      return (Array) fields.get(1);
    }

    @Override
    public List<Node> reads() {
      return fields.stream().flatMap(field -> field.reads().stream()).toList();
    }

    @Override
    public Value finish(PerRow.Row row, Iterator<ArrayValue> results) {
      List<Value> values = new ArrayList<>();
      fields.forEach(field -> values.add(field.finish(row, results)));
      return new Value.Struct(values);
    }
  }

  /** A value that the host makes from one node's, for a function that {@code finishesOnHost}. */
  record OnHost(Node node, BiFunction<PerRow.Row, ArrayValue, Value> epilogue) implements Lowered {
    @Override
    public List<Node> reads() {
      return List.of(node);
    }

    @Override
    public Value finish(PerRow.Row row, Iterator<ArrayValue> results) {
      return epilogue.apply(row, results.next());
    }
  }

  /**
   * A value that the host makes from another, for a {@link MatrixFunction} that {@code
   * finishesOnHost}.
   */
  record Derived(Lowered source, BiFunction<PerRow.Row, Value, Value> epilogue) implements Lowered {
    @Override
    public List<Node> reads() {
      return source.reads();
    }

    @Override
    public Value finish(PerRow.Row row, Iterator<ArrayValue> results) {
      return epilogue.apply(row, source.finish(row, results));
    }
  }
}
