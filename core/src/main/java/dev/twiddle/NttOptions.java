package dev.twiddle;

import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.library.exact.Ntt;
import java.math.BigInteger;

/** The conventions of an NTT. Each {@code with} method returns a changed copy. */
public final class NttOptions extends Facade<Constants> {
  private static final long serialVersionUID = 1;

  private NttOptions(Constants given) {
    super(given);
  }

  /** Cyclic, with no shift, in natural order, and with the root from the smallest generator. */
  public static NttOptions defaults() {
    return new NttOptions(Constants.NONE);
  }

  /** Sets the length of the transform. Rows are cut, or padded with zeros, to suit it. */
  public NttOptions withN(int n) {
    if (n < 1) {
      throw new IllegalArgumentException("n must be at least 1, but is " + n);
    }
    return new NttOptions(insideOf(this).with(Ntt.CONSTANT_N, n));
  }

  /** A root of order exactly n or, if negacyclic, 2n. It is reduced modulo the prime. */
  public NttOptions withRoot(BigInteger root) {
    return new NttOptions(insideOf(this).with(Ntt.ROOT, root));
  }

  /** Evaluates on the coset that this number shifts the roots to. */
  public NttOptions withShift(BigInteger shift) {
    return new NttOptions(insideOf(this).with(Ntt.SHIFT, shift));
  }

  /** Evaluates at the roots of x^n + 1. The default root is then the smallest of order 2n. */
  public NttOptions withNegacyclic(boolean negacyclic) {
    return new NttOptions(insideOf(this).with(Ntt.NEGACYCLIC, negacyclic));
  }

  /** Keeps the transform in bit-reversed order, for lengths that are powers of two. */
  public NttOptions withBitReversed(boolean bitReversed) {
    return new NttOptions(insideOf(this).with(Ntt.BIT_REVERSED, bitReversed));
  }
}
