package dev.twiddle.internal.ring;

import dev.twiddle.internal.memory.BoundedCache;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field whose prime is below 2^64. */
public final class PrimeField implements FiniteField {
  private static final long serialVersionUID = 1;

  public static final PrimeField BABYBEAR = new PrimeField(0x7800_0001L);
  public static final PrimeField KOALABEAR = new PrimeField(0x7f00_0001L);
  public static final PrimeField GOLDILOCKS = new PrimeField(0xffff_ffff_0000_0001L);

  /** Finding one takes the factors of p - 1, so it is left until a root is needed. */
  private static final BoundedCache<PrimeField, Residue> GENERATORS =
      new BoundedCache<>(256, PrimeField::smallestPrimitiveRoot);

  /** Starting a loop over a shorter run of butterflies costs more than they do. */
  private static final int SHORTEST_RUN_IN_A_LOOP = 8;

  private final BigInteger prime;
  private final long modulus;
  private final long modulusInverse;

  /** The weight of one, 2^64 mod p. */
  private final long one;

  private PrimeField(long modulus) {
    this.prime = new BigInteger(Long.toUnsignedString(modulus));
    this.modulus = modulus;
    this.modulusInverse = prime.modInverse(BigInteger.ONE.shiftLeft(Long.SIZE)).longValue();
    this.one = BigInteger.ONE.shiftLeft(Long.SIZE).mod(prime).longValue();
  }

  /** Of an odd prime. */
  public static PrimeField of(long prime) {
    return (PrimeField) Modulo.of(prime).field();
  }

  static Optional<FiniteField> ifPrime(long modulus) {
    return modulus > 2 && Factors.isPrime(BigInteger.valueOf(modulus))
        ? Optional.of(new PrimeField(modulus))
        : Optional.empty();
  }

  @Override
  public BigInteger prime() {
    return prime;
  }

  /** The prime, to be read as unsigned. */
  public long modulus() {
    return modulus;
  }

  @Override
  public Residue generator() {
    return GENERATORS.get(this);
  }

  @Override
  public int scalarBytes() {
    return modulus >>> 31 == 0 ? Integer.BYTES : Long.BYTES;
  }

  @Override
  public void add(long[] sums, int at, long[] a, int i, long[] b, int j) {
    sums[at] = subtract(a[i], modulus - b[j]);
  }

  @Override
  public void subtract(long[] differences, int at, long[] a, int i, long[] b, int j) {
    differences[at] = subtract(a[i], b[j]);
  }

  /** The borrow is a mask, since a branch on random residues is mispredicted half the time. */
  private long subtract(long a, long b) {
    long difference = a - b;
    long borrow = isUnsigned() ? (~a & b) | (~(a ^ b) & difference) : difference;
    return difference + (modulus & (borrow >> 63));
  }

  @Override
  public void weigh(long[] products, int at, long[] a, int i, long[] weights, int j) {
    products[at] = weigh(a[i], weights[j], weights[j] * modulusInverse);
  }

  /** Below 2^63 the high words may be signed: they lie within p/2 of zero for any signed a. */
  private long weigh(long a, long weight, long weightOverModulus) {
    long quotient = a * weightOverModulus;
    return isUnsigned()
        ? subtract(Word.highOfProduct(a, weight), Word.highOfProduct(quotient, modulus))
        : subtract(Math.multiplyHigh(a, weight), Math.multiplyHigh(quotient, modulus));
  }

  @Override
  public void butterflies(long[] to, long[] from, int run, long[] weights, int step) {
    int half = from.length / 2;
    if (run < SHORTEST_RUN_IN_A_LOOP) {
      butterfliesOfShortRuns(to, from, run, weights, step);
      return;
    }
    // The first weight is one.
    for (int i = 0; i < run; i++) {
      long a = from[i];
      long b = from[run + i];
      to[i] = subtract(a, modulus - b);
      to[half + i] = subtract(a, b);
    }
    for (int k = 1; k < half / run; k++) {
      butterfliesOfRun(to, from, k * run, run, weights[k * step]);
    }
  }

  private void butterfliesOfRun(long[] to, long[] from, int first, int run, long weight) {
    int half = from.length / 2;
    long weightOverModulus = weight * modulusInverse;
    for (int i = first; i < first + run; i++) {
      long a = from[first + i];
      long b = weigh(from[first + run + i], weight, weightOverModulus);
      to[i] = subtract(a, modulus - b);
      to[half + i] = subtract(a, b);
    }
  }

  private void butterfliesOfShortRuns(long[] to, long[] from, int run, long[] weights, int step) {
    int half = from.length / 2;
    for (int i = 0; i < run; i++) {
      for (int sum = i, w = 0; sum < half; sum += run, w += step) {
        long weight = weights[w];
        long a = from[2 * sum - i];
        long b = weigh(from[2 * sum - i + run], weight, weight * modulusInverse);
        to[sum] = subtract(a, modulus - b);
        to[half + sum] = subtract(a, b);
      }
    }
  }

  @Override
  public void reduce(long[] integers, int count) {
    for (int i = 0; i < count; i++) {
      if (Long.compareUnsigned(integers[i], modulus) >= 0) {
        integers[i] =
            isUnsigned() ? integers[i] - modulus : weigh(integers[i], one, one * modulusInverse);
      }
    }
  }

  /** Whether residues need all 64 bits, so that a negative long stands for a large number. */
  private boolean isUnsigned() {
    return modulus < 0;
  }

  private Residue smallestPrimitiveRoot() {
    BigInteger groupOrder = prime.subtract(BigInteger.ONE);
    List<BigInteger> cofactors =
        Factors.distinctPrimes(groupOrder).stream().map(groupOrder::divide).toList();
    return new Residue(
        this,
        Stream.iterate(BigInteger.TWO, BigInteger.ONE::add)
            .filter(
                g -> cofactors.stream().noneMatch(e -> g.modPow(e, prime).equals(BigInteger.ONE)))
            .findFirst()
            .orElseThrow());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PrimeField field && field.modulus == modulus;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(modulus);
  }

  @Override
  public String toString() {
    return prime.toString();
  }
}
