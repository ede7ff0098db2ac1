package dev.twiddle;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.internal.array.ArrayChain;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.library.audio.Delta;

/**
 * An operation whose result so far is a real matrix, with an array for each frame.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
public final class MatrixOperation<I, A> extends Operation<I, A[]> {
  private static final long serialVersionUID = 1;

  MatrixOperation(ArrayChain<I, A[]> chain) {
    super(chain);
  }

  @Override
  public <J> MatrixOperation<J, A> from(Getter<J, I> getter) {
    checkNotNull(getter, "getter");
    return new MatrixOperation<>(insideOf(this).from(getter));
  }

  /** Powers in decibels. */
  public MatrixOperation<I, A> powerToDb(DecibelOptions options) {
    checkNotNull(options, "options");
    return then(options.function);
  }

  /** A derivative along time, from the polynomial of its order that fits {@code width} frames. */
  public MatrixOperation<I, A> delta(int width, int order) {
    return then(new Delta(width, order));
  }

  private MatrixOperation<I, A> then(RowFunction function) {
    ArrayChain<I, A[]> chain = insideOf(this);
    return new MatrixOperation<>(chain.then(function, RowOptions.NONE, chain.output()));
  }
}
