package dev.twiddle.internal.batch;

import dev.twiddle.BadRowException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/**
 * One array of one row, still in its owner's form. Either method throws {@link
 * dev.twiddle.BadRowException} with the bare cause if the array is malformed.
 */
public interface Operand {
  int length();

  /** Fills a buffer with the row, as {@link dev.twiddle.internal.ring.Values} describes it. */
  void copyTo(ByteBuffer row);

  static Operand of(IntSupplier length, Consumer<ByteBuffer> copier) {
    return new Operand() {
      @Override
      public int length() {
        return length.getAsInt();
      }

      @Override
      public void copyTo(ByteBuffer row) {
        copier.accept(row);
      }
    };
  }

  /** The length of a complex operand whose parts have these lengths. */
  static int complexLength(int re, int im) {
    if (re != im) {
      throw new BadRowException("re has length " + re + ", but im has length " + im);
    }
    return re;
  }
}
