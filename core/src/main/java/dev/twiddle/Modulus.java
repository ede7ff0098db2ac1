package dev.twiddle;

import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.ring.PrimeField;
import java.io.Serializable;

/**
 * The prime of an NTT.
 *
 * @param <A> the array that holds its residues
 */
public final class Modulus<A> implements Serializable {
  private static final long serialVersionUID = 1;

  /** 2^31 - 2^27 + 1. */
  public static final Modulus<int[]> BABYBEAR =
      new Modulus<>(PrimeField.BABYBEAR, ArrayForm.Primitive.INTS);

  /** 2^31 - 2^24 + 1. */
  public static final Modulus<int[]> KOALABEAR =
      new Modulus<>(PrimeField.KOALABEAR, ArrayForm.Primitive.INTS);

  /** 2^64 - 2^32 + 1. Its longs are unsigned, in and out. */
  public static final Modulus<long[]> GOLDILOCKS =
      new Modulus<>(PrimeField.GOLDILOCKS, ArrayForm.Primitive.LONGS);

  final PrimeField field;
  final ArrayForm<A> residues;

  private Modulus(PrimeField field, ArrayForm<A> residues) {
    this.field = field;
    this.residues = residues;
  }

  /**
   * A modulus whose residues come back as ints.
   *
   * @throws IllegalArgumentException unless it is an odd prime
   */
  public static Modulus<int[]> of(int prime) {
    return new Modulus<>(PrimeField.of(prime), ArrayForm.Primitive.INTS);
  }

  /**
   * A modulus whose residues come back as longs.
   *
   * @throws IllegalArgumentException unless it is an odd prime
   */
  public static Modulus<long[]> of(long prime) {
    return new Modulus<>(PrimeField.of(prime), ArrayForm.Primitive.LONGS);
  }

  @Override
  public String toString() {
    return field.toString();
  }
}
