package dev.twiddle.internal.ring;

import java.math.BigInteger;
import java.util.Arrays;

/** One element of a finite field, for constants. Rows of them are {@link Values}. */
public record Residue(FiniteField ring, BigInteger value) implements Base {
  public Residue {
    value = value.mod(ring.prime());
  }

  public Residue(FiniteField ring, long value) {
    this(ring, BigInteger.valueOf(value));
  }

  public boolean isOne() {
    return value.equals(BigInteger.ONE);
  }

  public Residue times(Residue other) {
    return new Residue(ring, value.multiply(other.value));
  }

  public Residue power(long exponent) {
    return new Residue(ring, value.modPow(BigInteger.valueOf(exponent), ring.prime()));
  }

  public Residue reciprocal() {
    return power(-1);
  }

  /** As an array of one element. */
  public long[] words() {
    long[] words = new long[ring.words()];
    Arrays.setAll(words, i -> value.shiftRight(Long.SIZE * i).longValue());
    return words;
  }

  /** The same in the form that {@link FiniteField#weigh} takes. */
  public long[] weight() {
    return new Residue(ring, value.shiftLeft(Long.SIZE * ring.words())).words();
  }

  /** The exponents are not negative. */
  @Override
  public Values powers(long[] exponents) {
    Values powers = Values.zeros(ring, exponents.length);
    Values one = Values.of(ring, new Residue(ring, 1).words());
    long allBits = 0;
    for (int i = 0; i < exponents.length; i++) {
      powers.set(i, one, 0);
      allBits |= exponents[i];
    }
    long[] square = weight();
    for (int bit = 0; allBits >>> bit != 0; bit++) {
      for (int i = 0; i < exponents.length; i++) {
        if ((exponents[i] >>> bit & 1) != 0) {
          ring.weigh(powers.words(), i, powers.words(), i, square, 0);
        }
      }
      ring.weigh(square, 0, square, 0, square, 0);
    }
    return powers;
  }

  @Override
  public String toString() {
    return value.toString();
  }
}
