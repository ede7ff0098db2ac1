package dev.twiddle.internal.graph;

import dev.twiddle.BadRowException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns a graph for one signal into one for every line of a matrix. So a function is written for
 * one signal, and acts along the last axis of a matrix with no code of its own.
 */
public final class Vectorizer {
  private final int lines;
  private final @Nullable RaggedAxis axis;
  private final IdentityHashMap<Node, Optional<Node>> done = new IdentityHashMap<>();

  /** For so many lines, which may lie along a ragged axis. */
  public Vectorizer(int lines, @Nullable RaggedAxis axis) {
    this.lines = lines;
    this.axis = axis;
  }

  /** A node that stands for any one line of a matrix, while a function is lowered. */
  public Node lineOf(Node matrix) {
    Node line = new Node.Input(Integer.MIN_VALUE, matrix.type(), matrix.length() / lines);
    done.put(line, Optional.of(matrix));
    return line;
  }

  /** The node's values for every line, back to back. */
  public Node apply(Node node) {
    return ifItVaries(node).orElseGet(() -> shapeOf(node).repeat(node));
  }

  /** Empty for a node that is the same for every line. */
  private Optional<Node> ifItVaries(Node node) {
    Optional<Node> all = done.get(node);
    if (all == null) {
      boolean varies = node.operands().stream().anyMatch(each -> ifItVaries(each).isPresent());
      all = varies ? Optional.of(onAllLines(node)) : Optional.empty();
      done.put(node, all);
    }
    return all;
  }

  /**
   * Only a gather and a take name positions. Other nodes take as many whole blocks as they are
   * given.
   */
  private Node onAllLines(Node node) {
    Shape shape = shapeOf(node);
    if (node instanceof Node.Take take) {
      Node positions = apply(take.positions());
      Node lineStarts =
          new Node.Tabulated(shape.line().times(take.source().length()), shape.elements());
      return ifItVaries(take.source())
          .map(all -> new Node.Take(all, Nodes.map(IntegerFunction.ADD, positions, lineStarts)))
          .orElseGet(() -> new Node.Take(take.source(), positions));
    }
    if (axis != null && needsEqualRows(node)) {
      throw new BadRowException("a step needs the count of the matrix's lines");
    }
    List<Node> operands = node.operands().stream().map(this::apply).toList();
    return node instanceof Node.Gather gather
        ? shape.gather(operands.get(0), gather.from(), gather.when())
        : node.withOperands(operands);
  }

  private Shape shapeOf(Node line) {
    return Shape.checked(lines, line.length()).along(axis);
  }

  private static boolean needsEqualRows(Node node) {
    return node instanceof Node.Largest
        || (node instanceof Node.Opaque opaque && opaque.routine().hasKernel());
  }
}
