package dev.twiddle.internal.ring;

/** The root exp(sign · 2πi / order). */
public record ComplexRoot(Complex ring, long order, int sign) implements Root {
  @Override
  public ComplexRoot ofOrder(long divisor) {
    return new ComplexRoot(ring, divisor, sign);
  }

  @Override
  public ComplexRoot inverse() {
    return new ComplexRoot(ring, order, -sign);
  }

  @Override
  public Values powers(long[] exponents) {
    double[] parts = new double[2 * exponents.length];
    for (int i = 0; i < exponents.length; i++) {
      parts[2 * i] = re(exponents[i]);
      parts[2 * i + 1] = im(exponents[i]);
    }
    return Values.of(ring, parts);
  }

  /** The real part of this root's power. */
  public double re(long exponent) {
    return cosine(4 * Math.floorMod(exponent, order));
  }

  /** The imaginary part of this root's power. */
  public double im(long exponent) {
    return sign * cosine(Math.abs(4 * Math.floorMod(exponent, order) - order));
  }

  /**
   * The cosine of {@code steps} parts of a turn that has 4 · order of them. The angle is folded
   * into the first octant in integers, so that its rounding is small and the axes are exact.
   * StrictMath gives every executor the same bits.
   */
  private double cosine(long steps) {
    if (steps > 2 * order) {
      return cosine(4 * order - steps);
    }
    if (steps > order) {
      return -cosine(2 * order - steps);
    }
    return 2 * steps > order
        ? StrictMath.sin(Math.PI / 2 * ((double) (order - steps) / order))
        : StrictMath.cos(Math.PI / 2 * ((double) steps / order));
  }
}
