package dev.twiddle.internal.function;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.ArrayValue;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What a function sees of one call while it is lowered, for all the rows of one shape. */
public interface Invocation {
  /** The operands, if they are arrays. */
  List<Node> signals();

  /** The same with the lines of each matrix, which only a {@link MatrixFunction} gets whole. */
  List<Lowered.Array> operands();

  /** The one operand, if it is a spectrum. */
  Lowered.Struct spectrum();

  /** The {@link RowOptions#sizes} that these rows have. */
  List<Long> sizes();

  /** The one of {@link RowOptions#values} that these rows have, unless the call left it out. */
  Optional<OptionValue> find(Parameter option);

  /** The same for an option that is required or has a default. */
  default OptionValue get(Parameter option) {
    return find(option).orElseThrow();
  }

  /** Whether the call was given any option that is a scalar. */
  boolean hasScalars();

  /** One of each row's {@link RowOptions#scalars}. */
  PerRow<Double> scalar(int index);

  /** The same for one that is an exact integer. */
  PerRow<BigInteger> integer(int index);

  /** Adds a check of each row, which throws {@link BadRowException} with the bare cause. */
  void check(Consumer<PerRow.Row> check);

  /**
   * The same for a fault that only the graph can find, such as a divisor with no inverse. The node
   * comes back with every output that needs this call, so it should be short, and the chain goes on
   * in the same trip. For a function of each line of a matrix, the check gets the values of all the
   * lines.
   */
  void check(Node evidence, Consumer<ArrayValue> check);

  /**
   * Limits a ragged graph to the rows whose lengths meet a condition. Any other row is lowered for
   * its own lengths, which also words its error if it is bad.
   */
  void require(Index condition);

  /** The two signals, with a ragged graph limited to the rows in which they are equally long. */
  default List<Node> signalsOfEqualLength() {
    Node a = signals().get(0);
    Node b = signals().get(1);
    if (a.axis() == null || b.axis() == null) {
      require(Index.of(a.axis() == null && b.axis() == null ? 1 : 0));
      return signals();
    }
    require(Nodes.lengthOf(a).below(Nodes.lengthOf(b).plus(1)));
    require(Nodes.lengthOf(b).below(Nodes.lengthOf(a).plus(1)));
    // An earlier function may have left the two with room for different lengths.
    return List.of(
        a,
        a.length() == b.length()
            ? b
            : new Shape(1, a.length(), a.axis()).cut(b, POSITION, Index.always()));
  }

  /** Adds an input of the graph that the host fills for each row. */
  Node input(ElementType type, int length, BiConsumer<PerRow.Row, ByteBuffer> filler);
}
