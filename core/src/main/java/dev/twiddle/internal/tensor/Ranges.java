package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.HeapLimit;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Evenly spaced numbers. */
public final class Ranges {
  private Ranges() {}

  /** From zero to below an end. */
  public static Tensor arange(Tensor stop) {
    Scope scope = stop.scope();
    if (stop.rank() > 0 || !stop.kind().isInteger()) {
      return arange(scope.integer(0), stop, scope.integer(1));
    }
    Index length = scope.indexOf(stop);
    return range(scope, scope.extent(scope.holds(length.atLeast(1)) ? length : Index.of(0)))
        .as(stop.kind(), Real.DOUBLE);
  }

  public static Tensor arange(Tensor start, Tensor stop, Tensor step) {
    if (Stream.of(start, stop, step).anyMatch(number -> number.notComplex().rank() > 0)) {
      throw new TypeMismatchException("The ends and the step of a range are single numbers.");
    }
    Scope scope = start.scope();
    double steps =
        Math.ceil(
            scope.sizeOf(Arithmetic.subtract(stop, start)).doubleValue()
                / scope.sizeOf(step).doubleValue());
    if (!Double.isFinite(steps)) {
      throw new BadRowException("a range needs finite ends and a step that is not 0");
    }
    Kind kind = Stream.of(start, stop, step).map(Tensor::kind).reduce(Kind.INT, Kind::with);
    Tensor positions = range(scope, Extent.fixed(Math.max(0, (long) steps))).as(kind, Real.DOUBLE);
    return Arithmetic.add(Arithmetic.multiply(positions, step), start);
  }

  /** The positions along one of a tensor's axes, in a shape that broadcasts to the tensor's. */
  static Tensor positions(Tensor x, int axis) {
    List<Extent> ones = Collections.nCopies(x.rank(), Extent.ONE);
    return positions(x.scope(), x.extent(axis))
        .reshape(Tensor.replaced(ones, axis, x.extent(axis)));
  }

  /** A small number can ask for a range that no operand has shown the heap to hold. */
  private static Tensor range(Scope scope, Extent extent) {
    if (!extent.isRagged()) {
      HeapLimit.check("an arange", Word.LONG, extent.capacity());
    }
    return positions(scope, extent);
  }

  private static Tensor positions(Scope scope, Extent extent) {
    Node longs =
        Nodes.map(
            IntegerFunction.TO_LONG,
            Tensor.of(
                    scope,
                    new Node.Tabulated(POSITION, extent.capacity()),
                    List.of(extent),
                    Kind.INT)
                .node());
    return Tensor.of(scope, longs, List.of(extent), Kind.INT);
  }
}
