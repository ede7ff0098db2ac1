package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.value.Operand;
import java.nio.ByteBuffer;

/**
 * One input of a group's rows. While it is small it stays on the heap, and visits a device in a
 * piece of the batch's arena.
 */
final class GrowingBuffer implements AutoCloseable {
  /** Memory is given back when a batch uses less than this share of it. */
  private static final int MOST_SLACK = 5;

  /** A buffer grows by at most this much more than doubling would make it. */
  private static final long LONGEST_LEAP = 16 << 20;

  private HostMemory memory = HostMemory.onHeap(0);
  private int filled;

  /** Whether the memory is a row's own, which must never be written. */
  private boolean isBorrowed;

  /**
   * Puts a row after those so far, in a backend's memory. It counts as filled once it is kept. The
   * JVM reads a row that fills a batch by itself where it lies, if it can, which spares the heap a
   * copy.
   */
  ByteBuffer next(Operand row, long bytes, Backend backend, BatchProgress batch) {
    ByteBuffer view =
        filled == 0 && bytes >= batch.fullBytes() && backend == JvmBackend.INSTANCE
            ? row.view()
            : null;
    if (view != null) {
      drop();
      memory = new HostMemory(view, () -> {});
      isBorrowed = true;
      return view;
    }
    if (isBorrowed || filled + bytes > memory.capacity()) {
      reallocate(capacityFor(filled + bytes, batch), backend);
    }
    ByteBuffer room = memory.slice(filled, bytes);
    row.copyTo(room);
    return room;
  }

  void keep(long bytes) {
    filled = Math.toIntExact(filled + bytes);
  }

  void moveTo(Backend backend) {
    reallocate(memory.capacity(), backend);
  }

  /** The rows, where the backend can read them. */
  ByteBuffer staged(Backend backend, Arena arena) {
    ByteBuffer rows = memory.slice(0, filled);
    return Arena.serves(backend, memory.capacity())
        ? arena.cut(backend, filled).put(0, rows, 0, filled)
        : rows;
  }

  boolean isWellUsed() {
    return filled >= memory.capacity() / MOST_SLACK;
  }

  /** Forgets the rows and frees their memory, if a long row has made it grow that far. */
  void dropIfOverTwice(long bytes) {
    if (memory.capacity() / 2 > bytes) {
      drop();
    }
  }

  private void drop() {
    memory.close();
    memory = HostMemory.onHeap(0);
    filled = 0;
    isBorrowed = false;
  }

  void clear() {
    filled = 0;
  }

  @Override
  public void close() {
    memory.close();
  }

  /**
   * A buffer doubles, and then leaps to its share of a full batch, with room for its last row. So
   * all tasks ask for the same few sizes, which a device's pool has ready. To pin a new one is
   * slow.
   */
  private long capacityFor(long needed, BatchProgress batch) {
    long full = Math.min(batch.extrapolate(needed), RowGroup.FULL_BYTES) / 4 * 5;
    boolean leaps = filled > 0 && needed > full / MOST_SLACK;
    return Math.max(needed, Math.min(full, 2L * filled + (leaps ? LONGEST_LEAP : 0)));
  }

  private void reallocate(long capacity, Backend backend) {
    int bytes = Math.toIntExact(capacity);
    HostMemory old = memory;
    memory = Arena.serves(backend, bytes) ? HostMemory.onHeap(bytes) : backend.allocate(bytes);
    memory.slice(0, filled).put(old.slice(0, filled));
    old.close();
    isBorrowed = false;
  }
}
