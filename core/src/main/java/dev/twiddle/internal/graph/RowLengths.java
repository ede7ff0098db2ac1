package dev.twiddle.internal.graph;

import dev.twiddle.internal.memory.HostMemory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The lengths that some rows have in their ragged operands, and so their extent along every {@link
 * RaggedAxis}. A buffer holds such rows back to back, each with only its own elements.
 */
public final class RowLengths {
  /** By row, and then by {@link Index.Length#operand}. */
  private final List<int[]> lengths;

  private final Map<RaggedAxis, int[]> offsets = new HashMap<>();

  public RowLengths(List<int[]> lengths) {
    this.lengths = lengths;
  }

  /** For a graph that has no ragged axis. */
  public static RowLengths equal(int rows) {
    return new RowLengths(Collections.nCopies(rows, new int[0]));
  }

  public int rows() {
    return lengths.size();
  }

  public RowLengths slice(int first, int count) {
    return new RowLengths(lengths.subList(first, first + count));
  }

  /**
   * For each row and for the end, the sum of the extents before it. The caller must not change it.
   */
  public int[] offsets(RaggedAxis axis) {
    return offsets.computeIfAbsent(
        axis,
        any -> {
          int[] sums = new int[rows() + 1];
          for (int row = 0; row < rows(); row++) {
            sums[row + 1] =
                Math.addExact(sums[row], (int) axis.extent().valueFor(lengths.get(row)));
          }
          return sums;
        });
  }

  /** The extent that every row has along an axis, or zero if they differ. */
  public int commonExtent(RaggedAxis axis) {
    int[] sums = offsets(axis);
    for (int row = 1; row < rows(); row++) {
      if (sums[row + 1] - sums[row] != sums[1]) {
        return 0;
      }
    }
    return sums[1];
  }

  /** The elements of a node in all the rows before this one. */
  public long elementsBefore(int row, Node node) {
    RaggedAxis axis = node.axis();
    return axis == null
        ? (long) row * node.length()
        : (long) offsets(axis)[row] * axis.widthOf(node);
  }

  /** The bytes of a node in all the rows before this one. */
  public long bytesBefore(int row, Node node) {
    return elementsBefore(row, node) * node.type().bytes();
  }

  public long bytes(Node node) {
    return bytesBefore(rows(), node);
  }

  /** One row's part of a buffer that holds a node for all the rows. */
  public ByteBuffer slice(ByteBuffer all, int row, Node node) {
    long start = bytesBefore(row, node);
    return HostMemory.slice(all, start, bytesBefore(row + 1, node) - start);
  }

  /** The graph that one row would have if it were lowered for its own lengths. */
  public Graph bind(Graph graph, int row) {
    return bind(graph, of(row));
  }

  public static Graph bind(Graph graph, List<Integer> lengths) {
    return lengths.isEmpty()
        ? graph
        : Binding.apply(graph, lengths.stream().mapToInt(length -> length).toArray());
  }

  /** The row that has the most elements in its operands. */
  public int longest() {
    return IntStream.range(0, rows())
        .boxed()
        .max(Comparator.comparingLong(row -> Arrays.stream(lengths.get(row)).asLongStream().sum()))
        .orElseThrow();
  }

  /** One row's lengths, by operand. */
  public List<Integer> of(int row) {
    int[] ofRow = lengths.get(row);
    Integer[] boxed = new Integer[ofRow.length];
    Arrays.setAll(boxed, operand -> ofRow[operand]);
    return List.of(boxed);
  }

  /** The elements of a node in one row that has these lengths. */
  public static int lengthOf(Node node, int[] lengths) {
    RaggedAxis axis = node.axis();
    return axis == null
        ? node.length()
        : (int) axis.extent().valueFor(lengths) * axis.widthOf(node);
  }
}
