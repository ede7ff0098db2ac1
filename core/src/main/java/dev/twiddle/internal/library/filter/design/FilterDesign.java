package dev.twiddle.internal.library.filter.design;

import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import java.util.Arrays;
import java.util.List;

/**
 * A function that gives a filter's coefficients. On constants, the optimizer computes it once for
 * the query. Otherwise an executor computes it once for each distinct set of arguments.
 */
public interface FilterDesign extends PlainFunction {
  Parameter FS = Parameter.number("fs", Cutoffs.DEFAULT_FS);

  /** About how many coefficients it has, which is its weight in the cache. */
  int size();

  /** The coefficients, given each argument that comes with a row as an array. */
  Value design(List<double[]> arguments);

  /** Second-order sections, unless a design says otherwise. */
  @Override
  default ValueType type() {
    return ValueType.vector(Real.DOUBLE).withOuterAxis();
  }

  @Override
  default Value apply(List<Object> arguments) {
    return DesignCache.get(this, arguments);
  }

  @Override
  default boolean isFoldable() {
    return true;
  }

  static ArrayValue taps(double[] taps) {
    return ArrayValue.of(Values.of(Real.DOUBLE, taps));
  }

  static Value.Matrix sections(double[][] sections) {
    return new Value.Matrix(
        taps(Arrays.stream(sections).flatMapToDouble(Arrays::stream).toArray()), sections.length);
  }
}
