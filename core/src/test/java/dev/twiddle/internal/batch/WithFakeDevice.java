package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.backend.Totals;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Subject;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Batches of transforms, with a stand-in for the device that computes on the JVM. */
abstract class WithFakeDevice {
  static final Subject FFT = Subject.fourier(Fourier.Kind.FFT, Real.DOUBLE);

  final FakeDevice device = new FakeDevice();
  final Totals totals = new Totals();
  final Random random = new Random(5);

  static final class FakeDevice implements Backend {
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

  Batch batch(String backend, DeviceProvider devices) {
    Settings settings =
        Settings.of(Map.of(Setting.BACKEND.key(), backend, Setting.MIN_DEVICE_BYTES.key(), "1k"));
    return new Batch(List.of(FFT.term()), settings, devices, totals);
  }

  /** Runs and checks one batch of rows of these lengths. A point is 16 bytes. */
  void run(Batch batch, int... lengths) {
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
}
