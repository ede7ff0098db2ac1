package dev.twiddle.internal.batch;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.answer.Readout;
import dev.twiddle.internal.answer.Result;
import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Word;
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

  /** What the host keeps of this operand, for the function that takes it. */
  default Readout readout() {
    return Readout.PLAIN;
  }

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

  static Operand binary(Word type, byte[] bytes) {
    return of(() -> Binary.length(type, bytes), row -> Binary.decode(type, bytes, row));
  }

  static Operand complex(Complex type, Operand re, Operand im) {
    return of(
        () -> {
          if (re.length() != im.length()) {
            throw new BadRowException(
                "re has length " + re.length() + ", but im has length " + im.length());
          }
          return re.length();
        },
        row -> {
          re.copyTo(Result.plane(row, type, 0));
          im.copyTo(Result.plane(row, type, 1));
        });
  }
}
