package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.settings.Settings;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows through a batch, in their order. It never holds more rows than one batch.
 *
 * <p>One thread iterates, but another may close: Spark ends a task while the thread that feeds its
 * script or its Python worker is still reading. So the batch's native memory is only touched under
 * this object's lock.
 */
public final class BatchIterator<I, K, O> implements Iterator<O>, AutoCloseable {
  /** About what the bookkeeping of a waiting row takes, so that empty rows fill a batch too. */
  private static final int ROW_OVERHEAD_BYTES = 128;

  private final Iterator<I> input;
  private final RowAdapter<I, K, O> adapter;

  private final Batch batch;
  private final Metrics metrics;
  private final Queue<Waiting<K>> waiting = new ArrayDeque<>();

  /** Met while reading ahead, and raised only after the rows that came before it. */
  private @Nullable Exception inputFailure;

  private boolean closed;

  /** The nanoseconds for the rows that have been emitted since the metric was last added to. */
  private long writeTime;

  private record Waiting<K>(K kept, List<PendingValue> values) {}

  public BatchIterator(
      Iterator<I> input,
      RowAdapter<I, K, O> adapter,
      List<Term> terms,
      Settings settings,
      Metrics metrics) {
    this.input = input;
    this.adapter = adapter;
    this.metrics = metrics;

    this.batch = new Batch(terms, settings, DeviceProvider.INSTALLED, metrics);
  }

  @Override
  public boolean hasNext() {
    if (startBatch()) {
      gather();
      runBatch();
    }
    return hasWaitingRow();
  }

  @Override
  public O next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return emit();
  }

  /** Frees the batch's memory, and ends the rows. */
  @Override
  public synchronized void close() {
    closed = true;
    waiting.clear();
    batch.close();
  }

  /** Reads the input outside the lock, so that a slow source cannot hold up {@link #close}. */
  private void gather() {
    long start = System.nanoTime();
    long packTime = 0;
    try {
      boolean hasRoom = true;
      while (hasRoom && input.hasNext()) {
        I row = input.next();
        long read = System.nanoTime();
        hasRoom = add(row);
        packTime += System.nanoTime() - read;
      }
      metrics.add(Metric.PACK_TIME, packTime);
      metrics.add(Metric.READ_TIME, System.nanoTime() - start - packTime);
    } catch (Exception failure) {
      // An iterator written in Scala throws checked exceptions too.
      inputFailure = failure;
      if (failure instanceof InterruptedException || !adapter.canWait(failure)) {
        close();
      }
    }
  }

  private synchronized boolean startBatch() {
    boolean due = waiting.isEmpty() && !closed && inputFailure == null;
    if (due) {
      batch.clear();
    }
    return due;
  }

  /** Returns whether there is room for another row. */
  private synchronized boolean add(I row) {
    if (closed) {
      return false;
    }
    List<PendingValue> values = batch.add(adapter.arguments(row));
    K kept = adapter.keep(row);
    batch.charge(adapter.bytesOf(kept) + ROW_OVERHEAD_BYTES);
    waiting.add(new Waiting<>(kept, values));
    return !batch.isFull();
  }

  private synchronized void runBatch() {
    try {
      if (!waiting.isEmpty()) {
        batch.run();
      }
    } catch (RuntimeException | Error failure) {
      // The waiting rows have no results, so none may be emitted.
      close();
      throw failure;
    }
  }

  private synchronized boolean hasWaitingRow() {
    if (!waiting.isEmpty()) {
      return true;
    }
    close();
    if (inputFailure != null) {
      BatchIterator.<RuntimeException>rethrow(inputFailure);
    }
    return false;
  }

  /** Throws an exception as it is, whether or not it is checked. */
  @SuppressWarnings("unchecked")
  private static <E extends Exception> void rethrow(Exception failure) throws E {
    throw (E) failure;
  }

  private synchronized O emit() {
    long start = System.nanoTime();
    Waiting<K> row = waiting.remove();
    O result = adapter.emit(row.kept(), row.values());
    writeTime += System.nanoTime() - start;
    if (waiting.isEmpty()) {
      metrics.add(Metric.WRITE_TIME, writeTime);
      writeTime = 0;
    }
    return result;
  }
}
