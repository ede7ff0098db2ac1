package dev.twiddle.internal.ring;

import java.math.BigInteger;

/**
 * The ring of the NTT: residues in [0, p) for an odd prime p.
 *
 * <p>Its arithmetic works on elements of arrays, each {@link #words} unsigned longs with the lowest
 * first. A result may take the place of an operand. Products are Montgomery's, and only a factor is
 * ever in that form, so data needs no conversion on the way in or out.
 */
public sealed interface FiniteField extends Ring permits PrimeField, WideField {
  BigInteger prime();

  /** The smallest primitive root. */
  Residue generator();

  void add(long[] sums, int at, long[] a, int i, long[] b, int j);

  void subtract(long[] differences, int at, long[] a, int i, long[] b, int j);

  /** Multiplies by a {@link Residue#weight}. The product of two weights is a weight. */
  void weigh(long[] products, int at, long[] a, int i, long[] weights, int j);

  /** Turns the first integers of this field's {@link #operandType} into their residues. */
  void reduce(long[] integers, int count);

  /**
   * A Stockham stage of radix 2, into another array. For each k, it takes the 2k-th {@code run} of
   * elements a and the next run b, and writes a + w · b to the k-th run of the first half and a - w
   * · b to that of the second, where w is weight k · {@code step}.
   */
  default void butterflies(long[] to, long[] from, int run, long[] weights, int step) {
    int half = from.length / words() / 2;
    for (int k = 0; k < half / run; k++) {
      for (int sum = k * run; sum < (k + 1) * run; sum++) {
        int a = sum + k * run;
        if (k == 0) {
          // The first weight is one.
          add(to, sum, from, a, from, a + run);
          subtract(to, half + sum, from, a, from, a + run);
        } else {
          weigh(to, half + sum, from, a + run, weights, k * step);
          add(to, sum, from, a, to, half + sum);
          subtract(to, half + sum, from, a, to, half + sum);
        }
      }
    }
  }

  /** The integers that are as wide as its residues. */
  default Word operandType() {
    return words() > 1 ? Word.WIDE : scalarBytes() == Long.BYTES ? Word.LONG : Word.INT;
  }

  default boolean hasRootOfOrder(long order) {
    return prime().mod(BigInteger.valueOf(order)).longValue() == 1 % order;
  }

  @Override
  default FieldRoot root(long order) {
    if (!hasRootOfOrder(order)) {
      throw new IllegalArgumentException("no root of order " + order + " modulo " + this);
    }
    BigInteger cofactor = prime().subtract(BigInteger.ONE).divide(BigInteger.valueOf(order));
    return new FieldRoot(new Residue(this, generator().value().modPow(cofactor, prime())), order);
  }

  /** The largest smooth divisor of p - 1, which every length must divide. */
  default long longestOrder() {
    BigInteger allSmooth =
        Factors.SMALL_PRIMES.stream()
            .map(BigInteger::valueOf)
            .reduce(BigInteger.ONE, BigInteger::multiply)
            .pow(Long.SIZE);
    return prime().subtract(BigInteger.ONE).gcd(allSmooth).longValueExact();
  }
}
