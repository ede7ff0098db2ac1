package dev.twiddle.internal.ring;

import java.util.Arrays;
import java.util.Optional;

/** A residue whose multiplicative order is exactly {@code order}. */
public record FieldRoot(Residue residue, long order) implements Root {
  /** If the residue has this order, which is a smooth number. */
  public static Optional<FieldRoot> of(Residue residue, long order) {
    boolean exact =
        residue.power(order).isOne()
            && Factors.SMALL_PRIMES.stream()
                .noneMatch(prime -> order % prime == 0 && residue.power(order / prime).isOne());
    return exact ? Optional.of(new FieldRoot(residue, order)) : Optional.empty();
  }

  @Override
  public FiniteField ring() {
    return residue.ring();
  }

  @Override
  public FieldRoot ofOrder(long divisor) {
    return new FieldRoot(residue.power(order / divisor), divisor);
  }

  @Override
  public FieldRoot inverse() {
    return new FieldRoot(residue.reciprocal(), order);
  }

  @Override
  public Values powers(long[] exponents) {
    return residue.powers(
        Arrays.stream(exponents).map(exponent -> Math.floorMod(exponent, order)).toArray());
  }

  /** The smallest root of this order, which is even and smooth. Every one of them must be seen. */
  public FieldRoot smallestOfItsOrder() {
    long[] step = residue.power(2).weight();
    long[] candidate = residue.words();
    long[] smallest = candidate.clone();
    long best = 1;
    for (long exponent = 3; exponent < order; exponent += 2) {
      ring().weigh(candidate, 0, candidate, 0, step, 0);
      if (isBelow(candidate, smallest) && isCoprimeToOrder(exponent)) {
        smallest = candidate.clone();
        best = exponent;
      }
    }
    return new FieldRoot(residue.power(best), order);
  }

  private boolean isCoprimeToOrder(long exponent) {
    return Factors.SMALL_PRIMES.stream()
        .noneMatch(prime -> order % prime == 0 && exponent % prime == 0);
  }

  private static boolean isBelow(long[] a, long[] b) {
    int top = a.length - 1;
    while (top > 0 && a[top] == b[top]) {
      top--;
    }
    return Long.compareUnsigned(a[top], b[top]) < 0;
  }
}
