package dev.twiddle.internal.program;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.Vectorizer;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies a function of single signals to each line of the operands that are matrices. */
final class LastAxis {
  private final int lines;
  private final Vectorizer vectorizer;

  /** A function of single signals. */
  @FunctionalInterface
  interface OfLines {
    /** The second argument turns any of its nodes for one line into the node for all. */
    Lowered lower(List<Lowered> lines, UnaryOperator<Node> forAllLines);
  }

  private LastAxis(int lines, @Nullable RaggedAxis axis) {
    this.lines = lines;
    this.vectorizer = new Vectorizer(lines, axis);
  }

  static Lowered apply(List<Lowered> operands, OfLines function) {
    List<Lowered.Array> matrices =
        operands.stream()
            .map(
                each ->
                    each instanceof Lowered.Struct spectrum
                        ? spectrum.power()
                        : (Lowered.Array) each)
            .filter(array -> array.lines().isPresent())
            .toList();
    if (matrices.isEmpty()) {
      return function.lower(operands, UnaryOperator.identity());
    }
    int count = matrices.get(0).lines().getAsInt();
    RaggedAxis ragged = matrices.get(0).node().axis();
    for (Lowered.Array other : matrices) {
      if (other.lines().getAsInt() != count || !Objects.equals(other.node().axis(), ragged)) {
        throw new BadRowException(
            "one matrix has "
                + count
                + " inner arrays, but another has "
                + other.lines().getAsInt());
      }
    }
    LastAxis axis = new LastAxis(count, ragged);
    return axis.ofAllLines(
        function.lower(operands.stream().map(axis::oneLine).toList(), axis.vectorizer::apply));
  }

  private Lowered oneLine(Lowered value) {
    if (value instanceof Lowered.Struct struct) {
      return new Lowered.Struct(struct.fields().stream().map(this::oneLine).toList());
    }
    return value instanceof Lowered.Array array && array.lines().isPresent()
        ? new Lowered.Array(vectorizer.lineOf(array.node()), OptionalInt.empty(), array.gain())
        : value;
  }

  private Lowered ofAllLines(Lowered value) {
    if (value instanceof Lowered.Struct struct) {
      return new Lowered.Struct(struct.fields().stream().map(this::ofAllLines).toList());
    }
    if (value instanceof Lowered.Scalar scalar) {
      return Lowered.vector(vectorizer.apply(scalar.node()));
    }
    if (value instanceof Lowered.OnHost host) {
      return new Lowered.OnHost(ofAllLines(host.node()), (row, all) -> finishEach(host, row, all));
    }
    return value instanceof Lowered.Array array
        ? new Lowered.Array(ofAllLines(array.node()), OptionalInt.of(lines), array.gain())
        : value;
  }

  private Node ofAllLines(Node line) {
    RowLimit.checkMatrix(line.type(), lines, line.length());
    return vectorizer.apply(line);
  }

  private Value finishEach(Lowered.OnHost host, PerRow.Row row, ArrayValue all) {
    return new Value.Sequence(
        all.split(all.length() / host.node().length()).stream()
            .map(line -> host.epilogue().apply(row, line))
            .toList());
  }
}
