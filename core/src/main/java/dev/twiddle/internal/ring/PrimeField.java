package dev.twiddle.internal.ring;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ring of the NTT: residues modulo an odd prime below 2^64, held as unsigned longs in [0, p).
 *
 * <p>Products are Montgomery's with R = 2^64. Only a constant factor is ever in Montgomery form, so
 * data needs no conversion on the way in or out.
 */
public final class PrimeField implements Ring {
  private static final long serialVersionUID = 1;

  public static final PrimeField BABYBEAR = new PrimeField(0x7800_0001L);
  public static final PrimeField KOALABEAR = new PrimeField(0x7f00_0001L);
  public static final PrimeField GOLDILOCKS = new PrimeField(0xffff_ffff_0000_0001L);

  private final long modulus;
  private final long modulusInverse;
  private final long radixSquared;
  private final long generator;

  private PrimeField(long modulus) {
    BigInteger prime = unsigned(modulus);
    this.modulus = modulus;
    this.modulusInverse = prime.modInverse(BigInteger.ONE.shiftLeft(64)).longValue();
    this.radixSquared = BigInteger.ONE.shiftLeft(128).mod(prime).longValue();
    this.generator = smallestPrimitiveRoot(prime);
  }

  public static PrimeField of(long prime) {
    if (prime < 3 || !Factors.isPrime(BigInteger.valueOf(prime))) {
      throw new IllegalArgumentException(
          "modulus must be an odd prime below 2^63, but is " + prime);
    }
    return new PrimeField(prime);
  }

  /** The field with this name, or with the prime that this text spells. */
  public static PrimeField parse(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "babybear" -> BABYBEAR;
      case "koalabear" -> KOALABEAR;
      case "goldilocks" -> GOLDILOCKS;
      default -> {
        try {
          yield of(Long.parseLong(text));
        } catch (NumberFormatException e) {
          throw new IllegalArgumentException(
              "modulus must be an odd prime below 2^63, 'babybear', 'koalabear' or 'goldilocks',"
                  + " but is '"
                  + text
                  + "'",
              e);
        }
      }
    };
  }

  /** The prime, to be read as unsigned. */
  public long modulus() {
    return modulus;
  }

  /** The prime's inverse modulo 2^64, whose low half is its inverse modulo 2^32. */
  public long modulusInverse() {
    return modulusInverse;
  }

  /** Whether residues need all 64 bits, so that a negative long stands for a large number. */
  public boolean isUnsigned() {
    return modulus < 0;
  }

  @Override
  public int scalarBytes() {
    return modulus >>> 31 == 0 ? Integer.BYTES : Long.BYTES;
  }

  @Override
  public FieldRoot root(long order) {
    if (!hasRootOfOrder(order)) {
      throw new IllegalArgumentException("no root of order " + order + " modulo " + this);
    }
    return new FieldRoot(this, order, power(generator, Long.divideUnsigned(modulus - 1, order)));
  }

  public boolean hasRootOfOrder(long order) {
    return Long.remainderUnsigned(modulus - 1, order) == 0;
  }

  /** The residue of any integer. */
  public long reduce(long integer) {
    if (below(integer, modulus)) {
      return integer;
    }
    return isUnsigned() ? integer - modulus : Math.floorMod(integer, modulus);
  }

  public long add(long a, long b) {
    return subtract(a, modulus - b);
  }

  public long subtract(long a, long b) {
    // The borrow as a mask: a branch on random residues is mispredicted half the time.
    long difference = a - b;
    long borrow = ((~a & b) | (~(a ^ b) & difference)) >> 63;
    return difference + (modulus & borrow);
  }

  public long multiply(long a, long b) {
    return weigh(a, toMontgomery(b));
  }

  /** The product of a residue and a factor in Montgomery form. */
  public long weigh(long residue, long factor) {
    long quotient = residue * factor * modulusInverse;
    return subtract(highWord(residue, factor), highWord(quotient, modulus));
  }

  public long toMontgomery(long residue) {
    return weigh(residue, radixSquared);
  }

  /** Raises a residue to an unsigned exponent. */
  public long power(long base, long exponent) {
    long result = 1;
    long square = toMontgomery(base);
    for (long bits = exponent; bits != 0; bits >>>= 1) {
      if ((bits & 1) != 0) {
        result = weigh(result, square);
      }
      square = weigh(square, square);
    }
    return result;
  }

  public long reciprocal(long residue) {
    return power(residue, modulus - 2);
  }

  private static long smallestPrimitiveRoot(BigInteger prime) {
    BigInteger groupOrder = prime.subtract(BigInteger.ONE);
    List<BigInteger> cofactors =
        Factors.distinctPrimes(groupOrder).stream().map(groupOrder::divide).toList();
    return Stream.iterate(BigInteger.TWO, BigInteger.ONE::add)
        .filter(g -> cofactors.stream().noneMatch(e -> g.modPow(e, prime).equals(BigInteger.ONE)))
        .findFirst()
        .orElseThrow()
        .longValue();
  }

  private static long highWord(long a, long b) {
    return Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
  }

  private static boolean below(long a, long b) {
    return Long.compareUnsigned(a, b) < 0;
  }

  private static BigInteger unsigned(long value) {
    return new BigInteger(Long.toUnsignedString(value));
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
    return Long.toUnsignedString(modulus);
  }
}
