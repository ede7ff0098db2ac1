package dev.twiddle;

/** The low-pass filter of {@code decimate}. */
public enum FilterType {
  /** A Chebyshev filter of type I. This is the default. */
  IIR,
  /** A filter of finite response, with a Hamming window. */
  FIR
}
