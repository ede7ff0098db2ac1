package dev.twiddle.internal.ring;

import dev.twiddle.BadRowException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Between users' big-endian bytes and rows of {@link Word#WIDE} or {@link Word#LIMB}. */
public final class Binary {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** A count of limbs is rounded up to this many leading bits, so that rows share their plans. */
  private static final int LENGTH_BITS = 5;

  private Binary() {}

  public static boolean holds(ElementType type) {
    return type == Word.LIMB || type.words() > 1;
  }

  /** The elements of the row that {@link #decode} fills. */
  public static int length(Word type, byte[] bytes) {
    if (type == Word.LIMB) {
      int limbs = Factors.ceilDiv(bytes.length, Integer.BYTES);
      int unit = Math.max(1, Integer.highestOneBit(limbs) >> (LENGTH_BITS - 1));
      return Factors.ceilDiv(limbs, unit) * unit;
    }
    if (bytes.length % type.bytes() != 0) {
      throw new BadRowException(
          "the binary has "
              + bytes.length
              + " bytes, which is no whole number of elements of "
              + type.bytes());
    }
    return bytes.length / type.bytes();
  }

  public static void decode(Word type, byte[] bytes, ByteBuffer row) {
    if (type != Word.LIMB) {
      for (int at = 0; at < bytes.length; at += Long.BYTES) {
        row.putLong(mirrored(at), (long) LONGS.get(bytes, at));
      }
      return;
    }
    int whole = bytes.length / Integer.BYTES * Integer.BYTES;
    for (int at = 0; at < whole; at += Integer.BYTES) {
      row.putInt(at, (int) INTS.get(bytes, bytes.length - Integer.BYTES - at));
    }
    int sign = bytes[0] >> 7;
    int top = sign;
    for (int i = 0; i < bytes.length - whole; i++) {
      top = (top << Byte.SIZE) | (bytes[i] & 0xff);
    }
    for (int at = whole; at < row.capacity(); at += Integer.BYTES) {
      row.putInt(at, at == whole ? top : sign);
    }
  }

  /** An integer gets its fewest bytes, as from {@link BigInteger#toByteArray}. */
  public static byte[] encode(ElementType type, ByteBuffer row) {
    if (type != Word.LIMB) {
      byte[] bytes = new byte[row.capacity()];
      for (int at = 0; at < bytes.length; at += Long.BYTES) {
        LONGS.set(bytes, at, row.getLong(mirrored(at)));
      }
      return bytes;
    }
    int last = row.capacity() - Integer.BYTES;
    while (last > 0 && row.getInt(last) == row.getInt(last - Integer.BYTES) >> 31) {
      last -= Integer.BYTES;
    }
    byte[] top = BigInteger.valueOf(row.getInt(last)).toByteArray();
    byte[] bytes = new byte[top.length + last];
    System.arraycopy(top, 0, bytes, 0, top.length);
    for (int at = 0; at < last; at += Integer.BYTES) {
      INTS.set(bytes, bytes.length - Integer.BYTES - at, row.getInt(at));
    }
    return bytes;
  }

  /** Where a word lies once those of its element are in the opposite order. */
  private static int mirrored(int at) {
    return at ^ (Word.WIDE.bytes() - Long.BYTES);
  }
}
