package dev.twiddle.internal.tensor;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Bounds;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Evenly spaced parts of an axis, and its other orders that no value decides. */
public final class Slicing {
  private Slicing() {}

  /** Python's {@code start:stop:step}, of which any part may be left out. */
  public static Tensor slice(
      Tensor x, int axis, @Nullable Tensor start, @Nullable Tensor stop, @Nullable Tensor step) {
    Scope scope = x.scope();
    long stride = step == null ? 1 : scope.sizeOf(integer(step)).longValue();
    if (stride == 0) {
      throw new BadRowException("the step of a slice is 0");
    }
    return slice(
        x,
        axis,
        start == null ? null : scope.indexOf(integer(start)),
        stop == null ? null : scope.indexOf(integer(stop)),
        Math.max(-Node.LONGEST, Math.min(Node.LONGEST, stride)));
  }

  public static Tensor flip(Tensor x, int axis) {
    return slice(x, axis, null, null, -1);
  }

  /** Moves each element so many places on, and those that pass the end to the start. */
  public static Tensor roll(Tensor x, Tensor shift, int axis) {
    Scope scope = x.scope();
    Extent extent = x.extent(axis);
    Index n = extent.length();
    Index places =
        scope.indexOf(
            extent.isRagged()
                ? integer(shift)
                : Arithmetic.remainder(integer(shift), x.length(axis)));
    Index forward = scope.holds(places.below(0)) ? places.plus(n) : places;
    if (extent.isRagged()) {
      scope.require(forward.atLeast(0).times(forward.below(n.plus(1))), () -> "");
    }
    return x.gather(axis, extent, at -> at.plus(at.below(forward).times(n)).minus(forward));
  }

  /** The same over all the elements in their order, whatever the shape. */
  public static Tensor roll(Tensor x, Tensor shift) {
    return roll(x.ravel(), shift, 0).reshape(x.shape());
  }

  static Tensor slice(Tensor x, int axis, @Nullable Index start, @Nullable Index stop, long step) {
    if (start == null && stop == null && step == 1) {
      return x;
    }
    Scope scope = x.scope();
    Index n = x.extent(axis).length();
    boolean rises = step > 0;
    Index lowest = Index.of(rises ? 0 : -1);
    Index highest = rises ? n : n.plus(-1);
    UnaryOperator<Index> within =
        bound -> {
          if (scope.holds(bound.below(0))) {
            return scope.holds(bound.plus(n).below(lowest)) ? lowest : bound.plus(n);
          }
          return scope.holds(highest.below(bound)) ? highest : bound;
        };
    Index first = start != null ? within.apply(start) : rises ? lowest : highest;
    Index end = stop != null ? within.apply(stop) : rises ? highest : lowest;
    Index span = Bounds.NONE.simplify(rises ? end.minus(first) : first.minus(end));
    long stride = Math.abs(step);
    Index count =
        scope.holds(span.atLeast(1)) ? span.plus(stride - 1).dividedBy(stride) : Index.of(0);
    Index origin = Bounds.NONE.simplify(first);
    return x.gather(
        axis,
        scope.extent(count),
        at -> rises ? origin.plus(at.times(stride)) : origin.minus(at.times(stride)));
  }

  private static Tensor integer(Tensor x) {
    if (x.rank() > 0 || !x.kind().isInteger()) {
      throw new TypeMismatchException(
          "A bound, a step or a shift is a single integer. Divide with //, or use int(x).");
    }
    return x;
  }
}
