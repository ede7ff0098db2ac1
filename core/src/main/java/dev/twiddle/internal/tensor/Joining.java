package dev.twiddle.internal.tensor;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.LiteralTable;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Makes one tensor from several. */
public final class Joining {
  private Joining() {}

  /** Along an axis that they have. Their other axes must agree. */
  public static Tensor concatenate(List<Tensor> parts, int axis) {
    return halves(Broadcasting.promote(Kind.BOOLEAN, parts), axis);
  }

  /** Along a new axis. */
  public static Tensor stack(List<Tensor> parts, int axis) {
    List<Tensor> alike = Broadcasting.promote(Kind.BOOLEAN, parts);
    List<Number> numbers = alike.stream().map(Tensor::constant).filter(Objects::nonNull).toList();
    if (numbers.size() < parts.size()) {
      return halves(alike.stream().map(part -> part.withAxisAt(axis)).toList(), axis);
    }
    Tensor first = alike.get(0);
    ElementType type = first.node().type();
    Values table =
        type.isFloating()
            ? Values.of(type, numbers.stream().mapToDouble(Number::doubleValue).toArray())
            : Values.of(type, numbers.stream().mapToLong(Number::longValue).toArray());
    return Tensor.of(
        first.scope(),
        new Node.Constant(LiteralTable.of(table)),
        List.of(Extent.fixed(parts.size())),
        first.kind());
  }

  /** An array of reals with no element. */
  public static Tensor empty(Scope scope) {
    return Tensor.of(scope, new Node.Input(0, Real.DOUBLE, 0), List.of(Extent.fixed(0)), Kind.REAL);
  }

  /** Joining by halves keeps the graph shallow. */
  private static Tensor halves(List<Tensor> parts, int axis) {
    int half = parts.size() / 2;
    return half == 0
        ? parts.get(0)
        : join(
            halves(parts.subList(0, half), axis),
            halves(parts.subList(half, parts.size()), axis),
            axis);
  }

  private static Tensor join(Tensor a, Tensor b, int axis) {
    Scope scope = a.scope();
    for (int other = 0; other < a.rank(); other++) {
      if (other != axis) {
        scope.common(
            a.extent(other),
            b.extent(other),
            () -> Broadcasting.describe(List.of(a, b)) + " cannot be joined along axis " + axis);
      }
    }
    if (a.extent(axis).capacity() == 0 || b.extent(axis).capacity() == 0) {
      return a.extent(axis).capacity() == 0 ? b : a;
    }
    Index seam = a.extent(axis).length();
    List<Extent> shape = a.shapeWith(axis, scope.extent(seam.plus(b.extent(axis).length())));
    Function<List<Index>, Index> isFirst = at -> at.get(axis).below(seam);
    Tensor first = a.gather(shape, at -> at, isFirst);
    if (first.isEmpty()) {
      return first;
    }
    Tensor second =
        b.gather(
            shape,
            at -> Tensor.replaced(at, axis, at.get(axis).minus(seam)),
            at -> seam.below(at.get(axis).plus(1)));
    Node choice =
        new Node.Tabulated(isFirst.apply(Tensor.coordinates(shape)), first.node().length());
    return Logic.where(first.with(choice, Kind.BOOLEAN), first, second);
  }
}
