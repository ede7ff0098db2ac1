package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.HostMemory;
import dev.twiddle.internal.ring.Factors;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Cuts a batch's small buffers from a few equal slabs of a device's host memory. Rows of many
 * lengths need hundreds of them. One by one, each would cost a call to the driver to pin, and
 * together they would fragment the native heap.
 */
final class Slabs {
  static final int LARGEST_PIECE = 256 << 10;

  private static final int SLAB_BYTES = 4 * LARGEST_PIECE;
  private static final int CACHE_LINE_BYTES = 64;

  /** The one that is being cut first. */
  private final Deque<HostMemory> slabs = new ArrayDeque<>();

  private int used;

  /** A buffer that lives until {@link #release}. */
  ByteBuffer cut(Backend device, int bytes) {
    if (slabs.isEmpty() || used + bytes > SLAB_BYTES) {
      slabs.push(device.allocate(SLAB_BYTES));
      used = 0;
    }
    ByteBuffer piece = slabs.element().slice(used, bytes);
    used += Factors.ceilDiv(bytes, CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    return piece;
  }

  void release() {
    slabs.forEach(HostMemory::close);
    slabs.clear();
  }
}
