package dev.twiddle;

import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.WideField;
import dev.twiddle.internal.ring.Word;

/**
 * The modulus of an NTT, which must be an odd prime, or of a polynomial product.
 *
 * @param <A> the array that holds its residues
 */
public final class Modulus<A> extends Facade<Modulo> {
  private static final long serialVersionUID = 1;

  /** 2^31 - 2^27 + 1. */
  public static final Modulus<int[]> BABYBEAR =
      new Modulus<>(Modulo.of(PrimeField.BABYBEAR), ArrayForm.Primitive.INTS);

  /** 2^31 - 2^24 + 1. */
  public static final Modulus<int[]> KOALABEAR =
      new Modulus<>(Modulo.of(PrimeField.KOALABEAR), ArrayForm.Primitive.INTS);

  /** 2^64 - 2^32 + 1. Its longs are unsigned, in and out. */
  public static final Modulus<long[]> GOLDILOCKS =
      new Modulus<>(Modulo.of(PrimeField.GOLDILOCKS), ArrayForm.Primitive.LONGS);

  /** The scalar field of BN254, for {@link Operation#onCurveScalars}. */
  public static final Modulus<byte[]> BN254 =
      new Modulus<>(Modulo.of(WideField.BN254), new ArrayForm.Bytes(Word.WIDE));

  /** The scalar field of BLS12-381, for {@link Operation#onCurveScalars}. */
  public static final Modulus<byte[]> BLS12_381 =
      new Modulus<>(Modulo.of(WideField.BLS12_381), new ArrayForm.Bytes(Word.WIDE));

  final ArrayForm<A> residues;

  private Modulus(Modulo modulo, ArrayForm<A> residues) {
    super(modulo);
    this.residues = residues;
  }

  /** A modulus of at least 2, whose residues come back as ints. */
  public static Modulus<int[]> of(int modulus) {
    return new Modulus<>(Modulo.of(modulus), ArrayForm.Primitive.INTS);
  }

  /** A modulus of at least 2, whose residues come back as longs. */
  public static Modulus<long[]> of(long modulus) {
    return new Modulus<>(Modulo.of(modulus), ArrayForm.Primitive.LONGS);
  }

  @Override
  public String toString() {
    return insideOf(this).value().toString();
  }
}
