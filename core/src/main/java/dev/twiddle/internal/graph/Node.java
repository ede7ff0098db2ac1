package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Root;
import java.util.List;

/**
 * A flat array that is computed for each row. Nodes may share operands, so code that walks a graph
 * keys its maps by identity.
 */
public sealed interface Node {
  ElementType type();

  int length();

  default List<Node> operands() {
    return List.of();
  }

  /** The same step over other operands. */
  default Node withOperands(List<Node> operands) {
    return this;
  }

  default long bytes() {
    return (long) length() * type().bytes();
  }

  /** Data from outside the graph: an operand of the row or, in a plan, a buffer. */
  record Input(int slot, ElementType type, int length) implements Node {}

  /** Values that are the same for every row. */
  record Constant(Table table) implements Node {
    @Override
    public ElementType type() {
      return table.root().ring();
    }

    @Override
    public int length() {
      return table.length();
    }
  }

  /** A node that is computed from one other. */
  sealed interface Unary extends Node {
    Node source();

    @Override
    default List<Node> operands() {
      return List.of(source());
    }
  }

  /** A node each of whose elements needs a whole line of its source. None is normalised. */
  sealed interface Transform extends Unary {
    /** The length of one line in the time domain. */
    int points();
  }

  /**
   * The DFT along one axis. The source is a stack of row-major matrices, each {@code root.order()}
   * high and {@code stride} wide, and every column is transformed.
   */
  record Dft(Node source, Root root, int stride) implements Transform {
    @Override
    public ElementType type() {
      return root.ring();
    }

    @Override
    public int length() {
      return source.length();
    }

    @Override
    public int points() {
      return Math.toIntExact(root.order());
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Dft(operands.get(0), root, stride);
    }
  }

  /** The first n/2 + 1 bins of a real signal's DFT. */
  record RealDft(Node source) implements Transform {
    @Override
    public Complex type() {
      return ((Real) source.type()).complex();
    }

    @Override
    public int length() {
      return points() / 2 + 1;
    }

    @Override
    public int points() {
      return source.length();
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new RealDft(operands.get(0));
    }
  }

  /** The real signal that has these n/2 + 1 bins, times its length. */
  record InverseRealDft(Node source, int points) implements Transform {
    @Override
    public Real type() {
      return ((Complex) source.type()).real();
    }

    @Override
    public int length() {
      return points;
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new InverseRealDft(operands.get(0), points);
    }
  }

  /** One step on the elements at the same position of equally long operands. */
  record Elementwise(Op op, List<Node> operands) implements Node {
    @Override
    public ElementType type() {
      return op.resultType(operands.get(0).type());
    }

    @Override
    public int length() {
      return operands.get(0).length();
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Elementwise(op, operands);
    }
  }

  /**
   * The source's elements at the positions {@code from}. Only if {@code padded} may those lie past
   * its end, where they read as zero.
   */
  record Gather(Node source, Index from, int length, boolean padded) implements Unary {
    @Override
    public ElementType type() {
      return source.type();
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Gather(operands.get(0), from, length, padded);
    }
  }

  /** One of two equally long operands, by position: the first where the condition is not zero. */
  record Select(Index condition, Node then, Node otherwise) implements Node {
    @Override
    public ElementType type() {
      return then.type();
    }

    @Override
    public int length() {
      return then.length();
    }

    @Override
    public List<Node> operands() {
      return List.of(then, otherwise);
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Select(condition, operands.get(0), operands.get(1));
    }
  }
}
