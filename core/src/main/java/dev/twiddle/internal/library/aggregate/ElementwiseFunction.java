package dev.twiddle.internal.library.aggregate;

import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import java.io.Serializable;

/**
 * A statistic of one type of row.
 *
 * @param values the type of a row, or of its power if it is a spectrum
 */
public record ElementwiseFunction(Statistic statistic, ValueType.Array values, boolean isSpectrum)
    implements Serializable {
  /** The type of its result, which is the row's in double. */
  public ValueType type() {
    ValueType one =
        isSpectrum ? ValueType.spectrum(resultElement()) : ValueType.vector(resultElement());
    return values.isMatrix() ? one.withOuterAxis() : one;
  }

  boolean isComplex() {
    return values.element() instanceof Complex;
  }

  /** Its result. Complex numbers come as all the real parts, and then all the imaginary ones. */
  Value valueOf(double[] numbers, Layout layout) {
    ArrayValue elements = new ArrayValue(resultElement(), reals(numbers).row());
    Value array = values.isMatrix() ? new Value.Matrix(elements, layout.lines()) : elements;
    return isSpectrum ? Value.Struct.of(reals(layout.freq()), array) : array;
  }

  private ElementType resultElement() {
    return isComplex() ? Complex.DOUBLE : Real.DOUBLE;
  }

  private static ArrayValue reals(double[] numbers) {
    return ArrayValue.tabulate(Real.DOUBLE, numbers.length, i -> numbers[i]);
  }
}
