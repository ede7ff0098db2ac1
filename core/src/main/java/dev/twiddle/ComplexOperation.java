package dev.twiddle;

import dev.twiddle.internal.array.ArrayChain;
import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.function.ComplexAbs;
import dev.twiddle.internal.function.Fourier;
import dev.twiddle.internal.function.RowFunction;

/**
 * An operation whose result so far is complex.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
public final class ComplexOperation<I, A> extends Operation<I, ComplexArray<A>> {
  private static final long serialVersionUID = 1;

  ComplexOperation(ArrayChain<I, ComplexArray<A>> chain) {
    super(chain);
  }

  public ComplexOperation<I, A> fft() {
    return fft(FftOptions.defaults());
  }

  public ComplexOperation<I, A> fft(FftOptions options) {
    return thenComplex(options.applyTo(Fourier.Kind.FFT));
  }

  public ComplexOperation<I, A> ifft() {
    return ifft(FftOptions.defaults());
  }

  public ComplexOperation<I, A> ifft(FftOptions options) {
    return thenComplex(options.applyTo(Fourier.Kind.IFFT));
  }

  /** The real signal of length 2 · (bins - 1). For an odd length, set it in the options. */
  public RealOperation<I, A> irfft() {
    return irfft(FftOptions.defaults());
  }

  public RealOperation<I, A> irfft(FftOptions options) {
    return thenReal(options.applyTo(Fourier.Kind.IRFFT));
  }

  /** The magnitude of each element. */
  public RealOperation<I, A> complexAbs() {
    return thenReal(new ComplexAbs());
  }

  private ComplexOperation<I, A> thenComplex(RowFunction function) {
    return new ComplexOperation<>(chainOf(this).then(function, chainOf(this).output()));
  }

  private RealOperation<I, A> thenReal(RowFunction function) {
    ArrayForm.Pair<A> pair = (ArrayForm.Pair<A>) chainOf(this).output();
    return new RealOperation<>(chainOf(this).then(function, pair.part()));
  }
}
