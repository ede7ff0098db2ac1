package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RowLengths;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** The row that a compiled graph is computing. */
final class CurrentRow {
  /** A node finds its length by asking its operands, which is slow in a deep graph. */
  private final IdentityHashMap<Node, Integer> lengthsOfNodes = new IdentityHashMap<>();

  private int[] lengths = {};
  private long serial;
  private long lengthsSerial;

  /** Moves on to a row that has these lengths in its ragged operands. */
  void start(List<Integer> operandLengths) {
    int[] next = new int[operandLengths.size()];
    Arrays.setAll(next, operandLengths::get);
    if (!Arrays.equals(lengths, next)) {
      lengths = next;
      lengthsSerial++;
      lengthsOfNodes.clear();
    }
    serial++;
  }

  /** Differs for each row, which tells a step that what it holds is stale. */
  long serial() {
    return serial;
  }

  /** Changes only with a row whose lengths differ from those of the row before. */
  long lengthsSerial() {
    return lengthsSerial;
  }

  int operandLength(int operand) {
    return lengths[operand];
  }

  int lengthOf(Node node) {
    return lengthsOfNodes.computeIfAbsent(node, any -> RowLengths.lengthOf(node, lengths));
  }
}
