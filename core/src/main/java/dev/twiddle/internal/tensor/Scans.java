package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.tensor.Arithmetic.divide;
import static dev.twiddle.internal.tensor.Arithmetic.multiply;
import static dev.twiddle.internal.tensor.Arithmetic.subtract;
import static dev.twiddle.internal.tensor.Logic.where;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Recursion;
import java.util.function.UnaryOperator;

/** Running sums and differences along an axis. */
public final class Scans {
  private Scans() {}

  public static Tensor cumsum(Tensor x, int axis) {
    return Reductions.linear(x, reals -> alongLines(reals, axis, Scans::runningSums));
  }

  public static Tensor diff(Tensor x, int axis) {
    Tensor later = Slicing.slice(x, axis, Index.of(1), null, 1);
    Tensor earlier = x.gather(axis, later.extent(axis), at -> at);
    return subtract(later, earlier);
  }

  /** Whole turns are counted, so no rounding error builds up along the axis. */
  public static Tensor unwrap(Tensor phases, int axis) {
    Tensor x = phases.notComplex().floating();
    Tensor turn = x.scope().real(2 * Math.PI);
    Tensor before = x.gather(axis, x.extent(axis), at -> at.minus(at.atLeast(1)));
    Tensor step = where(Ranges.positions(x, axis), subtract(x, before), x.scope().real(0));
    Tensor excess = subtract(Elementary.abs(step), x.scope().real(Math.PI));
    Tensor turns = multiply(Elementary.ceil(divide(excess, turn)), Elementary.sign(step));
    return subtract(x, multiply(cumsum(turns, axis), turn));
  }

  /** Applies an operation on the last axis to any axis. */
  static Tensor alongLines(Tensor x, int axis, UnaryOperator<Tensor> operation) {
    return axis == x.rank() - 1 ? operation.apply(x) : operation.apply(x.transpose()).transpose();
  }

  private static Tensor runningSums(Tensor lines) {
    int length = lines.extent(lines.rank() - 1).capacity();
    return lines.isEmpty()
        ? lines
        : lines.with(new Node.Recurrence(lines.node(), new Recursion.RunningSum(), length));
  }
}
