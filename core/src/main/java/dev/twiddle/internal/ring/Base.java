package dev.twiddle.internal.ring;

import java.io.Serializable;

/** An element whose powers fill tables. */
public sealed interface Base extends Serializable permits Root, Residue {
  Ring ring();

  /** This element raised to each of the exponents. */
  Values powers(long[] exponents);
}
