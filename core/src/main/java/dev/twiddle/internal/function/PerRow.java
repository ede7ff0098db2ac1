package dev.twiddle.internal.function;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.Frequencies;
import java.nio.ByteBuffer;
import java.util.List;

/** Something that the host knows of each row before the graph runs, such as its sample rate. */
@FunctionalInterface
public interface PerRow<T> {
  T of(Row row);

  /** What the host keeps of one row's arguments. */
  interface Row {
    RowOptions options(int slot);

    /** Those of the stored spectrum that is this operand. */
    Frequencies frequencies(int slot);

    /** Computes a graph that an epilogue has built, given the row that each input slot holds. */
    Values evaluate(Node node, List<ByteBuffer> inputs);
  }
}
