package dev.twiddle.internal.opencl;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.settings.AmbientSettings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Memory under a budget. What a task gives back is kept for the next equal request, until its room
 * is needed. A task takes all that it needs at once, so tasks cannot deadlock.
 *
 * @param <R> a request, whose equals decides what can be reused
 * @param <M> the memory that meets it
 */
final class Pool<R, M> {
  /** Many different requests must not fill a large budget with memory that nobody wants. */
  private static final int MOST_IDLE = 256;

  private static final long CANCELLATION_POLL_MILLIS = 100;

  private final long budget;
  private final ToLongFunction<R> bytesOf;
  private final Function<R, M> allocator;
  private final Consumer<M> deallocator;

  /** Served in order, so that a large request is not starved by small ones. */
  private final Deque<Thread> waiting = new ArrayDeque<>();

  /** The most recently used first. */
  private final Deque<Block<R, M>> idle = new ArrayDeque<>();

  private long leasedBytes;
  private long idleBytes;

  private record Block<R, M>(R request, M memory) {}

  Pool(long budget, ToLongFunction<R> bytesOf, Function<R, M> allocator, Consumer<M> deallocator) {
    this.budget = budget;
    this.bytesOf = bytesOf;
    this.allocator = allocator;
    this.deallocator = deallocator;
  }

  /** Waits until the budget has room. An interrupt, or cancelling the task, ends the wait. */
  Lease lease(List<R> requests) {
    long bytes = requests.stream().mapToLong(bytesOf).sum();
    if (bytes > budget) {
      throw new IllegalArgumentException(bytes + " bytes will never fit a budget of " + budget);
    }
    try {
      awaitRoom(bytes);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while waiting for device memory");
    }
    return fill(requests, bytes);
  }

  /** Gives nothing if the budget has no room now. */
  Optional<Lease> tryLease(R request) {
    long bytes = bytesOf.applyAsLong(request);
    return reserve(bytes) ? Optional.of(fill(List.of(request), bytes)) : Optional.empty();
  }

  synchronized void releaseIdle() {
    while (!idle.isEmpty()) {
      freeOldest();
    }
  }

  private synchronized void awaitRoom(long bytes) throws InterruptedException {
    Thread caller = Thread.currentThread();
    waiting.add(caller);
    try {
      while (!(caller.equals(waiting.peek()) && reserve(bytes))) {
        AmbientSettings.INSTALLED.stopIfCancelled();
        wait(CANCELLATION_POLL_MILLIS);
      }
    } finally {
      waiting.remove(caller);
      notifyAll();
    }
  }

  private synchronized boolean reserve(long bytes) {
    boolean fits = bytes <= budget - leasedBytes;
    if (fits) {
      leasedBytes += bytes;
    }
    return fits;
  }

  /** Allocating is slow, so it happens outside the lock. */
  private Lease fill(List<R> requests, long bytes) {
    Lease lease = new Lease(bytes, takeIdle(requests));
    try {
      for (int i = 0; i < requests.size(); i++) {
        if (lease.blocks.get(i) == null) {
          lease.blocks.set(i, new Block<>(requests.get(i), allocator.apply(requests.get(i))));
        }
      }
      return lease;
    } catch (RuntimeException | Error failure) {
      lease.close();
      throw failure;
    }
  }

  /** The idle block for each request that has one, after making room for the others. */
  private synchronized List<@Nullable Block<R, M>> takeIdle(List<R> requests) {
    List<@Nullable Block<R, M>> blocks = new ArrayList<>();
    for (R request : requests) {
      blocks.add(takeIdle(request));
    }
    while (idleBytes > budget - leasedBytes || idle.size() > MOST_IDLE) {
      freeOldest();
    }
    return blocks;
  }

  private @Nullable Block<R, M> takeIdle(R request) {
    for (Iterator<Block<R, M>> each = idle.iterator(); each.hasNext(); ) {
      Block<R, M> block = each.next();
      if (block.request().equals(request)) {
        each.remove();
        idleBytes -= bytesOf.applyAsLong(request);
        return block;
      }
    }
    return null;
  }

  private void freeOldest() {
    Block<R, M> block = idle.removeLast();
    idleBytes -= bytesOf.applyAsLong(block.request());
    deallocator.accept(block.memory());
  }

  private synchronized void takeBack(Lease lease) {
    for (Block<R, M> block : lease.blocks) {
      if (block != null) {
        idle.addFirst(block);
        idleBytes += bytesOf.applyAsLong(block.request());
      }
    }
    lease.blocks.clear();
    leasedBytes -= lease.bytes;
    lease.bytes = 0;
    notifyAll();
  }

  /** The memory for some requests, in their order. */
  final class Lease implements AutoCloseable {
    private final List<@Nullable Block<R, M>> blocks;
    private long bytes;

    private Lease(long bytes, List<@Nullable Block<R, M>> blocks) {
      this.bytes = bytes;
      this.blocks = blocks;
    }

    M get(int index) {
      return requireNonNull(blocks.get(index)).memory();
    }

    @Override
    public void close() {
      takeBack(this);
    }
  }
}
