package dev.twiddle;

import dev.twiddle.internal.array.ArrayChain;
import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.ring.Word;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An immutable chain of steps on one row. A whole chain is one plan and one trip to the device.
 *
 * <pre>{@code
 * Operation<double[], double[]> magnitudes = Operation.onDoubles().rfft().complexAbs();
 * }</pre>
 *
 * <p>Each step does what the SQL function of its name does.
 *
 * @param <I> the row that goes in
 * @param <O> the row that comes out
 */
public abstract sealed class Operation<I, O> extends Facade<ArrayChain<I, O>>
    permits RealOperation,
        ComplexOperation,
        MatrixOperation,
        ComplexMatrixOperation,
        IntegerOperation,
        BigIntegerOperation,
        SpectrumOperation,
        Finished {
  private static final long serialVersionUID = 1;

  Operation(ArrayChain<I, O> chain) {
    super(chain);
  }

  /** Takes an array out of a larger row. A null array gives a null result. */
  @FunctionalInterface
  public interface Getter<R, A> extends Serializable {
    @Nullable A get(R row);
  }

  /**
   * This operation on a part of each row. That is how two operands come from one row:
   *
   * <pre>{@code
   * onDoubles().from(Stereo::left).correlate(onDoubles().from(Stereo::right), Mode.FULL)
   * }</pre>
   */
  public abstract <J> Operation<J, O> from(Getter<J, I> getter);

  public static RealOperation<float[], float[]> onFloats() {
    return new RealOperation<>(ArrayChain.of(ArrayForm.Primitive.FLOATS));
  }

  public static RealOperation<double[], double[]> onDoubles() {
    return new RealOperation<>(ArrayChain.of(ArrayForm.Primitive.DOUBLES));
  }

  public static ComplexOperation<ComplexArray<float[]>, float[]> onComplexFloats() {
    return new ComplexOperation<>(ArrayChain.of(new ArrayForm.Pair<>(ArrayForm.Primitive.FLOATS)));
  }

  public static ComplexOperation<ComplexArray<double[]>, double[]> onComplexDoubles() {
    return new ComplexOperation<>(ArrayChain.of(new ArrayForm.Pair<>(ArrayForm.Primitive.DOUBLES)));
  }

  public static SpectrumOperation<Spectrum<float[]>, float[]> onFloatSpectra() {
    return new SpectrumOperation<>(ArrayChain.of(new ArrayForm.Bins<>(ArrayForm.Primitive.FLOATS)));
  }

  public static SpectrumOperation<Spectrum<double[]>, double[]> onDoubleSpectra() {
    return new SpectrumOperation<>(
        ArrayChain.of(new ArrayForm.Bins<>(ArrayForm.Primitive.DOUBLES)));
  }

  public static IntegerOperation<int[], int[]> onInts() {
    return new IntegerOperation<>(ArrayChain.of(ArrayForm.Primitive.INTS));
  }

  public static IntegerOperation<long[], long[]> onLongs() {
    return new IntegerOperation<>(ArrayChain.of(ArrayForm.Primitive.LONGS));
  }

  /** On elements of 32 big-endian bytes each, for the moduli of the two curves. */
  public static IntegerOperation<byte[], byte[]> onCurveScalars() {
    return new IntegerOperation<>(ArrayChain.of(new ArrayForm.Bytes(Word.WIDE)));
  }

  /** On one integer a row, in big-endian two's complement. */
  public static BigIntegerOperation<byte[]> onBigIntegers() {
    return new BigIntegerOperation<>(ArrayChain.of(new ArrayForm.Bytes(Word.LIMB)));
  }
}
