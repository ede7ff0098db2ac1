package dev.twiddle.internal.ring;

/** A primitive root of unity. It fixes a transform's ring, length and direction. */
public sealed interface Root extends Base permits ComplexRoot, FieldRoot {
  long order();

  /** The power of this root whose order is {@code divisor}. */
  Root ofOrder(long divisor);

  /** The root of the opposite direction. */
  Root inverse();
}
