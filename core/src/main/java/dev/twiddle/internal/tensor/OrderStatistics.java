package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.tensor.Arithmetic.add;
import static dev.twiddle.internal.tensor.Arithmetic.divide;
import static dev.twiddle.internal.tensor.Arithmetic.floorDivide;
import static dev.twiddle.internal.tensor.Arithmetic.multiply;
import static dev.twiddle.internal.tensor.Arithmetic.subtract;
import static dev.twiddle.internal.tensor.Logic.atMost;
import static dev.twiddle.internal.tensor.Logic.where;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;

/** Sorting, and the statistics that are read from a sorted axis. */
public final class OrderStatistics {
  private OrderStatistics() {}

  public static Tensor sort(Tensor x, int axis) {
    return Scans.alongLines(
        x.notComplex(), axis, lines -> sorted(lines, /* givesPositions= */ false));
  }

  public static Tensor argsort(Tensor x, int axis) {
    return Scans.alongLines(
        x.notComplex(), axis, lines -> sorted(lines, /* givesPositions= */ true));
  }

  /** It keeps the axis, with one element. */
  public static Tensor median(Tensor x, int axis) {
    return middle(x.notComplex().floating(), axis, /* skipsNan= */ false);
  }

  public static Tensor nanMedian(Tensor x, int axis) {
    return middle(x.notComplex().floating(), axis, /* skipsNan= */ true);
  }

  /** By linear interpolation. The axis is dropped, and those of the percentages come first. */
  public static Tensor percentile(Tensor x, Tensor percentages, int axis) {
    Scope scope = x.scope();
    Tensor q = percentages.notComplex().in(Real.DOUBLE);
    Checks.each(
        Logic.and(atMost(scope.real(0), q), atMost(q, scope.real(100))),
        q,
        value -> "a percentile must be from 0 to 100, but is " + value);
    Tensor share = divide(x.rank() == 2 ? q.withAxisAt(q.rank()) : q, scope.real(100));
    Tensor reals = x.notComplex().floating();
    if (reals.isEmpty()) {
      return add(Reductions.filled(reals, axis, Double.NaN).withoutAxis(axis), share);
    }
    Tensor lines = sortedLines(reals, axis);
    Tensor last = subtract(x.length(axis), scope.integer(1));
    Tensor position = multiply(share, last);
    Tensor below = Elementary.floor(position);
    Tensor fraction = subtract(position, below);
    Tensor a = at(lines, Reductions.toLongs(below));
    Tensor b = at(lines, Reductions.toLongs(Elementary.ceil(position)));
    Tensor between = where(Logic.equal(a, b), a, add(a, multiply(subtract(b, a), fraction)));
    return unlessNan(at(lines, last), between);
  }

  private static Tensor middle(Tensor x, int axis, boolean skipsNan) {
    if (x.isEmpty()) {
      return Reductions.filled(x, axis, Double.NaN);
    }
    Scope scope = x.scope();
    Tensor lines = sortedLines(x, axis);
    Tensor count = skipsNan ? Reductions.countOfNumbers(x, axis).withoutAxis(axis) : x.length(axis);
    Tensor last = Arithmetic.maximum(subtract(count, scope.integer(1)), scope.integer(0));
    Tensor two = scope.integer(2);
    Tensor half = scope.real(0.5);
    Tensor mean =
        add(
            multiply(at(lines, floorDivide(last, two)), half),
            multiply(at(lines, floorDivide(count, two)), half));
    return unlessNan(at(lines, last), mean).withAxisAt(axis);
  }

  private static Tensor unlessNan(Tensor greatest, Tensor statistic) {
    return where(Logic.isNan(greatest), greatest, statistic);
  }

  private static Tensor sortedLines(Tensor x, int axis) {
    return sorted(axis == x.rank() - 1 ? x : x.transpose(), /* givesPositions= */ false);
  }

  /**
   * The element of each line at a position. The last axis of the positions is that of the lines.
   */
  private static Tensor at(Tensor lines, Tensor positions) {
    if (lines.rank() == 1) {
      return Indexing.takeFlat(lines, positions);
    }
    Tensor starts = multiply(Ranges.positions(lines, 0).withoutAxis(1), lines.length(1));
    return Indexing.takeFlat(lines, add(starts, positions));
  }

  private static Tensor sorted(Tensor lines, boolean givesPositions) {
    Node source = lines.node();
    ElementType type = givesPositions ? Word.LONG : source.type();
    int length = lines.extent(lines.rank() - 1).capacity();
    Node result =
        lines.isEmpty()
            ? new Node.Input(0, type, 0)
            : new Node.Opaque(
                source,
                new Sort(source.type(), givesPositions),
                length,
                type,
                length,
                lines.rank() == 1 ? source.axis() : null);
    return lines.with(result, givesPositions ? Kind.INT : lines.kind());
  }
}
