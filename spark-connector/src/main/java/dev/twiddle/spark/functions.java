package dev.twiddle.spark;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.lit;

import org.apache.spark.sql.Column;

/**
 * Twiddle's SQL functions for DataFrames. The session must have the plugin or the extension, or
 * have been passed to {@link Twiddle#register}.
 *
 * <p>The length {@code n} cuts a row or pads it with zeros, and may differ from row to row; {@code
 * lit(null)} asks for its default. {@code norm} is {@code backward}, {@code ortho} or {@code
 * forward}. A modulus is an odd prime, {@code babybear}, {@code koalabear} or {@code goldilocks}.
 * Each {@code try_} twin gives NULL for a row that its function would fail on.
 */
public final class functions {
  private functions() {}

  /** The discrete Fourier transform of a real or complex array. */
  public static Column fft(Column x) {
    return call_function("fft", x);
  }

  public static Column fft(Column x, Column n) {
    return call_function("fft", x, n);
  }

  public static Column fft(Column x, Column n, String norm) {
    return call_function("fft", x, n, lit(norm));
  }

  /** The inverse of {@code fft}. */
  public static Column ifft(Column x) {
    return call_function("ifft", x);
  }

  public static Column ifft(Column x, Column n) {
    return call_function("ifft", x, n);
  }

  public static Column ifft(Column x, Column n, String norm) {
    return call_function("ifft", x, n, lit(norm));
  }

  /** The n/2 + 1 bins of a real array's Fourier transform. */
  public static Column rfft(Column x) {
    return call_function("rfft", x);
  }

  public static Column rfft(Column x, Column n) {
    return call_function("rfft", x, n);
  }

  public static Column rfft(Column x, Column n, String norm) {
    return call_function("rfft", x, n, lit(norm));
  }

  /** The inverse of {@code rfft}. By default n is 2 · (bins - 1). */
  public static Column irfft(Column z) {
    return call_function("irfft", z);
  }

  public static Column irfft(Column z, Column n) {
    return call_function("irfft", z, n);
  }

  public static Column irfft(Column z, Column n, String norm) {
    return call_function("irfft", z, n, lit(norm));
  }

  /** The magnitude of each element. */
  public static Column complex_abs(Column z) {
    return call_function("complex_abs", z);
  }

  /** The cyclic number-theoretic transform, in natural order. */
  public static Column ntt(Column x, long modulus) {
    return call_function("ntt", x, lit(modulus));
  }

  public static Column ntt(Column x, String modulus) {
    return call_function("ntt", x, lit(modulus));
  }

  /** The exact inverse of {@code ntt}. */
  public static Column intt(Column x, long modulus) {
    return call_function("intt", x, lit(modulus));
  }

  public static Column intt(Column x, String modulus) {
    return call_function("intt", x, lit(modulus));
  }

  public static Column try_fft(Column x) {
    return call_function("try_fft", x);
  }

  public static Column try_fft(Column x, Column n) {
    return call_function("try_fft", x, n);
  }

  public static Column try_fft(Column x, Column n, String norm) {
    return call_function("try_fft", x, n, lit(norm));
  }

  public static Column try_ifft(Column x) {
    return call_function("try_ifft", x);
  }

  public static Column try_ifft(Column x, Column n) {
    return call_function("try_ifft", x, n);
  }

  public static Column try_ifft(Column x, Column n, String norm) {
    return call_function("try_ifft", x, n, lit(norm));
  }

  public static Column try_rfft(Column x) {
    return call_function("try_rfft", x);
  }

  public static Column try_rfft(Column x, Column n) {
    return call_function("try_rfft", x, n);
  }

  public static Column try_rfft(Column x, Column n, String norm) {
    return call_function("try_rfft", x, n, lit(norm));
  }

  public static Column try_irfft(Column z) {
    return call_function("try_irfft", z);
  }

  public static Column try_irfft(Column z, Column n) {
    return call_function("try_irfft", z, n);
  }

  public static Column try_irfft(Column z, Column n, String norm) {
    return call_function("try_irfft", z, n, lit(norm));
  }

  public static Column try_complex_abs(Column z) {
    return call_function("try_complex_abs", z);
  }

  public static Column try_ntt(Column x, long modulus) {
    return call_function("try_ntt", x, lit(modulus));
  }

  public static Column try_ntt(Column x, String modulus) {
    return call_function("try_ntt", x, lit(modulus));
  }

  public static Column try_intt(Column x, long modulus) {
    return call_function("try_intt", x, lit(modulus));
  }

  public static Column try_intt(Column x, String modulus) {
    return call_function("try_intt", x, lit(modulus));
  }
}
