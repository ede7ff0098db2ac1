package dev.twiddle;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.internal.array.ArrayChain;
import dev.twiddle.internal.array.ComplexMatrixReader;
import dev.twiddle.internal.array.MatrixReader;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.library.audio.AudioParameters;
import dev.twiddle.internal.library.audio.Istft;
import dev.twiddle.internal.library.fourier.ComplexArithmetic;

/**
 * An operation whose result so far is a complex matrix. Each part has an array for each frame.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
public final class ComplexMatrixOperation<I, A> extends Operation<I, ComplexArray<A[]>> {
  private static final long serialVersionUID = 1;

  ComplexMatrixOperation(ArrayChain<I, ComplexArray<A[]>> chain) {
    super(chain);
  }

  @Override
  public <J> ComplexMatrixOperation<J, A> from(Getter<J, I> getter) {
    checkNotNull(getter, "getter");
    return new ComplexMatrixOperation<>(insideOf(this).from(getter));
  }

  /** The magnitude of each element. */
  public MatrixOperation<I, A> complexAbs() {
    return new MatrixOperation<>(
        insideOf(this).then(ComplexArithmetic.COMPLEX_ABS, RowOptions.NONE, part()));
  }

  /** The angle of each element, from -π to π. */
  public MatrixOperation<I, A> complexAngle() {
    return new MatrixOperation<>(
        insideOf(this).then(ComplexArithmetic.COMPLEX_ANGLE, RowOptions.NONE, part()));
  }

  /** The signal whose short-time Fourier transform is nearest to this matrix. */
  public RealOperation<I, A> istft(AudioOptions options) {
    checkNotNull(options, "options");
    Constants given = insideOf(options);
    return new RealOperation<>(
        insideOf(this)
            .then(Istft.ISTFT.bind(given), AudioParameters.istftOptions(given), part().line()));
  }

  private MatrixReader<A> part() {
    return ((ComplexMatrixReader<A>) insideOf(this).output()).part();
  }
}
