package dev.twiddle.internal.graph;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Root;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A flat array that is computed for each row. Nodes may share operands, so code that walks a graph
 * keys its maps by identity.
 */
public sealed interface Node {
  /** The most elements that a step may have, which leaves positions room in an int. */
  int LONGEST = (1 << 30) - 1;

  ElementType type();

  /** Along a ragged axis, this is the length that the longest row would have. */
  int length();

  /** The ragged axis that it lies along, if any. */
  default @Nullable RaggedAxis axis() {
    return null;
  }

  default List<Node> operands() {
    return List.of();
  }

  /** The same step over other operands. */
  default Node withOperands(List<Node> operands) {
    return this;
  }

  <R> R accept(NodeVisitor<R> visitor);

  default long bytes() {
    return (long) length() * type().bytes();
  }

  /** Data from outside the graph: an operand of the row or, in a plan, a buffer. */
  record Input(int slot, ElementType type, int length, @Nullable RaggedAxis axis) implements Node {
    public Input(int slot, ElementType type, int length) {
      this(slot, type, length, null);
    }

    /** The input that holds a node's values. */
    public static Input holding(int slot, Node node) {
      return new Input(slot, node.type(), node.length(), node.axis());
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.input(this);
    }
  }

  /** Values that are the same for every row. */
  record Constant(Table table) implements Node {
    @Override
    public ElementType type() {
      return table.type();
    }

    @Override
    public int length() {
      return table.length();
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.constant(this);
    }
  }

  /** The value of an index at each position. */
  record Tabulated(Index index, int length) implements Node {
    @Override
    public ElementType type() {
      return Word.INT;
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.tabulated(this);
    }
  }

  /** A node that is computed from one other. */
  sealed interface Unary extends Node {
    Node source();

    @Override
    default @Nullable RaggedAxis axis() {
      return source().axis();
    }

    @Override
    default List<Node> operands() {
      return List.of(source());
    }
  }

  /** A node each of whose elements needs a whole line of its source. */
  sealed interface Collective extends Unary {}

  /** A transform of each line. None is normalised. */
  sealed interface Transform extends Collective {
    /** The length of one line in the time domain. */
    int points();

    /** The number of equal, contiguous pieces that are transformed independently. */
    int blocks();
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
    public int blocks() {
      return length() / points() / stride;
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Dft(operands.get(0), root, stride);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.dft(this);
    }
  }

  /** The first n/2 + 1 bins of each real line's DFT. */
  record RealDft(Node source, int points) implements Transform {
    @Override
    public Complex type() {
      return ((Real) source.type()).complex();
    }

    @Override
    public int length() {
      return blocks() * (points / 2 + 1);
    }

    @Override
    public int blocks() {
      return source.length() / points;
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new RealDft(operands.get(0), points);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.realDft(this);
    }
  }

  /** The real line that has each n/2 + 1 bins, times its length. */
  record InverseRealDft(Node source, int points) implements Transform {
    @Override
    public Real type() {
      return ((Complex) source.type()).real();
    }

    @Override
    public int length() {
      return blocks() * points;
    }

    @Override
    public int blocks() {
      return source.length() / (points / 2 + 1);
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new InverseRealDft(operands.get(0), points);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.inverseRealDft(this);
    }
  }

  /**
   * One number for each column in a stack of real matrices, each {@code count} high and {@code
   * stride} wide.
   */
  record Reduction(Kind kind, Node source, int count, int stride) implements Collective {
    public enum Kind {
      /** Rounding errors are carried along, so the sum is as good as if rounded once. */
      SUM,
      /** The greatest element, or NaN if there is one. */
      MAX
    }

    public int blocks() {
      return length() / stride;
    }

    /** Whether each row has a count of its own. The result then has one length for all rows. */
    public boolean isAlongRaggedAxis() {
      return blocks() == 1 && source.axis() != null;
    }

    @Override
    public @Nullable RaggedAxis axis() {
      return blocks() == 1 ? null : source.axis();
    }

    @Override
    public ElementType type() {
      return source.type();
    }

    @Override
    public int length() {
      return source.length() / count;
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Reduction(kind, operands.get(0), count, stride);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.reduction(this);
    }
  }

  /**
   * For each run of a real source, its {@code count} largest elements, highest and earliest first,
   * and then their places in the run. A NaN is never taken, and fills the room that is left.
   */
  record Largest(Node source, int run, int count) implements Collective {
    /** Short enough for one work-item, and for a float to hold a place exactly. */
    public static final int LONGEST_RUN = 1024;

    public int runs() {
      return source.length() / run;
    }

    @Override
    public ElementType type() {
      return source.type();
    }

    @Override
    public int length() {
      return 2 * count * runs();
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Largest(operands.get(0), run, count);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.largest(this);
    }
  }

  /** A node that is computed once and stored, since several steps read it. */
  record Kept(Node source) implements Collective {
    @Override
    public ElementType type() {
      return source.type();
    }

    @Override
    public int length() {
      return source.length();
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Kept(operands.get(0));
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.kept(this);
    }
  }

  /** The lowest limbs of Σ source[k] · 2^(48k). Each element lies between -2^47 and 2^60. */
  record Carried(Node source) implements Collective {
    @Override
    public ElementType type() {
      return Word.LIMB;
    }

    @Override
    public int length() {
      return source.length();
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Carried(operands.get(0));
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.carried(this);
    }
  }

  /** Within each run, the latest {@link Integral.Kind#DECIDER} so far. Only plans have these. */
  record Deciders(Node source) implements Collective {
    public static final int RUN = 64;

    @Override
    public ElementType type() {
      return source.type();
    }

    @Override
    public int length() {
      return source.length();
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Deciders(operands.get(0));
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.deciders(this);
    }
  }

  /**
   * A node that turns each block of its source into a block of the result. A ragged source is
   * either a ragged count of equal blocks, or one block that is as long as the row makes it.
   */
  sealed interface Blockwise extends Collective {
    int sourceBlock();

    int resultBlock();

    /** The axis of the result where the source is one ragged block, or null for a fixed length. */
    @Nullable RaggedAxis resultAxis();

    /** The same step from all of a source that is not ragged to one block of this length. */
    Node overOneBlock(Node source, int length);

    default int blocks() {
      return source().length() / sourceBlock();
    }

    /** Whether each row's block has a length of its own. */
    default boolean isAlongRaggedAxis() {
      return blocks() == 1 && source().axis() != null;
    }

    @Override
    default int length() {
      return blocks() * resultBlock();
    }

    @Override
    default @Nullable RaggedAxis axis() {
      return isAlongRaggedAxis() ? resultAxis() : source().axis();
    }
  }

  /** A recursive filter or a running sum along each block of a real source. */
  record Recurrence(Node source, Recursion recursion, int sourceBlock) implements Blockwise {
    /** Along all of the source. */
    public Recurrence(Node source, Recursion recursion) {
      this(source, recursion, source.length());
    }

    @Override
    public ElementType type() {
      return source.type();
    }

    @Override
    public int resultBlock() {
      return sourceBlock;
    }

    @Override
    public @Nullable RaggedAxis resultAxis() {
      return source.axis();
    }

    @Override
    public Node overOneBlock(Node whole, int length) {
      return new Recurrence(whole, recursion);
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Recurrence(operands.get(0), recursion, sourceBlock);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.recurrence(this);
    }
  }

  /**
   * The product of a banded matrix with each block of a real source, in the precision of both. A
   * weight that falls outside the block is left out.
   */
  record Banded(
      Node source, Bands bands, int sourceBlock, int resultBlock, @Nullable RaggedAxis resultAxis)
      implements Blockwise {
    @Override
    public ElementType type() {
      return source.type();
    }

    @Override
    public Node overOneBlock(Node whole, int length) {
      return new Banded(whole, bands, whole.length(), length, null);
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Banded(operands.get(0), bands, sourceBlock, resultBlock, resultAxis);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.banded(this);
    }
  }

  /** A routine. Along a ragged axis it gets one row at a time, in buffers of that row's sizes. */
  record Opaque(
      Node source,
      Routine routine,
      int sourceBlock,
      ElementType type,
      int resultBlock,
      @Nullable RaggedAxis resultAxis)
      implements Blockwise {
    public Opaque {
      if (!routine.hasKernel() && source.bytes() > Integer.MAX_VALUE) {
        throw new BadRowException(
            routine.name()
                + " would need "
                + (source.bytes() >> 20)
                + " MiB of the row's values at once, and the limit is 2 GiB");
      }
    }

    public Opaque(
        Node source, Routine routine, int sourceBlock, ElementType type, int resultBlock) {
      this(source, routine, sourceBlock, type, resultBlock, null);
    }

    @Override
    public Node overOneBlock(Node whole, int length) {
      return new Opaque(whole, routine, whole.length(), type, length);
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Opaque(operands.get(0), routine, sourceBlock, type, resultBlock, resultAxis);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.opaque(this);
    }
  }

  /** A step that the JVM computes more cheaply than by the graph that a device needs. */
  record Shortcut(Ways ways, List<Node> operands, ElementType type, int length) implements Node {
    public interface Ways {
      Values direct(List<Values> operands);

      Node graph(List<Node> operands);
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Shortcut(ways, operands, type, length);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.shortcut(this);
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
    public @Nullable RaggedAxis axis() {
      return operands.get(0).axis();
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Elementwise(op, operands);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.elementwise(this);
    }
  }

  /** The source's elements at the positions {@code from} where a condition holds, and else zero. */
  record Gather(Node source, Index from, int length, Index when, @Nullable RaggedAxis axis)
      implements Unary {
    /** One that stays along its source's ragged axis, if that has one. */
    public Gather(Node source, Index from, int length, Index when) {
      this(source, from, length, when, source.axis());
    }

    @Override
    public ElementType type() {
      return source.type();
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Gather(operands.get(0), from, length, when, axis);
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.gather(this);
    }
  }

  /** The source's elements at the positions that integers give. {@link Nodes#take} builds one. */
  record Take(Node source, Node positions) implements Node {
    @Override
    public ElementType type() {
      return source.type();
    }

    @Override
    public int length() {
      return positions.length();
    }

    @Override
    public @Nullable RaggedAxis axis() {
      return positions.axis();
    }

    @Override
    public List<Node> operands() {
      return List.of(source, positions);
    }

    @Override
    public Node withOperands(List<Node> operands) {
      return new Take(operands.get(0), operands.get(1));
    }

    @Override
    public <R> R accept(NodeVisitor<R> visitor) {
      return visitor.take(this);
    }
  }
}
