package dev.twiddle.internal.tensor;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RaggedAxis;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The length of one of a tensor's axes.
 *
 * @param length in the row at hand, which for a ragged axis is at least 1
 * @param capacity the length that nodes are laid out for
 */
record Extent(Index length, int capacity) {
  static final Extent ONE = fixed(1);

  static Extent fixed(long length) {
    return new Extent(Index.of(length), checked(length));
  }

  /** Of a node, seen as lines of this width. */
  static Extent ofLines(Node node, int width) {
    RaggedAxis axis = node.axis();
    int lines = node.length() / width;
    return axis == null
        ? fixed(lines)
        : new Extent(axis.extent().times(lines / axis.capacity()), lines);
  }

  /** Of all the elements of a shape, in which only the first axis may be ragged. */
  static Extent product(List<Extent> shape) {
    if (shape.stream().skip(1).anyMatch(Extent::isRagged)) {
      throw Scope.needsTheLengths();
    }
    if (shape.stream().anyMatch(extent -> extent.capacity == 0)) {
      return fixed(0);
    }
    Extent all = ONE;
    for (Extent extent : shape) {
      all =
          new Extent(
              all.length.times(extent.length), checked((long) all.capacity * extent.capacity));
    }
    return all;
  }

  static int checked(long elements) {
    if (elements > Node.LONGEST) {
      throw new BadRowException(
          "a step of " + elements + " elements would pass the limit of 2^30 for one row");
    }
    return (int) elements;
  }

  /** As numpy prints it. */
  static String describe(List<Extent> shape) {
    return shape.stream()
        .map(extent -> String.valueOf(extent.capacity))
        .collect(Collectors.joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
  }

  boolean isRagged() {
    return length.usesLengths();
  }

  @Nullable RaggedAxis axis() {
    return isRagged() ? new RaggedAxis(length, capacity) : null;
  }
}
