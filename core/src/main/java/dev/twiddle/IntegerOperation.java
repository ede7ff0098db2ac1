package dev.twiddle;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.internal.array.ArrayChain;
import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.library.exact.Ntt;
import dev.twiddle.internal.library.exact.PolyMul;

/**
 * An operation whose result so far is integers. A step with a modulus reduces them into [0, m)
 * first.
 *
 * @param <A> {@code int[]} or {@code long[]}, or {@code byte[]} for the scalars of a curve
 */
public final class IntegerOperation<I, A> extends Operation<I, A> {
  private static final long serialVersionUID = 1;

  IntegerOperation(ArrayChain<I, A> chain) {
    super(chain);
  }

  @Override
  public <J> IntegerOperation<J, A> from(Getter<J, I> getter) {
    checkNotNull(getter, "getter");
    return new IntegerOperation<>(insideOf(this).from(getter));
  }

  /** The cyclic NTT in natural order. */
  public <R> IntegerOperation<I, R> ntt(Modulus<R> modulus) {
    return ntt(modulus, NttOptions.defaults());
  }

  public <R> IntegerOperation<I, R> ntt(Modulus<R> modulus, NttOptions options) {
    checkNotNull(modulus, "modulus");
    checkNotNull(options, "options");
    return transform(modulus, /* inverse= */ false, options);
  }

  /** The exact inverse of {@code ntt}. */
  public <R> IntegerOperation<I, R> intt(Modulus<R> modulus) {
    return intt(modulus, NttOptions.defaults());
  }

  public <R> IntegerOperation<I, R> intt(Modulus<R> modulus, NttOptions options) {
    checkNotNull(modulus, "modulus");
    checkNotNull(options, "options");
    return transform(modulus, /* inverse= */ true, options);
  }

  /** The product with one polynomial for all rows, lowest degree first. */
  public <R> IntegerOperation<I, R> polyMul(A factor, Modulus<R> modulus, Wrap wrap) {
    checkNotNull(factor, "factor");
    checkNotNull(modulus, "modulus");
    checkNotNull(wrap, "wrap");
    return polyMul(new IntegerOperation<>(insideOf(this).constant(factor)), modulus, wrap);
  }

  /** The product with what another operation gives for the same row. */
  public <R> IntegerOperation<I, R> polyMul(
      IntegerOperation<I, A> other, Modulus<R> modulus, Wrap wrap) {
    checkNotNull(other, "other");
    checkNotNull(modulus, "modulus");
    checkNotNull(wrap, "wrap");
    return new IntegerOperation<>(
        insideOf(this)
            .join(
                checked(new PolyMul(insideOf(modulus), wrap)), insideOf(other), modulus.residues));
  }

  /** The exact product with one polynomial for all rows. An overflow is a bad row. */
  public Operation<I, long[]> polyMul(A factor, Wrap wrap) {
    checkNotNull(factor, "factor");
    checkNotNull(wrap, "wrap");
    return polyMul(new IntegerOperation<>(insideOf(this).constant(factor)), wrap);
  }

  /** The exact product with what another operation gives for the same row. */
  public Operation<I, long[]> polyMul(IntegerOperation<I, A> other, Wrap wrap) {
    checkNotNull(other, "other");
    checkNotNull(wrap, "wrap");
    return new Finished<>(
        insideOf(this)
            .join(checked(new PolyMul(null, wrap)), insideOf(other), ArrayForm.Primitive.LONGS));
  }

  private <R> IntegerOperation<I, R> transform(
      Modulus<R> modulus, boolean inverse, NttOptions options) {
    Ntt ntt = Ntt.of(insideOf(modulus), inverse, insideOf(options));
    return new IntegerOperation<>(
        insideOf(this).then(checked(ntt), Ntt.rowOptions(insideOf(options)), modulus.residues));
  }

  private RowFunction checked(RowFunction function) {
    if (!function.domain().takes(insideOf(this).term().type())) {
      throw new IllegalArgumentException(
          function.sqlName()
              + ": BN254 and BLS12_381 go with onCurveScalars(), and no other modulus does");
    }
    return function;
  }
}
