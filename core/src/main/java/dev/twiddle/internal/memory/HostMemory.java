package dev.twiddle.internal.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A buffer on the host, which is invalid once closed. */
public record HostMemory(ByteBuffer buffer, Runnable release) implements AutoCloseable {
  public static final int MAX_BYTES = Integer.MAX_VALUE - 8;

  /** Memory for a device starts at a multiple of this, the size of OpenCL's largest type. */
  public static final int ALIGNMENT = 128;

  public static HostMemory onHeap(int bytes) {
    return new HostMemory(ByteBuffer.allocate(bytes), () -> {});
  }

  /** A view of part of a buffer, in the machine's byte order. */
  public static ByteBuffer slice(ByteBuffer buffer, long offset, long bytes) {
    return buffer
        .slice(Math.toIntExact(offset), Math.toIntExact(bytes))
        .order(ByteOrder.nativeOrder());
  }

  public ByteBuffer slice(long offset, long bytes) {
    return slice(buffer, offset, bytes);
  }

  public int capacity() {
    return buffer.capacity();
  }

  @Override
  public void close() {
    release.run();
  }
}
