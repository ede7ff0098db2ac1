package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A node with a shape and a kind, as numpy's arrays have. Operations on tensors build nodes and
 * compute nothing. The elements are in row-major order, and only the first axis may be ragged.
 */
public final class Tensor {
  private final Scope scope;
  private final Node node;
  private final List<Extent> shape;
  private final Kind kind;
  private final @Nullable Number constant;
  private final @Nullable Index ofLengths;

  private Tensor(
      Scope scope,
      Node node,
      List<Extent> shape,
      Kind kind,
      @Nullable Number constant,
      @Nullable Index ofLengths) {
    this.scope = scope;
    this.node = node;
    this.shape = shape;
    this.kind = kind;
    this.constant = constant;
    this.ofLengths = ofLengths;
  }

  /** An operand of a call. */
  public static Tensor of(Scope scope, Lowered.Array array, ValueType type) {
    Kind kind = Kind.of(type.element());
    Node node = kind == Kind.INT ? Nodes.map(IntegerFunction.TO_LONG, array.node()) : array.node();
    if (type instanceof ValueType.Scalar) {
      return of(scope, node, List.of(), kind);
    }
    if (array.lines().isEmpty()) {
      return of(scope, node, List.of(Extent.ofLines(node, 1)), kind);
    }
    int width = array.width();
    Extent lines =
        width == 0 ? Extent.fixed(array.lines().getAsInt()) : Extent.ofLines(node, width);
    return of(scope, node, List.of(lines, Extent.fixed(width)), kind);
  }

  /** A node's elements in a shape that has as many. */
  static Tensor of(Scope scope, Node node, List<Extent> shape, Kind kind) {
    int length = Extent.product(shape).capacity();
    RaggedAxis axis = shape.isEmpty() || length == 0 ? null : shape.get(0).axis();
    Node laidOut =
        node.length() == length && Objects.equals(node.axis(), axis)
            ? node
            : new Node.Gather(node, POSITION, length, Index.always(), axis);
    return new Tensor(scope, laidOut, List.copyOf(shape), kind, null, null);
  }

  static Tensor known(Scope scope, Node node, Kind kind, Number value) {
    return new Tensor(scope, node, List.of(), kind, value, null);
  }

  static Tensor ofLengths(Scope scope, Index value) {
    Node node = Nodes.map(IntegerFunction.TO_LONG, new Node.Tabulated(value, 1));
    return new Tensor(scope, node, List.of(), Kind.INT, null, value);
  }

  public Scope scope() {
    return scope;
  }

  public Node node() {
    return node;
  }

  public Kind kind() {
    return kind;
  }

  public int rank() {
    return shape.size();
  }

  public boolean isEmpty() {
    return node.length() == 0;
  }

  /** The value of a scalar that is known while the graph is built: a Long or a Double. */
  public @Nullable Number constant() {
    return constant;
  }

  /** The value of an integer scalar that follows from the lengths of a ragged row. */
  @Nullable Index ofLengths() {
    return ofLengths;
  }

  List<Extent> shape() {
    return shape;
  }

  Extent extent(int axis) {
    return shape.get(axis);
  }

  /** The shape with any number of axes in place of one. */
  List<Extent> shapeWith(int axis, Extent... instead) {
    return replaced(shape, axis, instead);
  }

  /** The length of an axis, as an integer scalar. */
  public Tensor length(int axis) {
    return scope.integer(extent(axis).length());
  }

  public Lowered.Array lowered() {
    return rank() == 2 ? Lowered.matrix(node, extent(0).capacity()) : Lowered.vector(node);
  }

  /** The same shape and kind over other values. */
  public Tensor with(Node values) {
    return with(values, kind);
  }

  Tensor with(Node values, Kind newKind) {
    return of(scope, values, shape, newKind);
  }

  /** A tensor of this kind and rank whose every axis has one element, with unknown values. */
  public Tensor placeholder() {
    Node input = new Node.Input(0, node.type(), 1);
    return new Tensor(scope, input, Collections.nCopies(rank(), Extent.ONE), kind, constant, null);
  }

  /** Float only if it is real or complex in float. */
  Real precision() {
    return kind.isFloating() ? Real.precisionOf(node.type()) : Real.DOUBLE;
  }

  /** These values as a kind that is at least their own. Only a floating kind has a precision. */
  Tensor as(Kind target, Real precision) {
    if (!target.isFloating()) {
      boolean isSame = target == Kind.BOOLEAN || kind != Kind.BOOLEAN;
      Node longs = isSame ? node : Nodes.map(IntegerFunction.TO_LONG, node);
      return new Tensor(scope, longs, shape, target, constant, ofLengths);
    }
    Tensor floating =
        constant != null ? scope.real(constant.doubleValue(), precision) : converted(precision);
    return floating.kind == target ? floating : with(Nodes.toComplex(floating.node), target);
  }

  /** Real or complex values in a precision. */
  public Tensor in(Real precision) {
    return as(kind.with(Kind.REAL), precision);
  }

  /** Real or complex values, in double unless they are floats. */
  Tensor floating() {
    return in(precision());
  }

  /** These values, for an operation that needs them to have an order. */
  Tensor notComplex() {
    if (kind == Kind.COMPLEX) {
      throw new TypeMismatchException(
          "This takes no complex values. Use abs, real, imag or angle first.");
    }
    return this;
  }

  Tensor reshape(List<Extent> newShape) {
    return newShape.equals(shape) ? this : of(scope, node, newShape, kind);
  }

  /** With one more axis, of one element. */
  public Tensor withAxisAt(int axis) {
    List<Extent> more = new ArrayList<>(shape);
    more.add(axis, Extent.ONE);
    return reshape(more);
  }

  /** Without an axis that has one element. */
  public Tensor withoutAxis(int axis) {
    return reshape(shapeWith(axis));
  }

  public Tensor ravel() {
    return reshape(List.of(Extent.product(shape)));
  }

  public Tensor transpose() {
    return rank() < 2
        ? this
        : gather(List.of(extent(1), extent(0)), at -> List.of(at.get(1), at.get(0)));
  }

  /** A tensor of another shape, given the coordinates here of the element at each of its own. */
  Tensor gather(List<Extent> newShape, UnaryOperator<List<Index>> from) {
    return gather(newShape, from, at -> Index.always());
  }

  /** The same where a condition holds, and zero elsewhere. */
  Tensor gather(
      List<Extent> newShape, UnaryOperator<List<Index>> from, Function<List<Index>, Index> when) {
    int length = Extent.product(newShape).capacity();
    if (length == 0 || isEmpty()) {
      return of(scope, new Node.Input(0, node.type(), length), newShape, kind);
    }
    List<Index> at = coordinates(newShape);
    List<Index> source = from.apply(at);
    Index position = Index.of(0);
    for (int axis = 0; axis < rank(); axis++) {
      position = position.times(extent(axis).capacity()).plus(source.get(axis));
    }
    RaggedAxis ragged = newShape.isEmpty() ? null : newShape.get(0).axis();
    return of(
        scope, new Node.Gather(node, position, length, when.apply(at), ragged), newShape, kind);
  }

  /** The same along one axis, with the others as they are. */
  Tensor gather(int axis, Extent extent, UnaryOperator<Index> from) {
    return gather(shapeWith(axis, extent), at -> replaced(at, axis, from.apply(at.get(axis))));
  }

  /** The coordinates of a node's position, in a shape that is not empty. */
  static List<Index> coordinates(List<Extent> shape) {
    Index[] at = new Index[shape.size()];
    long stride = 1;
    for (int axis = shape.size() - 1; axis >= 0; axis--) {
      int capacity = shape.get(axis).capacity();
      Index steps = POSITION.dividedBy(stride);
      at[axis] = capacity == 1 ? Index.of(0) : axis == 0 ? steps : steps.modulo(capacity);
      stride *= capacity;
    }
    return List.of(at);
  }

  @SafeVarargs
  static <T> List<T> replaced(List<T> list, int place, T... instead) {
    List<T> result = new ArrayList<>(list.subList(0, place));
    for (T item : instead) {
      result.add(item);
    }
    result.addAll(list.subList(place + 1, list.size()));
    return result;
  }

  private Tensor converted(Real precision) {
    if (!kind.isFloating()) {
      return with(Nodes.map(new Op.ToReal(precision), node), Kind.REAL);
    }
    return precision == Real.FLOAT && Nodes.isDouble(node)
        ? with(Nodes.eachPart(node, part -> Nodes.map(Op.Basic.NARROW, part)))
        : with(Nodes.widen(node, precision));
  }
}
