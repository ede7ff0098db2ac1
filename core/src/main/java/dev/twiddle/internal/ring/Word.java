package dev.twiddle.internal.ring;

/** Integers that belong to no field. */
public enum Word implements ElementType {
  /** Raw, for images. */
  BYTE(1),
  /** An int that is 0 or 1. Only values have this type: in a graph it is {@link #INT}. */
  BOOLEAN(4),
  INT(4),
  LONG(8),
  /** Unsigned, of 256 bits. */
  WIDE(32),
  /** Unsigned bits of a big integer in two's complement, whose row has the lowest first. */
  LIMB(8);

  /** Whole bytes, and few enough that two NTT primes hold a sum of 2^28 products of two limbs. */
  public static final int LIMB_BITS = 48;

  public static final long LIMB_MASK = (1L << LIMB_BITS) - 1;

  private final int bytes;

  Word(int bytes) {
    this.bytes = bytes;
  }

  @Override
  public int scalarBytes() {
    return bytes;
  }

  /** The high word of an unsigned product. */
  public static long highOfProduct(long a, long b) {
    return Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
  }

  /** One if the unsigned sum of a and b has wrapped around, else zero. */
  public static long carryOf(long a, long b, long sum) {
    return ((a & b) | ((a | b) & ~sum)) >>> 63;
  }
}
