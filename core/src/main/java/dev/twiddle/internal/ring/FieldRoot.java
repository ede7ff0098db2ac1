package dev.twiddle.internal.ring;

import java.util.Arrays;

/** A residue whose multiplicative order is exactly {@code order}. */
public record FieldRoot(PrimeField ring, long order, long value) implements Root {
  @Override
  public FieldRoot ofOrder(long divisor) {
    return new FieldRoot(ring, divisor, power(order / divisor));
  }

  @Override
  public FieldRoot inverse() {
    return new FieldRoot(ring, order, power(-1));
  }

  @Override
  public Values powers(long[] exponents) {
    return Values.of(ring, Arrays.stream(exponents).map(this::power).toArray());
  }

  public long power(long exponent) {
    return ring.power(value, Math.floorMod(exponent, order));
  }
}
