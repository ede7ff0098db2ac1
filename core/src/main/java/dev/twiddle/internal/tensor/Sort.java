package dev.twiddle.internal.tensor;

import dev.twiddle.internal.graph.Routine;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Sorts each block of reals or integers, with NaN last.
 *
 * @param givesPositions whether it gives, as longs, the positions that would sort the block. Those
 *     of equal elements keep their order.
 */
record Sort(ElementType type, boolean givesPositions) implements Routine {
  @Override
  public String name() {
    return "a sort";
  }

  @Override
  public void onHost(int blocks, ByteBuffer from, ByteBuffer to) {
    Values values = Values.read(type, from);
    int length = values.length() / blocks;
    long[] keys = givesPositions && type.isFloating() ? keysOf(values.floats()) : values.words();
    for (int start = 0; start < values.length(); start += length) {
      if (givesPositions) {
        replaceByPositions(keys, start, length);
      } else if (type.isFloating()) {
        Arrays.sort(values.floats(), start, start + length);
      } else {
        Arrays.sort(keys, start, start + length);
      }
    }
    (givesPositions ? Values.of(Word.LONG, keys) : values).write(to);
  }

  /** Longs in the same order as the reals, with one for both zeros. */
  private static long[] keysOf(double[] reals) {
    return Arrays.stream(reals)
        .mapToLong(real -> Double.doubleToLongBits(real + 0.0))
        .map(bits -> bits < 0 ? bits ^ Long.MAX_VALUE : bits)
        .toArray();
  }

  /** A key's rank and its position fit one long, so no position need be boxed. */
  private static void replaceByPositions(long[] keys, int start, int length) {
    long[] sorted = Arrays.copyOfRange(keys, start, start + length);
    Arrays.sort(sorted);
    for (int i = 0; i < length; i++) {
      keys[start + i] = (long) Arrays.binarySearch(sorted, keys[start + i]) << Integer.SIZE | i;
    }
    Arrays.sort(keys, start, start + length);
    for (int i = start; i < start + length; i++) {
      keys[i] = (int) keys[i];
    }
  }
}
