package dev.twiddle;

import dev.twiddle.internal.array.ArrayChain;
import dev.twiddle.internal.function.Ntt;
import dev.twiddle.internal.function.RowOptions;

/**
 * An operation whose result so far is integers.
 *
 * @param <A> {@code int[]} or {@code long[]}
 */
public final class IntegerOperation<I, A> extends Operation<I, A> {
  private static final long serialVersionUID = 1;

  IntegerOperation(ArrayChain<I, A> chain) {
    super(chain);
  }

  @Override
  public <J> IntegerOperation<J, A> from(Getter<J, I> getter) {
    return new IntegerOperation<>(insideOf(this).from(getter));
  }

  /** The cyclic NTT in natural order. The input is reduced into [0, p) first. */
  public <R> IntegerOperation<I, R> ntt(Modulus<R> modulus) {
    return then(modulus, /* inverse= */ false);
  }

  /** The exact inverse of {@link #ntt}. */
  public <R> IntegerOperation<I, R> intt(Modulus<R> modulus) {
    return then(modulus, /* inverse= */ true);
  }

  private <R> IntegerOperation<I, R> then(Modulus<R> modulus, boolean inverse) {
    return new IntegerOperation<>(
        insideOf(this).then(new Ntt(modulus.field, inverse), RowOptions.NONE, modulus.residues));
  }
}
