package dev.twiddle.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.library.fourier.Shift;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.testing.Harness;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a batch is full, and what it holds. */
class BatchTest extends WithFakeDevice {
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
}
