package dev.twiddle.internal.ring;

import dev.twiddle.internal.memory.BoundedCache;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A modulus as a user gave it: a named field, or a number from 2 to 2^63 - 1, prime or not. */
public record Modulo(BigInteger value, @Nullable FiniteField fieldIfPrime) implements Serializable {
  private static final Map<String, FiniteField> NAMED =
      new TreeMap<>(
          Map.of(
              "babybear",
              PrimeField.BABYBEAR,
              "koalabear",
              PrimeField.KOALABEAR,
              "goldilocks",
              PrimeField.GOLDILOCKS,
              "bn254",
              WideField.BN254,
              "bls12_381",
              WideField.BLS12_381));

  private static final BoundedCache<BigInteger, BigInteger> TOTIENTS =
      new BoundedCache<>(256, Factors::totient);

  public static Modulo of(FiniteField field) {
    return new Modulo(field.prime(), field);
  }

  public static Modulo of(long modulus) {
    if (modulus < 2) {
      throw refusal(Long.toString(modulus));
    }
    return new Modulo(BigInteger.valueOf(modulus), PrimeField.ifPrime(modulus).orElse(null));
  }

  /** From a name or a decimal number. */
  public static Modulo parse(String text) {
    FiniteField named = NAMED.get(text.toLowerCase(Locale.ROOT));
    try {
      return named == null ? of(Long.parseLong(text)) : of(named);
    } catch (NumberFormatException neither) {
      throw refusal("'" + text + "'");
    }
  }

  private static IllegalArgumentException refusal(String given) {
    return new IllegalArgumentException(
        "modulus must be from 2 to below 2^63, and an odd prime for an NTT, or one of "
            + NAMED.keySet()
            + ", but is "
            + given);
  }

  /** For a transform, which needs an odd prime. */
  public FiniteField field() {
    if (fieldIfPrime != null) {
      return fieldIfPrime;
    }
    long nearest =
        LongStream.iterate(1, step -> step > 0 ? -step : 1 - step)
            .map(step -> value.longValue() + step)
            .filter(n -> PrimeField.ifPrime(n).isPresent())
            .findFirst()
            .orElseThrow();
    throw new IllegalArgumentException(
        "modulus must be an odd prime, but is "
            + value
            + "; the nearest is "
            + nearest
            + ", and poly_mul takes any modulus");
  }

  /** The integers that hold its residues. */
  public Word word() {
    return fieldIfPrime != null
        ? fieldIfPrime.operandType()
        : value.bitLength() < Integer.SIZE ? Word.INT : Word.LONG;
  }

  /**
   * For a modulus below 2^63 that is shifted to fill a word, as d: the low word of (2^128 - 1) / d.
   * With it, Möller and Granlund's division takes two products.
   */
  public long reciprocal() {
    BigInteger filled = value.shiftLeft(Long.SIZE - value.bitLength());
    return BigInteger.ONE
        .shiftLeft(2 * Long.SIZE)
        .subtract(BigInteger.ONE)
        .divide(filled)
        .longValue();
  }

  /** Euler's count of the residues that have an inverse. Their powers repeat after so many. */
  public BigInteger totient() {
    return fieldIfPrime != null ? value.subtract(BigInteger.ONE) : TOTIENTS.get(value);
  }

  /** The residue of an integer, as an array of one element. */
  public long[] words(BigInteger integer) {
    BigInteger residue = integer.mod(value);
    long[] words = new long[word().words()];
    Arrays.setAll(words, i -> residue.shiftRight(Long.SIZE * i).longValue());
    return words;
  }

  /** As SQL. */
  @Override
  public String toString() {
    return NAMED.entrySet().stream()
        .filter(name -> name.getValue().equals(fieldIfPrime))
        .map(name -> "'" + name.getKey() + "'")
        .findFirst()
        .orElse(value.toString());
  }
}
