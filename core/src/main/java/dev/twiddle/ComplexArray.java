package dev.twiddle;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Complex numbers as an array of real parts and one of imaginary parts. The arrays are not copied.
 *
 * @param <A> {@code float[]} or {@code double[]}, or an array of those in the result of {@code
 *     stft}
 */
public final class ComplexArray<A> implements Serializable {
  private static final long serialVersionUID = 1;

  private final A re;
  private final A im;

  private ComplexArray(A re, A im) {
    this.re = re;
    this.im = im;
  }

  public static <A> ComplexArray<A> of(A re, A im) {
    checkNotNull(re, "re");
    checkNotNull(im, "im");
    return new ComplexArray<>(re, im);
  }

  public A re() {
    return re;
  }

  public A im() {
    return im;
  }

  /** Compares the arrays' contents. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ComplexArray<?> that && Arrays.deepEquals(parts(), that.parts());
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(parts());
  }

  @Override
  public String toString() {
    return Arrays.deepToString(parts());
  }

  private Object[] parts() {
    return new Object[] {re, im};
  }
}
