package dev.twiddle.testing;

import dev.twiddle.internal.ring.PrimeField;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** Fields of every width, each with its smallest primitive root. */
public enum Field {
  BABYBEAR(PrimeField.BABYBEAR, 31),
  KOALABEAR(PrimeField.KOALABEAR, 3),
  GOLDILOCKS(PrimeField.GOLDILOCKS, 7),
  /** Just below 2^31, and p - 1 has every radix. */
  NARROW(PrimeField.of(2_110_268_161L), 31),
  /** Just below 2^63, and p - 1 has every radix. */
  WIDE(PrimeField.of(9_223_310_616_507_187_201L), 17);

  private final long modulus;
  private final int generator;

  Field(PrimeField field, int generator) {
    this.modulus = field.modulus();
    this.generator = generator;
  }

  public PrimeField ring() {
    return this == GOLDILOCKS ? PrimeField.GOLDILOCKS : PrimeField.of(modulus);
  }

  public int generator() {
    return generator;
  }

  /** The reference transform. Only goldilocks reads its input as unsigned. */
  public long[] transform(long[] x, boolean inverse) {
    BigInteger p = new BigInteger(Long.toUnsignedString(modulus));
    List<BigInteger> integers =
        Arrays.stream(x)
            .mapToObj(
                v ->
                    this == GOLDILOCKS
                        ? new BigInteger(Long.toUnsignedString(v))
                        : BigInteger.valueOf(v))
            .toList();
    return Reference.ntt(integers, p, generator, inverse);
  }
}
