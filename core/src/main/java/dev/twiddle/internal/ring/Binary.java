package dev.twiddle.internal.ring;

import dev.twiddle.BadRowException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Between users' big-endian bytes and rows of {@link Word#BYTE}, {@link Word#WIDE} or {@link
 * Word#LIMB}.
 */
public final class Binary {
  private static final int LIMB_BYTES = Word.LIMB_BITS / Byte.SIZE;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** A count of limbs is rounded up to this many leading bits, so that rows share their plans. */
  private static final int LENGTH_BITS = 5;

  /** Limbs for one call. The JIT compiler makes a slower loop of one that it enters midway. */
  private static final int RUN = 2048;

  private Binary() {}

  public static boolean holds(ElementType type) {
    return type == Word.BYTE || type == Word.LIMB || type.words() > 1;
  }

  /** The elements of the row that {@link #decode} fills. */
  public static int length(Word type, byte[] bytes) {
    if (type == Word.LIMB) {
      int limbs = Factors.ceilDiv(bytes.length, LIMB_BYTES);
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
    if (type == Word.BYTE) {
      row.put(0, bytes);
      return;
    }
    if (type != Word.LIMB) {
      for (int at = 0; at < bytes.length; at += Long.BYTES) {
        row.putLong(mirrored(at), (long) LONGS.get(bytes, at));
      }
      return;
    }
    int inner = innerLimbs(bytes);
    for (int from = 0; from < inner; from += RUN) {
      readLimbs(bytes, row, from, Math.min(from + RUN, inner));
    }
    for (int limb = inner; limb < row.capacity() / Long.BYTES; limb++) {
      row.putLong(limb * Long.BYTES, firstBytes(bytes, end(bytes, limb)) & Word.LIMB_MASK);
    }
  }

  private static void readLimbs(byte[] bytes, ByteBuffer row, int from, int to) {
    for (int limb = from; limb < to; limb++) {
      long word = (long) LONGS.get(bytes, end(bytes, limb) - Long.BYTES);
      row.putLong(limb * Long.BYTES, word & Word.LIMB_MASK);
    }
  }

  /** A few bytes, or none, with the sign above them. */
  private static long firstBytes(byte[] bytes, int end) {
    long bits = bytes[0] >> 7;
    for (int i = 0; i < end; i++) {
      bits = (bits << Byte.SIZE) | (bytes[i] & 0xff);
    }
    return bits;
  }

  /** An integer gets its fewest bytes, as from {@link BigInteger#toByteArray}. */
  public static byte[] encode(ElementType type, ByteBuffer row) {
    if (type == Word.BYTE) {
      byte[] bytes = new byte[row.capacity()];
      row.get(0, bytes);
      return bytes;
    }
    if (type != Word.LIMB) {
      byte[] bytes = new byte[row.capacity()];
      for (int at = 0; at < bytes.length; at += Long.BYTES) {
        LONGS.set(bytes, at, row.getLong(mirrored(at)));
      }
      return bytes;
    }
    int last = row.capacity() - Long.BYTES;
    while (last > 0 && signed(row.getLong(last)) == signed(row.getLong(last - Long.BYTES)) >> 63) {
      last -= Long.BYTES;
    }
    byte[] top = BigInteger.valueOf(signed(row.getLong(last))).toByteArray();
    byte[] bytes = new byte[top.length + last / Long.BYTES * LIMB_BYTES];
    int inner = innerLimbs(bytes);
    for (int from = 0; from < inner; from += RUN) {
      writeLimbs(bytes, row, from, Math.min(from + RUN, inner));
    }
    if (inner < last / Long.BYTES) {
      for (int i = 0; i < LIMB_BYTES; i++) {
        bytes[end(bytes, inner) - 1 - i] =
            (byte) (row.getLong(inner * Long.BYTES) >> (Byte.SIZE * i));
      }
    }
    System.arraycopy(top, 0, bytes, 0, top.length);
    return bytes;
  }

  /** Each word spills into the bytes before its limb's, which are written later. */
  private static void writeLimbs(byte[] bytes, ByteBuffer row, int from, int to) {
    for (int limb = from; limb < to; limb++) {
      LONGS.set(bytes, end(bytes, limb) - Long.BYTES, row.getLong(limb * Long.BYTES));
    }
  }

  /** The limbs that end far enough into the bytes to be moved as whole words. */
  private static int innerLimbs(byte[] bytes) {
    return (bytes.length - (Long.BYTES - LIMB_BYTES)) / LIMB_BYTES;
  }

  private static int end(byte[] bytes, int limb) {
    return bytes.length - limb * LIMB_BYTES;
  }

  private static long signed(long limb) {
    return (limb << (Long.SIZE - Word.LIMB_BITS)) >> (Long.SIZE - Word.LIMB_BITS);
  }

  /** Where a word lies once those of its element are in the opposite order. */
  private static int mirrored(int at) {
    return at ^ (Word.WIDE.bytes() - Long.BYTES);
  }
}
