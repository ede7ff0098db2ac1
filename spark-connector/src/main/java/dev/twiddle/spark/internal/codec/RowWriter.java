package dev.twiddle.spark.internal.codec;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;

/** Puts results into some fields of unsafe rows. Each row is valid until the next is written. */
public final class RowWriter {
  /**
   * Spark doubles a buffer that it has to grow, and never shrinks it. So a row of more bytes than
   * this gets a buffer of its own, of just its size.
   */
  private static final int MOST_REUSED_BYTES = 8 << 20;

  private final int fields;
  private final int[] ordinals;
  private final UnsafeRowWriter reused;

  /** The results go to the fields that have these ordinals. */
  public RowWriter(int fields, int... ordinals) {
    this.fields = fields;
    this.ordinals = ordinals.clone();
    this.reused = new UnsafeRowWriter(fields);
  }

  /** A copy of a row, with the results in place of zeros that it has at their ordinals. */
  public UnsafeRow write(UnsafeRow others, List<UnsafeValue> results) {
    long bytes = others.getSizeInBytes() + UnsafeValue.bytesOf(results);
    UnsafeRowWriter writer = writerFor(bytes);
    int variableBytes = others.getSizeInBytes() - writer.totalSize();
    writer.grow(variableBytes);
    writer.increaseCursor(variableBytes);
    others.writeToMemory(writer.getBuffer(), Platform.BYTE_ARRAY_OFFSET);
    for (int i = 0; i < ordinals.length; i++) {
      results.get(i).writeTo(writer, ordinals[i]);
    }
    return writer.getRow();
  }

  /** A writer for a row of so many bytes, which stands just past the slots of its fields. */
  private UnsafeRowWriter writerFor(long bytes) {
    if (bytes > ByteArrayMethods.MAX_ROUNDED_ARRAY_LENGTH) {
      throw new IllegalStateException(
          "one row's columns would take " + bytes + " bytes, and a row of Spark holds under 2 GiB");
    }
    reused.reset();
    UnsafeRowWriter writer =
        bytes <= MOST_REUSED_BYTES
            ? reused
            : new UnsafeRowWriter(fields, (int) bytes - reused.totalSize());
    writer.reset();
    return writer;
  }
}
