package dev.twiddle.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.FftOptions;
import dev.twiddle.Operation;
import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.backend.Totals;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import java.io.EOFException;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reading ahead: how far it goes, and the failures and the closing that it meets. */
class BatchIteratorTest {
  private final Totals totals = new Totals();

  @Test
  void aCheckedFailureWaitsForItsRow() {
    Exception failure = new IOException();
    Iterator<Integer> rows = twoRowsAndThen(failure);

    assertThat(List.of(rows.next(), rows.next())).containsExactly(1, 2);
    assertThatThrownBy(rows::hasNext).isSameAs(failure);
  }

  @Test
  void anInterruptOrAFailureThatCannotWaitIsRaisedAtOnce() {
    for (Exception failure : List.of(new InterruptedException(), new EOFException())) {
      assertThatThrownBy(twoRowsAndThen(failure)::hasNext).isSameAs(failure);
    }
  }

  @Test
  void closingWhileAnotherThreadGathersStopsItFromTouchingTheBatch() {
    AtomicReference<BatchIterator<?, ?, ?>> results = new AtomicReference<>();
    AtomicInteger read = new AtomicInteger();
    Iterator<double[]> rows =
        Stream.generate(
                () -> {
                  if (read.incrementAndGet() == 3) {
                    CompletableFuture.runAsync(results.get()::close).join();
                  }
                  return new double[4];
                })
            .iterator();
    results.set(
        Facade.insideOf(Operation.onDoubles().fft()).stream(rows, Settings.of(Map.of()), totals));

    assertThat(results.get().hasNext()).isFalse();
    assertThat(read).hasValue(3);
    assertThat(totals.get(Metric.BATCHES)).isZero();
  }

  @Test
  void anEndlessPartitionIsReadOneBatchAheadEvenIfItsResultsAreWhatIsLarge() {
    AtomicInteger read = new AtomicInteger();
    Iterator<double[]> endless =
        Stream.generate(() -> new double[] {read.incrementAndGet()}).iterator();
    var padded = Facade.insideOf(Operation.onDoubles().fft(FftOptions.defaults().withN(1024)));
    Settings settings =
        Settings.of(Map.of(Setting.BACKEND.key(), "jvm", Setting.BATCH_BYTES.key(), "64k"));

    try (var results = padded.stream(endless, settings, totals)) {
      for (int row = 1; row <= 100; row++) {
        assertThat(results.next().re()).hasSize(1024).containsOnly(row);
        assertThat(read.get() - row).isLessThan(4);
      }
    }
  }

  private static Iterator<Integer> twoRowsAndThen(Exception failure) {
    Iterator<Integer> input = Stream.of(1, 2, 3).map(i -> i < 3 ? i : raise(failure)).iterator();
    return new BatchIterator<>(
        input, new PassThrough(), List.of(), Settings.of(Map.of()), Metrics.IGNORED);
  }

  @SuppressWarnings("unchecked")
  private static <E extends Exception> int raise(Exception failure) throws E {
    throw (E) failure;
  }

  private static final class PassThrough implements RowAdapter<Integer, Integer, Integer> {
    @Override
    public Arguments arguments(Integer row) {
      return new Arguments(List.of(), List.of());
    }

    @Override
    public Integer keep(Integer row) {
      return row;
    }

    @Override
    public long bytesOf(Integer kept) {
      return Integer.BYTES;
    }

    @Override
    public Integer emit(Integer kept, List<PendingValue> values) {
      return kept;
    }

    @Override
    public boolean canWait(Exception failure) {
      return !(failure instanceof EOFException);
    }
  }
}
