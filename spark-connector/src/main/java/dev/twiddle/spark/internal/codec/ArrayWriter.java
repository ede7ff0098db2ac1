package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.ring.Factors;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.unsafe.Platform;

/** Makes Spark's arrays. Each is valid until this writer makes the next. */
final class ArrayWriter {
  private byte[] bytes = {};

  UnsafeArrayData write(ByteBuffer numbers, int length) {
    int size = reserve(sizeOf(length, numbers.capacity()));
    put(0, numbers, 0, numbers.capacity(), length);
    return arrayOf(size);
  }

  /** An array of equally long lines. Its elements are their places, and they follow those. */
  UnsafeArrayData writeMatrix(ByteBuffer numbers, int length, int lines) {
    int width = length / Math.max(1, lines);
    int lineBytes = numbers.capacity() / Math.max(1, lines);
    long lineSize = sizeOf(width, lineBytes);

    long first = sizeOf(lines, (long) Long.BYTES * lines);
    int size = reserve(first + lines * lineSize);
    int places = putHeader(0, lines);
    for (int line = 0; line < lines; line++) {
      long start = first + line * lineSize;
      putLong(places + Long.BYTES * line, (start << Integer.SIZE) | lineSize);
      put((int) start, numbers, line * lineBytes, lineBytes, width);
    }
    return arrayOf(size);
  }

  private int reserve(long size) {
    if (bytes.length < size) {
      bytes = new byte[Math.toIntExact(size)];
    }
    return (int) size;
  }

  private UnsafeArrayData arrayOf(int size) {
    UnsafeArrayData array = new UnsafeArrayData();
    array.pointTo(bytes, Platform.BYTE_ARRAY_OFFSET, size);
    return array;
  }

  private void put(int at, ByteBuffer numbers, int from, int count, int length) {
    // Spark groups and joins rows by their bytes, padding included.
    putLong(at + (int) sizeOf(length, count) - Long.BYTES, 0);
    numbers.get(from, bytes, putHeader(at, length), count);
  }

  /** Writes an array's count and its null bits, and returns where its elements start. */
  private int putHeader(int at, int length) {
    int elements = at + UnsafeArrayData.calculateHeaderPortionInBytes(length);
    putLong(at, length);
    Arrays.fill(bytes, at + Long.BYTES, elements, (byte) 0);
    return elements;
  }

  private void putLong(int at, long value) {
    Platform.putLong(bytes, Platform.BYTE_ARRAY_OFFSET + (long) at, value);
  }

  /** Of an array with its header, in whole words. */
  private static long sizeOf(int length, long elementBytes) {
    return UnsafeArrayData.calculateHeaderPortionInBytes(length)
        + (long) Long.BYTES * Factors.ceilDiv(elementBytes, Long.BYTES);
  }
}
