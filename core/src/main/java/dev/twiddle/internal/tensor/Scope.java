package dev.twiddle.internal.tensor;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.graph.Bounds;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.LiteralTable;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The rows that some tensors are built for: all the rows of a graph, or one whose values are at
 * hand. It makes constants, and answers for the conditions that a row must meet.
 */
public abstract class Scope {
  /** The scope of a call that is being lowered, in which no value is at hand. */
  public static Scope of(Invocation call) {
    return new Scope() {
      @Override
      protected void requireOfLengths(Index condition) {
        call.require(condition);
      }

      @Override
      protected void check(Node evidence, Consumer<ArrayValue> test) {
        call.check(evidence, test);
      }
    };
  }

  /** Sends the rows of a ragged graph to graphs for their own lengths. No user sees it. */
  static BadRowException needsTheLengths() {
    return new BadRowException("a step needs the lengths of its operands");
  }

  /** Limits a ragged graph to the rows that meet a condition. */
  protected void requireOfLengths(Index condition) {
    throw needsTheLengths();
  }

  /** Has a test run on a node's values, which throws if they show that the row is bad. */
  protected void check(Node evidence, Consumer<ArrayValue> test) {
    test.accept(ArrayValue.of(valuesOf(evidence)));
  }

  /** A node's values, for a step whose shape depends on them. */
  protected Values valuesOf(Node node) {
    throw needsTheLengths();
  }

  /** A node that holds what was made from {@link #valuesOf}. */
  protected Node hold(Values values) {
    return new Node.Constant(LiteralTable.of(values));
  }

  /** Called with the result of each step of a formula. It may put a simpler one in its place. */
  public Tensor settle(Tensor result) {
    return result;
  }

  /** The value of a real or integer scalar that gives a size. */
  public Number sizeOf(Tensor scalar) {
    Number constant = scalar.constant();
    if (constant != null) {
      return constant;
    }
    Values values = valuesOf(scalar.node());
    return scalar.kind().isFloating() ? (Number) values.floats()[0] : (Number) values.words()[0];
  }

  /** Makes a row bad unless its lengths meet a condition. */
  protected void require(Index condition, Supplier<String> otherwise) {
    Index simple = Bounds.NONE.simplify(condition);
    if (simple.usesLengths()) {
      requireOfLengths(simple);
    } else if (simple.equals(Index.of(0))) {
      throw new BadRowException(otherwise.get());
    }
  }

  public final Tensor integer(long value) {
    Node node = new Node.Constant(LiteralTable.of(Values.of(Word.LONG, new long[] {value})));
    return Tensor.known(this, node, value == (int) value ? Kind.INT : Kind.LONG, value);
  }

  /** The same as one of a type, whatever its size. */
  public final Tensor integer(long value, ElementType type) {
    return integer(value).as(Kind.of(type), Real.DOUBLE);
  }

  public final Tensor real(double value) {
    return real(value, Real.DOUBLE);
  }

  public final Tensor bool(boolean value) {
    return Tensor.known(
        this, new Node.Tabulated(Index.of(value ? 1 : 0), 1), Kind.BOOLEAN, value ? 1L : 0L);
  }

  final Tensor real(double value, Real precision) {
    double rounded = precision == Real.FLOAT ? (float) value : value;
    return Tensor.known(
        this, new Node.Constant(new Table.Scalar(precision, rounded)), Kind.REAL, rounded);
  }

  /** An integer that follows from a row's lengths. */
  final Tensor integer(Index value) {
    return value instanceof Index.Literal literal
        ? integer(literal.value())
        : Tensor.ofLengths(this, value);
  }

  /** An integer scalar as a position or a length. One past every array's length is cut down. */
  final Index indexOf(Tensor scalar) {
    Index ofLengths = scalar.ofLengths();
    return ofLengths != null
        ? ofLengths
        : Index.of(
            Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, sizeOf(scalar).longValue())));
  }

  /**
   * Whether a comparison holds. A ragged graph answers for the longest rows, and is limited to the
   * rows that would give the same answer.
   */
  final boolean holds(Index comparison) {
    boolean answer = comparison.valueForLongestRows() != 0;
    require(answer ? comparison : Index.of(1).minus(comparison), () -> "");
    return answer;
  }

  /** An axis of this length, which is not negative. */
  final Extent extent(Index length) {
    Index simple = Bounds.NONE.simplify(length);
    long longest = simple.valueForLongestRows();
    if (!simple.usesLengths()) {
      return Extent.fixed(longest);
    }
    if (longest < 2) {
      throw needsTheLengths();
    }
    require(simple.atLeast(1).times(simple.below(longest + 1)), () -> "");
    return new Extent(simple, Extent.checked(longest));
  }

  /** The one length that two axes must have. */
  final Extent common(Extent a, Extent b, Supplier<String> otherwise) {
    if (a.isRagged() != b.isRagged()) {
      throw needsTheLengths();
    }
    require(
        a.length().below(b.length().plus(1)).times(b.length().below(a.length().plus(1))),
        otherwise);
    return a;
  }
}
