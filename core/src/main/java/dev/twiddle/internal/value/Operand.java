package dev.twiddle.internal.value;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Word;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One array of one row, still in its owner's form. Any method throws {@link
 * dev.twiddle.BadRowException} with the bare cause if the array is malformed.
 */
public interface Operand {
  /** The count of its elements, in all its lines. */
  int length();

  /** The count of a matrix's lines. */
  default int lines() {
    return 1;
  }

  /** Fills a buffer with the row, as {@link dev.twiddle.internal.ring.Values} describes it. */
  void copyTo(ByteBuffer row);

  /**
   * What {@link #copyTo} would write, if the owner already has that. It must not be changed, and is
   * valid until the owner's next row is read.
   */
  default @Nullable ByteBuffer view() {
    return null;
  }

  /** A copy of a stored spectrum's frequencies. Its elements are its power. */
  default @Nullable Frequencies frequencies() {
    return null;
  }

  static Operand of(IntSupplier length, Consumer<ByteBuffer> copier) {
    return of(() -> 1, length, copier);
  }

  static Operand of(IntSupplier lines, IntSupplier length, Consumer<ByteBuffer> copier) {
    return new Operand() {
      @Override
      public int length() {
        return length.getAsInt();
      }

      @Override
      public int lines() {
        return lines.getAsInt();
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
        () -> same("inner arrays", re.lines(), im.lines()),
        () -> {
          if (re.length() != im.length()) {
            throw new BadRowException(
                "re has length " + re.length() + ", but im has length " + im.length());
          }
          return re.length();
        },
        row -> {
          re.copyTo(ArrayValue.plane(row, type, 0));
          im.copyTo(ArrayValue.plane(row, type, 1));
        });
  }

  private static int same(String what, int inRe, int inIm) {
    if (inRe != inIm) {
      throw new BadRowException("re has " + inRe + " " + what + ", but im has " + inIm);
    }
    return inRe;
  }

  /** A copy on the heap. */
  default ArrayValue toValue(ElementType type) {
    ArrayValue copy = ArrayValue.onHeap(type, length());
    copyTo(copy.row());
    return copy;
  }
}
