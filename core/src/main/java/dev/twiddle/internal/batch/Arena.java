package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.ring.Factors;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Cuts a batch's small buffers from a few equal chunks of a device's host memory. Rows of many
 * lengths need hundreds of them. One by one, each would cost a call to the driver to pin, and
 * together they would fragment the native heap.
 */
final class Arena {
  private static final int LARGEST_PIECE = 256 << 10;

  private static final int CHUNK_BYTES = 4 * LARGEST_PIECE;

  /** The first is the one that is being cut. */
  private final Deque<HostMemory> chunks = new ArrayDeque<>();

  private int used;

  /** Whether a buffer of this size reaches a backend through an arena. */
  static boolean serves(Backend backend, int bytes) {
    return backend != JvmBackend.INSTANCE && bytes <= LARGEST_PIECE;
  }

  /** A buffer that lives until {@link #release}. */
  ByteBuffer cut(Backend device, int bytes) {
    if (chunks.isEmpty() || used + bytes > CHUNK_BYTES) {
      chunks.push(device.allocate(CHUNK_BYTES));
      used = 0;
    }
    ByteBuffer piece = chunks.element().slice(used, bytes);
    used += Factors.ceilDiv(bytes, HostMemory.ALIGNMENT) * HostMemory.ALIGNMENT;
    return piece;
  }

  void release() {
    chunks.forEach(HostMemory::close);
    chunks.clear();
  }
}
