package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.function.Term;
import dev.twiddle.internal.settings.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Streams rows through a batch, in their order. It never holds more rows than one batch. */
public final class BatchIterator<I, K, O> implements Iterator<O>, AutoCloseable {
  /** About what the bookkeeping of a waiting row takes, so that empty rows fill a batch too. */
  private static final int ROW_OVERHEAD_BYTES = 128;

  private final Iterator<I> input;
  private final RowAdapter<I, K, O> adapter;
  private final int terms;
  private final Batch batch;
  private final Queue<Waiting<K>> waiting = new ArrayDeque<>();

  /** Met while reading ahead, and raised only after the rows that came before it. */
  private @Nullable RuntimeException inputFailure;

  private record Waiting<K>(K kept, List<Outcome> outcomes) {}

  public BatchIterator(
      Iterator<I> input,
      RowAdapter<I, K, O> adapter,
      List<Term.Call> terms,
      Settings settings,
      Metrics metrics) {
    this.input = input;
    this.adapter = adapter;
    this.terms = terms.size();
    this.batch = new Batch(terms, settings, DeviceProvider.INSTALLED, metrics);
  }

  @Override
  public boolean hasNext() {
    if (waiting.isEmpty() && inputFailure == null) {
      batch.clear();
      gather();
      if (!waiting.isEmpty()) {
        batch.run();
      }
    }
    if (!waiting.isEmpty()) {
      return true;
    }
    close();
    if (inputFailure != null) {
      throw inputFailure;
    }
    return false;
  }

  @Override
  public O next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Waiting<K> row = waiting.remove();
    return adapter.emit(row.kept(), row.outcomes());
  }

  @Override
  public void close() {
    waiting.clear();
    batch.close();
  }

  private void gather() {
    try {
      while (!batch.isFull() && input.hasNext()) {
        I row = input.next();
        List<Outcome> outcomes = new ArrayList<>(terms);
        for (int term = 0; term < terms; term++) {
          outcomes.add(batch.add(term, adapter.arguments(row, term)));
        }
        K kept = adapter.keep(row);
        batch.charge(adapter.bytesOf(kept) + ROW_OVERHEAD_BYTES);
        waiting.add(new Waiting<>(kept, outcomes));
      }
    } catch (RuntimeException failure) {
      inputFailure = failure;
    }
  }
}
