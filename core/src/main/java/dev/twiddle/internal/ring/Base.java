package dev.twiddle.internal.ring;

/** An element whose powers fill tables. */
public sealed interface Base permits Root, Residue {
  Ring ring();

  /** This element raised to each of the exponents. */
  Values powers(long[] exponents);
}
