package dev.twiddle;

import dev.twiddle.internal.array.ArrayChain;
import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.function.Fourier;
import dev.twiddle.internal.function.RowFunction;

/**
 * An operation whose result so far is real.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
public final class RealOperation<I, A> extends Operation<I, A> {
  private static final long serialVersionUID = 1;

  RealOperation(ArrayChain<I, A> chain) {
    super(chain);
  }

  public ComplexOperation<I, A> fft() {
    return fft(FftOptions.defaults());
  }

  public ComplexOperation<I, A> fft(FftOptions options) {
    return then(options.applyTo(Fourier.Kind.FFT));
  }

  public ComplexOperation<I, A> ifft() {
    return ifft(FftOptions.defaults());
  }

  public ComplexOperation<I, A> ifft(FftOptions options) {
    return then(options.applyTo(Fourier.Kind.IFFT));
  }

  /** The n/2 + 1 bins of non-negative frequency. */
  public ComplexOperation<I, A> rfft() {
    return rfft(FftOptions.defaults());
  }

  public ComplexOperation<I, A> rfft(FftOptions options) {
    return then(options.applyTo(Fourier.Kind.RFFT));
  }

  private ComplexOperation<I, A> then(RowFunction function) {
    ArrayChain<I, A> chain = chainOf(this);
    return new ComplexOperation<>(chain.then(function, new ArrayForm.Pair<>(chain.output())));
  }
}
