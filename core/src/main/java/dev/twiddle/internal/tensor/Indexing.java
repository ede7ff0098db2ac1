package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.tensor.Arithmetic.add;
import static dev.twiddle.internal.tensor.Arithmetic.multiply;
import static dev.twiddle.internal.tensor.Logic.atMost;
import static dev.twiddle.internal.tensor.Logic.less;
import static dev.twiddle.internal.tensor.Logic.where;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Bounds;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/** Picks elements by integers and by conditions. A position out of range makes a bad row. */
public final class Indexing {
  private Indexing() {}

  /** The axes of the integers take the place of this one. A condition has one axis. */
  public static Tensor take(Tensor x, int axis, Tensor index) {
    if (index.kind().isInteger() && (index.constant() != null || index.ofLengths() != null)) {
      return pick(x, axis, index);
    }
    Tensor positions = positionsOf(x, axis, index);
    if (x.rank() == 1) {
      return takeFlat(x, positions);
    }
    Tensor others = Ranges.positions(x, 1 - axis).ravel();
    if (axis == 0) {
      return takeFlat(
          x, add(multiply(positions.withAxisAt(positions.rank()), x.length(1)), others));
    }
    for (int added = 0; added < positions.rank(); added++) {
      others = others.withAxisAt(1);
    }
    return takeFlat(x, add(multiply(others, x.length(1)), positions));
  }

  /** The elements of a matrix at pairs of positions, which broadcast together. */
  public static Tensor take(Tensor matrix, Tensor lines, Tensor columns) {
    if (lines.rank() == 0 && columns.rank() == 0) {
      return take(take(matrix, 0, lines), 0, columns);
    }
    Tensor starts = multiply(positionsOf(matrix, 0, lines), matrix.length(1));
    return takeFlat(matrix, add(starts, positionsOf(matrix, 1, columns)));
  }

  /** The elements for which a condition of the same shape holds. */
  public static Tensor compress(Tensor x, Tensor condition) {
    for (int axis = 0; axis < x.rank(); axis++) {
      checkLength(x, axis, condition, axis);
    }
    return takeFlat(x, flatNonZero(condition));
  }

  /** The positions, among all the elements, of those that are not zero. */
  public static Tensor flatNonZero(Tensor x) {
    Scope scope = x.scope();
    long[] holds = x.isEmpty() ? new long[0] : scope.valuesOf(Logic.truth(x).node()).words();
    long[] positions =
        IntStream.range(0, holds.length).filter(i -> holds[i] != 0).asLongStream().toArray();
    Node node = scope.hold(Values.of(Word.LONG, positions));
    return Tensor.of(scope, node, List.of(Extent.fixed(positions.length)), Kind.INT);
  }

  /** The elements at positions among all of them, in the shape of those. */
  static Tensor takeFlat(Tensor x, Tensor positions) {
    Node taken =
        x.isEmpty() || positions.isEmpty()
            ? new Node.Input(0, x.node().type(), positions.node().length())
            : Nodes.take(x.node(), positions.node());
    return positions.with(taken, x.kind());
  }

  private static Tensor pick(Tensor x, int axis, Tensor index) {
    Scope scope = x.scope();
    Index n = x.extent(axis).length();
    Index given = scope.indexOf(index);
    Index position = scope.holds(given.below(0)) ? n.plus(given) : given;
    scope.require(
        position.atLeast(0).times(position.below(n)),
        () ->
            outOfRange(
                Objects.requireNonNullElse(index.constant(), given.valueForLongestRows())
                    .doubleValue(),
                x.extent(axis).capacity()));
    Index simple = Bounds.NONE.simplify(position);
    return x.gather(
        x.shapeWith(axis),
        at -> {
          List<Index> here = new ArrayList<>(at);
          here.add(axis, simple);
          return here;
        });
  }

  /** Positions along an axis that count from its start. */
  private static Tensor positionsOf(Tensor x, int axis, Tensor index) {
    if (index.kind() == Kind.BOOLEAN && index.rank() == 1) {
      checkLength(x, axis, index, 0);
      return flatNonZero(index);
    }
    if (!index.kind().isInteger()) {
      throw new TypeMismatchException(
          "An index is an integer, an array of integers, or an array of comparisons."
              + (index.kind() == Kind.REAL ? " Divide with //, or use int(x)." : ""));
    }
    if (x.extent(axis).capacity() == 0 && !index.isEmpty()) {
      throw new BadRowException("every index is out of range for an empty array");
    }
    Tensor n = x.length(axis);
    Tensor zero = x.scope().integer(0);
    Tensor positions = where(less(index, zero), add(index, n), index);
    Checks.each(
        Logic.and(atMost(zero, positions), less(positions, n)), index, n, Indexing::outOfRange);
    return positions;
  }

  private static void checkLength(Tensor x, int axis, Tensor condition, int itsAxis) {
    x.scope()
        .common(
            x.extent(axis),
            condition.extent(itsAxis),
            () ->
                "an array and its condition have " + Broadcasting.describe(List.of(x, condition)));
  }

  private static String outOfRange(double index, double length) {
    return String.format(
        Locale.ROOT, "the index %.0f is out of range for an axis of length %.0f", index, length);
  }
}
