package dev.twiddle.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.BadRowException;
import dev.twiddle.FftOptions;
import dev.twiddle.Operation;
import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.backend.Totals;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.library.fourier.Shift;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Subject;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Routing and memory, with a stand-in for the device that computes on the JVM. */
class BatchTest {
  private static final Subject FFT = Subject.fourier(Fourier.Kind.FFT, Real.DOUBLE);

  private final FakeDevice device = new FakeDevice();
  private final Totals totals = new Totals();
  private final Random random = new Random(5);

  private static final class FakeDevice implements Backend {
    final List<Integer> allocations = new ArrayList<>();
    final List<Program> prepared = new ArrayList<>();
    long liveBytes;
    boolean broken;
    long worthwhileBytes;

    @Override
    public HostMemory allocate(int bytes) {
      allocations.add(bytes);
      liveBytes += bytes;
      return new HostMemory(ByteBuffer.allocate(bytes), () -> liveBytes -= bytes);
    }

    @Override
    public void prepare(Program program, Strategy least) {
      prepared.add(program);
    }

    @Override
    public long worthwhileBytes(Program program, Strategy least) {
      return worthwhileBytes;
    }

    @Override
    public void run(List<Job> jobs, Strategy least, Metrics metrics) {
      if (broken) {
        throw new DeviceException("the device is on fire");
      }
      JvmBackend.INSTANCE.run(
          jobs,
          least,
          (metric, amount) ->
              metrics.add(metric == Metric.JVM_ROWS ? Metric.DEVICE_ROWS : metric, amount));
    }
  }

  private Batch batch(String backend, DeviceProvider devices) {
    Settings settings =
        Settings.of(Map.of(Setting.BACKEND.key(), backend, Setting.MIN_DEVICE_BYTES.key(), "1k"));
    return new Batch(List.of(FFT.term()), settings, devices, totals);
  }

  /** Runs and checks one batch of rows of these lengths. A point is 16 bytes. */
  private void run(Batch batch, int... lengths) {
    List<Values> rows = Arrays.stream(lengths).mapToObj(n -> FFT.noise(n, random)).toList();
    List<PendingValue> outcomes =
        rows.stream()
            .map(row -> batch.add(Harness.arguments(row, FFT.sizes(row.length()))).get(0))
            .toList();
    batch.run();
    for (int i = 0; i < lengths.length; i++) {
      FFT.verify(
          lengths[i],
          rows.get(i),
          Values.read(Complex.DOUBLE, ((ArrayValue) outcomes.get(i).get()).row()));
    }
    batch.clear();
  }

  @ParameterizedTest
  @CsvSource({"auto, 1, 4", "auto, 6, 6", "4m, 6, 4"})
  void aDeviceMayAskForLargerBatchesUnlessTheirSizeIsFixed(String size, long askedMib, int mib) {
    device.worthwhileBytes = askedMib << 20;
    Settings settings = Settings.of(Map.of(Setting.BATCH_BYTES.key(), size));
    try (Batch batch = new Batch(List.of(FFT.term()), settings, executor -> device, totals)) {
      run(batch, 1 << 16);

      batch.charge((mib << 20) - 1);
      assertThat(batch.isFull()).isFalse();
      batch.charge(1);
      assertThat(batch.isFull()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5000, 9000, 30_000})
  void fullBatchesAskTheDeviceForTheSameSizesWhateverTheirRows(int points) {
    device.worthwhileBytes = 16 << 20;
    Arguments row = Harness.arguments(FFT.noise(points, random), FFT.sizes(points));
    Settings settings = Settings.of(Map.of(Setting.MIN_DEVICE_BYTES.key(), "1m"));
    try (Batch batch = new Batch(List.of(FFT.term()), settings, executor -> device, totals)) {
      while (!batch.isFull()) {
        batch.add(row);
      }
      batch.run();
      batch.clear();
      assertThat(device.allocations.get(0)).isEqualTo(5 << 20);
      device.allocations.clear();

      while (!batch.isFull()) {
        batch.add(row);
      }
      assertThat(device.allocations).last().isEqualTo(20 << 20);
      assertThat(device.allocations).hasSizeLessThanOrEqualTo(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "4, 0", "1, 1", "2, 2"})
  void eachColumnTakesOnlyItsShareOfABatch(int columns, int passedThrough) {
    int length = 4096;
    Arguments row =
        new Arguments(
            Collections.nCopies(columns, viewOf(length)),
            Collections.nCopies(columns, RowOptions.NONE));
    Settings settings = Settings.of(Map.of(Setting.BACKEND.key(), "opencl"));
    try (Batch batch = new Batch(shiftsOf(columns), settings, executor -> device, totals)) {
      while (!batch.isFull()) {
        batch.charge((long) passedThrough * length * Double.BYTES);
        batch.add(row);
      }
      batch.run();

      long operandBytes = (4L << 20) * columns / (columns + passedThrough);
      long resultBytes = operandBytes;
      assertThat(device.liveBytes - resultBytes).isBetween(operandBytes, operandBytes * 4 / 3);
    }
  }

  private static List<Term> shiftsOf(int columns) {
    return IntStream.range(0, columns)
        .<Term>mapToObj(
            slot ->
                new Term.Call(
                    new Shift(false), List.of(new Term.Column(slot, Real.DOUBLE)), slot, false))
        .toList();
  }

  /** The second column is four times as long, which alone repays the device. */
  @Test
  void aRowThatIsReadWhereItLiesEndsItsBatchThoughAnotherColumnHasMadeThatLarger() {
    device.worthwhileBytes = 1 << 30;

    List<Operand> columns = List.of(viewOf(1 << 19), viewOf(1 << 21));
    Settings settings = Settings.of(Map.of(Setting.MIN_DEVICE_BYTES.key(), "8m"));
    try (Batch batch = new Batch(shiftsOf(2), settings, executor -> device, totals)) {
      batch.add(new Arguments(columns, List.of(RowOptions.NONE, RowOptions.NONE)));

      assertThat(device.allocations).containsExactly(16 << 20);
      assertThat(batch.isFull()).isTrue();
    }
  }

  private static Operand viewOf(int length) {
    ByteBuffer row = ArrayValue.onHeap(Real.DOUBLE, length).row();
    return new Operand() {
      @Override
      public int length() {
        return length;
      }

      @Override
      public void copyTo(ByteBuffer target) {
        target.put(0, row, 0, row.capacity());
      }

      @Override
      public ByteBuffer view() {
        return row;
      }
    };
  }

  @Test
  void aProgramServesALaterBatchButNeverTwoAtOnce() {
    try (Batch first = batch("opencl", settings -> device)) {
      run(first, 77);
    }
    try (Batch second = batch("opencl", settings -> device);
        Batch beside = batch("opencl", settings -> device)) {
      run(second, 77);
      run(beside, 77);
    }
    assertThat(device.prepared).hasSize(3);
    assertThat(device.prepared.get(1)).isSameAs(device.prepared.get(0));
    assertThat(device.prepared.get(2)).isNotSameAs(device.prepared.get(0));
  }

  @Test
  void aLengthMovesToTheDeviceAtTheThresholdAndStays() {
    try (Batch batch = batch("auto", settings -> device)) {
      run(batch, 32, 24, 24);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isZero();
      run(batch, 32, 24, 32);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(2);
      run(batch, 32, 24);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(3);
    }
    assertThat(totals.get(Metric.JVM_ROWS)).isEqualTo(5);
    assertThat(device.liveBytes).isZero();
  }

  @Test
  void manyShortRowsRepayADevice() {
    try (Batch batch = batch("auto", settings -> device)) {
      run(batch, 2, 2, 2, 2, 2, 2, 2);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isZero();
      run(batch, 2, 2, 2, 2, 2, 2, 2, 2);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(8);
    }
  }

  @Test
  void amongArbitraryLengthsOnlyACommonOrAHugeOneGetsKernels() {
    try (Batch batch = batch("auto", settings -> device)) {
      // Each of these passes the threshold by itself.
      run(batch, IntStream.range(100, 140).toArray());
      assertThat(totals.get(Metric.DEVICE_ROWS)).isZero();

      run(batch, 256, 140, 256, 141, 256, 256);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(4);

      run(batch, 142, 1 << 13, 143);
      assertThat(totals.get(Metric.DEVICE_ROWS)).isEqualTo(5);
    }
  }

  @Test
  void lengthsThatComeInTurnGetFewKernelsHoweverManyTheyAre() {
    try (Batch batch = batch("auto", settings -> device)) {
      for (int n = 64; n < 264; n++) {
        run(batch, n, n, n, n);
      }
    }
    assertThat(totals.get(Metric.DEVICE_ROWS) / 4).isBetween(3L, 6L);
  }

  @ParameterizedTest
  @CsvSource({"auto, 8", "jvm, 512"})
  void theDeviceIsNotOpenedWithoutNeed(String backend, int n) {
    try (Batch batch = batch(backend, settings -> Assertions.fail("opened"))) {
      run(batch, n);
    }
    assertThat(totals.get(Metric.JVM_ROWS)).isEqualTo(1);
  }

  @Test
  void autoRetriesOnTheJvmOnceAndOpenclFailsWithTheCause() {
    device.broken = true;
    try (Batch auto = batch("auto", settings -> device);
        Batch opencl = batch("opencl", settings -> device)) {
      run(auto, 64, 64);
      run(auto, 64);
      assertThatThrownBy(() -> run(opencl, 64)).hasMessageContaining("on fire");
    }
    assertThat(totals.get(Metric.RETRIES)).isEqualTo(1);
    assertThat(totals.get(Metric.JVM_ROWS)).isEqualTo(3);
    assertThat(device.liveBytes).isZero();
  }

  @Test
  void lengthsThatNoLongerComeGiveTheirMemoryBack() {
    try (Batch batch = batch("opencl", settings -> device)) {
      for (int n : new int[] {40_000, 20_000, 50_000, 30_000}) {
        run(batch, n);
      }
      assertThat(device.liveBytes).isEqualTo(2L * 30_000 * Complex.DOUBLE.bytes());
    }
  }

  @Test
  void manyShortLengthsShareAFewEqualAllocations() {
    try (Batch batch = batch("opencl", settings -> device)) {
      // Operands and results come to 1.4 MB.
      run(batch, IntStream.rangeClosed(1, 300).toArray());

      assertThat(device.allocations).containsExactly(1 << 20, 1 << 20);
      assertThat(device.liveBytes).isZero();
    }
  }

  @Test
  void aLongRowIsGatheredInTheDevicesMemory() {
    try (Batch batch = batch("auto", settings -> device)) {
      batch.add(Harness.arguments(FFT.noise(1 << 15, random), FFT.sizes(1 << 15)));

      assertThat(device.allocations).containsExactly(Complex.DOUBLE.bytes() << 15);
    }
  }

  @ParameterizedTest
  @CsvSource({"jvm, true, 16", "auto, false, 16", "auto, true, 256"})
  void batchesAreSmallOnceNoDeviceWillTakeThem(String backend, boolean hasDevice, int rows) {
    DeviceProvider devices =
        settings -> {
          if (!hasDevice) {
            throw new DeviceException("there is no device");
          }
          return device;
        };
    try (Batch batch = batch(backend, devices)) {
      run(batch, 1024);
      assertThat(rowsThatFill(batch, 1024)).isEqualTo(rows);
    }
  }

  @Test
  void batchesOfManyLengthsStayLargeOnTheJvm() {
    try (Batch batch = batch("jvm", settings -> device)) {
      run(batch, 1, 2, 3, 4, 5);
      assertThat(rowsThatFill(batch, 1024)).isEqualTo(256);
    }
  }

  private int rowsThatFill(Batch batch, int length) {
    Arguments row = Harness.arguments(FFT.noise(length, random), FFT.sizes(length));
    int rows = 0;
    for (; !batch.isFull(); rows++) {
      batch.add(row);
    }
    return rows;
  }

  @Test
  void theJvmReadsARowThatFillsABatchWhereItLiesAndNeverWritesThere() {
    int n = 4096;
    Settings settings =
        Settings.of(Map.of(Setting.BACKEND.key(), "jvm", Setting.BATCH_BYTES.key(), "64k"));
    Values row = FFT.noise(n, random);
    ByteBuffer owned = ArrayValue.of(row).row();
    Operand lender =
        new Operand() {
          @Override
          public int length() {
            return n;
          }

          @Override
          public void copyTo(ByteBuffer copy) {
            throw new AssertionError("the row was copied");
          }

          @Override
          public ByteBuffer view() {
            return owned;
          }
        };
    try (Batch batch = new Batch(List.of(FFT.term()), settings, any -> device, totals)) {
      PendingValue bins =
          batch
              .add(new Arguments(List.of(lender), List.of(RowOptions.ofSizes(FFT.sizes(n)))))
              .get(0);
      assertThat(batch.isFull()).isTrue();
      batch.run();
      FFT.verify(n, row, Values.read(Complex.DOUBLE, ((ArrayValue) bins.get()).row()));
      batch.clear();

      run(batch, n);
      assertThat(owned).isEqualTo(ArrayValue.of(row).row());
    }
  }

  @Test
  void badRowsFillABatchToo() {
    Operand bad =
        Operand.of(
            () -> 1 << 18,
            row -> {
              throw new BadRowException("a NULL element");
            });
    try (Batch batch = batch("jvm", settings -> device)) {
      PendingValue outcome =
          batch.add(new Arguments(List.of(bad), List.of(RowOptions.NONE))).get(0);

      assertThatThrownBy(outcome::get).hasMessage("fft: a NULL element");
      assertThat(batch.isFull()).isTrue();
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
}
