package dev.twiddle.internal.ring;

/** Elements that have roots of unity, and so a discrete Fourier transform. */
public sealed interface Ring extends ElementType permits Complex, FiniteField {
  /** The root that the forward transform of this length uses by default. */
  Root root(long order);
}
