package dev.twiddle;

/** Which direction of a Fourier transform is scaled, as in {@code scipy.fft}. */
public enum Norm {
  /** The inverse is divided by n. This is the default. */
  BACKWARD,
  /** Both directions are divided by the square root of n. */
  ORTHO,
  /** The forward transform is divided by n. */
  FORWARD
}
