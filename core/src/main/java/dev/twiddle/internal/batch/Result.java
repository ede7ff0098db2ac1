package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.HostMemory;
import dev.twiddle.internal.ring.ElementType;
import java.nio.ByteBuffer;

/** One row's result, in the batch's own memory: it is valid until the batch is cleared. */
public record Result(ElementType type, ByteBuffer row) {
  public int length() {
    return row.capacity() / type.bytes();
  }

  /** The real parts for plane 0 and the imaginary ones for plane 1. */
  public ByteBuffer plane(int plane) {
    return plane(row, type, plane);
  }

  /** One plane of a buffer that holds one row. */
  public static ByteBuffer plane(ByteBuffer row, ElementType type, int plane) {
    long bytes = row.capacity() / type.planes();
    return HostMemory.slice(row, plane * bytes, bytes);
  }
}
