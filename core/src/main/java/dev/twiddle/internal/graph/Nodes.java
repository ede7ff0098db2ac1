package dev.twiddle.internal.graph;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.ring.Base;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Residue;
import dev.twiddle.internal.ring.Root;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Builds and walks graphs. The builders leave out steps that would change nothing. */
public final class Nodes {
  /** Up to this order, a table of all of a root's powers stays in a device's cache. */
  private static final long LONGEST_WHOLE_TABLE = 1 << 14;

  private Nodes() {}

  public static Node map(Op op, Node... operands) {
    return new Node.Elementwise(op, List.of(operands));
  }

  public static Node gather(Node source, Index from, int length) {
    return new Node.Gather(source, from, length, Index.always());
  }

  /** Cuts or pads with zeros. */
  public static Node resize(Node source, int length) {
    return new Shape(1, length).resize(source);
  }

  public static Node reverse(Node source) {
    return gather(source, Index.of(source.length() - 1).minus(POSITION), source.length());
  }

  /** Of a node whose length is a power of two. */
  public static Node reverseBits(Node source) {
    return source.length() <= 2
        ? source
        : gather(source, POSITION.reversed(source.length()), source.length());
  }

  public static boolean isBitReversal(Node node) {
    return node instanceof Node.Gather gather
        && gather.from() instanceof Index.Binary from
        && from.equals(POSITION.reversed(node.length()));
  }

  /** The source some positions later, with zeros around it. */
  public static Node delay(Node source, int positions, int length) {
    Index from = POSITION.plus(-positions);
    return new Node.Gather(
        source, from, length, from.atLeast(0).times(from.below(source.length())));
  }

  /** The whole frames of a signal that has at least one, back to back. They are ragged if it is. */
  public static Node frames(Node x, int length, int hop) {
    Shape lines = Shape.checked((x.length() - length) / hop + 1, length);
    Index count = lengthOf(x).plus(-length).dividedBy(hop).plus(1);
    return lines
        .along(x.axis() == null ? null : new RaggedAxis(count, lines.lines()))
        .cut(x, lines.line().times(hop).plus(lines.point()), Index.always());
  }

  public static Node reduce(Node integers, FiniteField field) {
    if (integers instanceof Node.Elementwise step && step.op().equals(Integral.TO_LONG)) {
      return reduce(step.operands().get(0), field);
    }
    return integers.type().equals(field) ? integers : map(new Op.Reduce(field), integers);
  }

  /** Multiplies element j by base^j. */
  public static Node twist(Node source, Residue base) {
    return base.isOne()
        ? source
        : map(Op.Basic.WEIGH, source, powers(base, source.length(), POSITION, source.length()));
  }

  public static Node divide(Node source, long divisor) {
    return divisor == 1 ? source : map(Op.Scale.over(source.type(), divisor), source);
  }

  /** One of two equally long nodes, by position: the first where the condition holds. */
  public static Node select(Index condition, Node then, Node otherwise) {
    return map(Op.Basic.CHOOSE, then, otherwise, new Node.Tabulated(condition, then.length()));
  }

  public static Node filled(Real type, double value, int length) {
    return lookUp(new Table.Scalar(type, value), Index.of(0), length);
  }

  public static Node sum(Node source, int count, int stride) {
    return reduction(Node.Reduction.Kind.SUM, source, count, stride);
  }

  public static Node max(Node source, int count, int stride) {
    return reduction(Node.Reduction.Kind.MAX, source, count, stride);
  }

  public static Node reduction(Node.Reduction.Kind kind, Node source, int count, int stride) {
    return count == 1 ? source : new Node.Reduction(kind, source, count, stride);
  }

  /**
   * The source's elements at the positions that integers give. One outside it takes its nearer end.
   */
  public static Node take(Node source, Node positions) {
    Node first = new Node.Tabulated(Index.of(0), positions.length());
    Node last = new Node.Tabulated(lengthOf(source).plus(-1), positions.length());
    return new Node.Take(
        source, map(IntegerFunction.MINIMUM, map(IntegerFunction.MAXIMUM, positions, first), last));
  }

  /**
   * Real lines, each less its own mean. On a large offset, a mean that is rounded to float can be
   * off by as much as the signal varies, so the mean of what is left is taken away too.
   */
  public static Node centre(Node source, Shape lines) {
    Node once = lessMeans(source, lines);
    return source.type() == Real.FLOAT ? lessMeans(once, lines) : once;
  }

  private static Node lessMeans(Node source, Shape lines) {
    Node means = scale(sum(source, lines.length(), 1), 1.0 / lines.length());
    return map(Op.Basic.SUBTRACT, source, lines.spread(means));
  }

  /** A real signal less its mean. Its length may be ragged. */
  public static Node lessItsMean(Node x) {
    Node mean =
        new Node.Gather(meanOfColumns(x, 1), Index.of(0), x.length(), Index.always(), x.axis());
    return map(Op.Basic.SUBTRACT, x, mean);
  }

  /** The mean of each column of a real matrix that is so wide, whose height may be ragged. */
  public static Node meanOfColumns(Node matrix, int width) {
    int height = matrix.length() / width;
    if (height == 1) {
      return matrix;
    }
    RaggedAxis axis = matrix.axis();
    Index count = axis == null ? Index.of(height) : axis.extent().times(height / axis.capacity());
    Node counts = map(new Op.ToReal((Real) matrix.type()), new Node.Tabulated(count, width));
    return map(Op.Basic.DIVIDE, sum(matrix, height, width), counts);
  }

  /** The length that a node has in the row at hand. */
  public static Index lengthOf(Node node) {
    RaggedAxis axis = node.axis();
    return axis == null ? Index.of(node.length()) : axis.extent().times(axis.widthOf(node));
  }

  /** A real or complex node in the given precision, which is at least its own. */
  public static Node widen(Node source, Real precision) {
    return Real.precisionOf(source.type()) == precision ? source : map(Op.Basic.WIDEN, source);
  }

  /** Whether a node is real or complex in double precision. */
  public static boolean isDouble(Node node) {
    return node.type() == Real.DOUBLE || node.type() == Complex.DOUBLE;
  }

  /** The nodes in float if all are, and else in double. */
  public static List<Node> widenAll(List<Node> nodes) {
    Real precision = Real.widest(nodes.stream().map(Node::type).toList());
    return nodes.stream().map(node -> widen(node, precision)).toList();
  }

  /** A strided transform, as a rule gives it for contiguous lines between two transposes. */
  public static Node alongRows(Node.Dft dft, Function<Node.Dft, Node> rule) {
    Node rows = transpose(dft.source(), dft.points(), dft.stride());
    return transpose(rule.apply(new Node.Dft(rows, dft.root(), 1)), dft.stride(), dft.points());
  }

  private static Node transpose(Node matrices, int height, int width) {
    return new Shape(matrices.length() / height / width, height * width)
        .gather(matrices, POSITION.modulo(height).times(width).plus(POSITION.dividedBy(height)));
  }

  /** A step on reals, applied to a real node or to both parts of a complex one. */
  public static Node eachPart(Node source, UnaryOperator<Node> step) {
    return source.type() instanceof Real
        ? step.apply(source)
        : map(
            Op.Basic.COMPLEX,
            step.apply(map(Op.Basic.REAL_PART, source)),
            step.apply(map(Op.Basic.IMAGINARY_PART, source)));
  }

  public static Node toComplex(Node source) {
    return source.type() instanceof Real ? map(Op.Basic.FROM_REAL, source) : source;
  }

  public static Node scale(Node source, double factor) {
    return factor == 1 ? source : map(new Op.Scale(factor), source);
  }

  public static Node dft(Node source, Root root) {
    return dft(source, root, 1);
  }

  public static Node dft(Node source, Root root, int stride) {
    return root.order() == 1 ? source : new Node.Dft(source, root, stride);
  }

  /** A root raised to an exponent below its order. */
  public static Node powers(Root root, Index exponent, int length) {
    return powers(root, root.order(), exponent, length);
  }

  /**
   * A base raised to an exponent below {@code bound}. For a high bound, a power is the product of
   * entries from two tables of about its square root.
   */
  static Node powers(Base base, long bound, Index exponent, int length) {
    if (bound <= LONGEST_WHOLE_TABLE) {
      return lookUp(Powers.ofSteps(base, 1, (int) bound), exponent, length);
    }
    int step = (int) Factors.ceilPowerOfTwo((long) Math.sqrt((double) bound));
    Table coarse = Powers.ofSteps(base, step, Factors.ceilDiv(bound, step));
    return map(
        Op.Basic.WEIGH,
        lookUp(coarse, exponent.dividedBy(step), length),
        lookUp(Powers.ofSteps(base, 1, step), exponent.modulo(step), length));
  }

  public static Node lookUp(Table table, Index entry, int length) {
    return gather(new Node.Constant(table), entry, length);
  }

  /** Every node of one kind that a node needs, once, with operands before their users. */
  public static <N extends Node> List<N> all(Class<N> kind, Node output) {
    return Graph.of(output).all(kind);
  }

  /** The fields that a graph computes in. To read a residue is not to compute with it. */
  public static List<FiniteField> fieldsOf(Node graph) {
    return all(Node.class, graph).stream()
        .filter(node -> node instanceof Node.Elementwise || node instanceof Node.Dft)
        .map(Node::type)
        .filter(FiniteField.class::isInstance)
        .map(FiniteField.class::cast)
        .distinct()
        .toList();
  }

  /** A node with a substitute for one of those that it needs. */
  public static Node replace(Node output, Node old, Node substitute) {
    return Graph.of(output).replace(old, substitute).outputs().get(0);
  }
}
