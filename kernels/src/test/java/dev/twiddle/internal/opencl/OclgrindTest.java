package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.Detrend;
import dev.twiddle.Mode;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.library.exact.NttChoices;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.opencl.generator.KernelSource;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.Kernel;
import dev.twiddle.internal.opencl.runtime.OpenCl;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Planner;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.WideField;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.testing.Chain;
import dev.twiddle.testing.Exact;
import dev.twiddle.testing.Field;
import dev.twiddle.testing.FreshJvm;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Subject;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** POCL runs a group's items one after another, which hides races. Oclgrind finds them. */
@Tag("slow")
class OclgrindTest {
  @TempDir Path folder;

  /** Every way that a GPU kernel moves data: direct, apart, gathering, strided and pointwise. */
  public static final class Kernels {
    public static void main(String[] arguments) {
      assertThat(TestDevice.get().info().name()).contains("Oclgrind");
      OpenClBackend backend =
          TestDevice.backend(new KernelShape.Registers(48 << 10, 1024), TestDevice.PLENTY);
      Harness single = new Harness(backend, Strategy.SINGLE_PASS);
      single.check(Subject.fourier(Fourier.Kind.FFT, Real.FLOAT), 3, List.of(1, 8, 64, 1001, 4096));
      single.check(Subject.magnitudes(Real.DOUBLE), 3, List.of(600));
      single.check(Subject.fourier(Fourier.Kind.IRFFT, Real.FLOAT), 3, List.of(45, 512));
      single.check(Subject.ntt(Field.BABYBEAR, Word.INT), 3, List.of(768));
      Chain.on(Real.FLOAT, 300)
          .welch(Chain.segments(70, 35, 70, Detrend.LINEAR))
          .peaks(2)
          .check(single);
      Chain.on(Real.DOUBLE, 900).convolve(Real.FLOAT, 9, true, Mode.SAME).check(single);
      Chain.on(Complex.FLOAT, 17 * 3).fftn(17L, 3L).check(single);
      Chain.on(Real.FLOAT, 38).trigonometric(true, 3).check(single);
      Exact.bigintMul(Exact.edges(3200).get(0), BigInteger.TEN.negate()).check(single);
      Exact.ntt(WideField.BN254, false, new NttChoices(null, BigInteger.TEN, false, true), 64)
          .check(single);

      RaggedTest.checkShortRows(single);
      PrimitivesTest.checkStretches(single, 3000);

      Harness split = new Harness(backend, Strategy.SIX_STEP);
      split.check(Subject.fourier(Fourier.Kind.RFFT, Real.FLOAT), 2, List.of(30, 2 * 35 * 33));
      split.check(Subject.intt(Field.GOLDILOCKS, Word.LONG), 1, List.of(1024));
      Harness streamed =
          new Harness(
              TestDevice.backend(new KernelShape.Registers(48 << 10, 1024), 12 << 10),
              Strategy.SINGLE_PASS);
      streamed.check(Subject.fourier(Fourier.Kind.IFFT, Real.FLOAT), 1, List.of(900));
      System.out.println("streamed " + streamed.count(Metric.COLUMN_TWO_PASS_ROWS));
    }
  }

  /** The control: a generated kernel with its barriers taken out. */
  public static final class Race {
    public static void main(String[] arguments) {
      Subject fft = Subject.fourier(Fourier.Kind.FFT, Real.FLOAT);
      Program program = fft.program(256, 256);
      DeviceLimits limits =
          new DeviceLimits(new KernelShape.Registers(48 << 10, 1024), 1 << 20, 1 << 20);
      ResidentPlan plan =
          (ResidentPlan) Planner.plan(program.graph(), limits, Strategy.SINGLE_PASS);
      KernelSource source = KernelSource.of(plan.passes().get(0), plan);
      Device device = OpenCl.devices().get(0);
      Kernel racy =
          device.kernel(
              source.text().replace("barrier(CLK_LOCAL_MEM_FENCE);", ""), KernelSource.ENTRY_POINT);
      Job job =
          new Job(
              program,
              1,
              List.of(ByteBuffer.allocateDirect(2048)),
              List.of(ByteBuffer.allocateDirect(2048)));
      try (Trip trip =
          new Trip(
              device,
              new DeviceMemory(limits.memoryBytes()),
              Footprint.of(plan, job.lengths()),
              Metrics.IGNORED)) {
        trip.compute(new CompiledPlan(plan, List.of(new Launch.Generated(source, racy))), job);
        trip.finish();
      }
    }
  }

  @Test
  void theGpuShapeRunsClean() throws Exception {
    assertThat(underOclgrind(Kernels.class)).contains("streamed 1");
    assertThat(log()).isEmpty();
  }

  @Test
  void aRacyKernelIsCaught() throws Exception {
    underOclgrind(Race.class);

    assertThat(log()).contains("data race");
  }

  /** Oclgrind exits with 0 whatever it finds, so only its log tells. */
  private String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  private String underOclgrind(Class<?> main) throws Exception {
    try (Stream<Path> found =
        Files.find(
            Path.of("/usr/lib"), 3, (path, attributes) -> path.endsWith("liboclgrind-rt-icd.so"))) {
      Path library =
          found.findFirst().orElseThrow(() -> new AssertionError("Oclgrind is not installed"));
      Files.writeString(folder.resolve("oclgrind.icd"), library + "\n");
    }
    return FreshJvm.run(
        main,
        Map.of(
            "OCL_ICD_VENDORS",
            folder + "/",
            // Oclgrind cannot run the intrinsics that its optimizer makes of shifts.
            "OCLGRIND_BUILD_OPTIONS",
            "-cl-opt-disable",
            "OCLGRIND_DATA_RACES",
            "1",
            "OCLGRIND_LOCAL_MEM_SIZE",
            "49152",
            "OCLGRIND_LOG",
            folder.resolve("log").toString()));
  }
}
