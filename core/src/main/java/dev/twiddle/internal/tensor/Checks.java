package dev.twiddle.internal.tensor;

import static dev.twiddle.internal.tensor.Logic.atMost;
import static dev.twiddle.internal.tensor.Logic.where;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.Real;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;

/** Finds the bad rows that only a tensor's values show. */
public final class Checks {
  private Checks() {}

  /** The node of an integer tensor, as ints. A value that no int holds makes a bad row. */
  public static Node asInts(Tensor x) {
    Scope scope = x.scope();
    Tensor fits =
        Logic.and(
            atMost(scope.integer(Integer.MIN_VALUE), x),
            atMost(x, scope.integer(Integer.MAX_VALUE)));
    each(
        fits,
        x,
        value ->
            String.format(
                Locale.ROOT,
                "the result %.0f does not fit an int; give an operand as bigint",
                value));
    return Nodes.map(IntegerFunction.TO_INT, x.node());
  }

  /** Makes a row bad unless a condition holds for each value. The cause names one that fails. */
  static void each(Tensor holds, Tensor values, DoubleFunction<String> cause) {
    each(holds, values, values.scope().real(0), (value, unused) -> cause.apply(value));
  }

  /** The same for a cause that also names a scalar. */
  static void each(
      Tensor holds, Tensor values, Tensor scalar, BiFunction<Double, Double, String> cause) {
    if (values.isEmpty()) {
      return;
    }
    Scope scope = values.scope();
    Tensor finite = Arithmetic.maximum(values.in(Real.DOUBLE), scope.real(-Double.MAX_VALUE));
    Tensor worst =
        Reductions.max(where(holds, scope.real(Double.NEGATIVE_INFINITY), finite).ravel(), 0);
    Tensor evidence = Joining.concatenate(List.of(worst, scalar.in(Real.DOUBLE).ravel()), 0);
    scope.check(
        evidence.node(),
        found -> {
          if (found.real(0) != Double.NEGATIVE_INFINITY) {
            throw new BadRowException(cause.apply(found.real(0), found.real(1)));
          }
        });
  }
}
