package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.library.exact.Ntt;
import dev.twiddle.internal.library.fourier.ComplexArithmetic;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.memory.Box;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.opencl.generator.KernelSource;
import dev.twiddle.internal.opencl.runtime.Commands;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceBuffer;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.Planner;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.testing.Accuracy;
import dev.twiddle.testing.Field;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Subject;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Promises other than accuracy, on both kernel shapes. */
@Execution(ExecutionMode.CONCURRENT)
class BehaviourTest {
  private static final Subject RFFT = Subject.fourier(Fourier.Kind.RFFT, Real.FLOAT);
  private static final int N = 360;

  static List<TestDevice.Shape> shapes() {
    return TestDevice.shapes();
  }

  private static Harness harness(TestDevice.Shape shape, long memory) {
    return new Harness(TestDevice.backend(shape.onDevice(), memory), Strategy.SINGLE_PASS);
  }

  private static List<double[]> transform(Harness harness, List<Values> rows) {
    return harness
        .run(RFFT.term(), rows.stream().map(row -> Harness.arguments(row, RFFT.sizes(N))).toList())
        .stream()
        .map(Values::floats)
        .toList();
  }

  private static List<Values> noise(int rows) {
    Random random = new Random(rows);
    return Stream.generate(() -> RFFT.noise(N, random)).limit(rows).toList();
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void aRowGivesTheSameBitsAloneInABatchBesideNansAndUnderATightBudget(TestDevice.Shape shape) {
    Harness roomy = harness(shape, TestDevice.PLENTY);
    Harness tight = harness(shape, 24 << 10);
    List<Values> rows = noise(37);
    rows.get(4).floats()[7] = Double.NaN;
    rows.get(5).floats()[0] = Double.POSITIVE_INFINITY;

    List<double[]> alone = rows.stream().map(row -> transform(roomy, List.of(row)).get(0)).toList();

    assertThat(transform(roomy, rows)).containsExactlyElementsOf(alone);
    assertThat(transform(tight, rows)).containsExactlyElementsOf(alone);
    assertThat(tight.count(Metric.LAUNCHES)).as("slices of the batch").isGreaterThan(4);
    assertThat(
            IntStream.range(0, rows.size())
                .filter(i -> !Arrays.stream(alone.get(i)).allMatch(Double::isFinite)))
        .containsExactly(4, 5);
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void rowsAreCutAndPaddedInTheLoad(TestDevice.Shape shape) {
    Harness harness = harness(shape, TestDevice.PLENTY);
    List<Values> rows =
        IntStream.of(1, 101, 359, 361, 1000).mapToObj(n -> RFFT.noise(n, new Random(n))).toList();

    List<double[]> results = transform(harness, rows);

    for (int i = 0; i < rows.size(); i++) {
      RFFT.verify(
          N,
          Values.of(Real.FLOAT, Arrays.copyOf(rows.get(i).floats(), N)),
          Values.of(Complex.FLOAT, results.get(i)));
    }
    assertThat(harness.count(Metric.LAUNCHES)).isEqualTo(rows.size());
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void paddedRowsOfAnyLengthShareOneKernel(TestDevice.Shape shape) {
    DeviceLimits limits = new DeviceLimits(shape.onDevice(), TestDevice.PLENTY, TestDevice.PLENTY);

    Stream<String> sources =
        IntStream.range(1, N)
            .mapToObj(length -> RFFT.program(length, N))
            .map(
                program ->
                    (ResidentPlan) Planner.plan(program.graph(), limits, Strategy.SINGLE_PASS))
            .map(plan -> KernelSource.of(plan.passes().get(0), plan).text());

    assertThat(sources.distinct()).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(Real.class)
  void magnitudesNeitherOverflowNorUnderflow(Real precision) {
    double[] units =
        IntStream.rangeClosed(
                precision == Real.FLOAT ? -126 : -1022, precision == Real.FLOAT ? 125 : 1021)
            .mapToDouble(exponent -> Math.scalb(1.0, exponent))
            .toArray();
    double[] triangles =
        Arrays.stream(units).flatMap(unit -> DoubleStream.of(3 * unit, -4 * unit)).toArray();
    double[] special = {0, 0, Double.NaN, 1, Double.NaN, Double.NEGATIVE_INFINITY};
    Term.Call abs =
        Harness.call(ComplexArithmetic.COMPLEX_ABS, new Term.Column(0, precision.complex()));
    for (Backend backend : List.of(TestDevice.backend(), JvmBackend.INSTANCE)) {
      List<Values> results =
          new Harness(backend, Strategy.SINGLE_PASS)
              .run(
                  abs,
                  Stream.of(triangles, special)
                      .map(z -> Harness.arguments(Values.of(precision.complex(), z), List.of()))
                      .toList());

      for (int i = 0; i < units.length; i++) {
        assertThat(results.get(0).floats()[i] / units[i] / 5)
            .isCloseTo(1, Offset.offset(Accuracy.of(precision)));
      }
      assertThat(results.get(1).floats()).containsExactly(0, Double.NaN, Double.POSITIVE_INFINITY);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SINGLE_PASS", "COLUMN_TWO_PASS"})
  void aChainMayChangeItsField(Strategy strategy) {
    Subject inner = Subject.ntt(Field.GOLDILOCKS, Word.LONG);
    Term.Call chain = Harness.call(new Ntt(PrimeField.BABYBEAR, true), inner.term());
    Values x = inner.noise(4, new Random(7));

    Values result =
        new Harness(TestDevice.backend(), strategy)
            .run(chain, List.of(Harness.arguments(x, List.of())))
            .get(0);

    assertThat(result.words())
        .isEqualTo(Field.BABYBEAR.transform(Field.GOLDILOCKS.transform(x.words(), false), true));
  }

  @Test
  void theSelfTestNoticesAWrongAnswer() {
    Backend wrong =
        new Backend() {
          @Override
          public HostMemory allocate(int bytes) {
            return HostMemory.onHeap(bytes);
          }

          @Override
          public void prepare(Program program, Strategy least) {}

          @Override
          public void run(List<Job> jobs, Strategy least, Metrics metrics) {
            JvmBackend.INSTANCE.run(jobs, least, metrics);
            jobs.get(0)
                .results()
                .get(0)
                .putFloat(400, jobs.get(0).results().get(0).getFloat(400) + 0.01f);
          }
        };

    assertThat(SelfTest.errorOf(wrong)).isGreaterThan(Real.FLOAT.accuracy());
  }

  @Test
  void aBuildFailureAndAnUnknownDeviceSayWhy() {
    assertThatThrownBy(() -> TestDevice.get().kernel("__kernel void k() { nonsense; }", "k"))
        .hasMessageContaining("nonsense");
    assertThatThrownBy(() -> OpenClProvider.choose("abacus"))
        .hasMessageContaining("does not match spark.twiddle.device=abacus");
  }

  @Test
  void aRegionMustFitBothBuffersExactly() {
    Box region = new Box(3, 4, 2, 2, 10, 30);
    ByteBuffer host = ByteBuffer.allocateDirect(3 + 30 + 10 + 4);
    IntStream.range(0, host.capacity()).forEach(i -> host.put(i, (byte) i));
    ByteBuffer dense = ByteBuffer.allocateDirect(16);
    Device device = TestDevice.get();
    try (DeviceBuffer exact = device.allocate(16);
        DeviceBuffer small = device.allocate(15);
        Commands commands = device.begin()) {
      assertThatThrownBy(() -> commands.upload(host.slice(0, 46), region, exact))
          .hasMessageContaining("needs 47 bytes");
      assertThatThrownBy(() -> commands.upload(host, region, small))
          .hasMessageContaining("needs 16 bytes");
      commands.upload(host, region, exact);
      commands.download(exact, dense);
      commands.finish();
    }
    assertThat(IntStream.range(0, 16).map(dense::get))
        .containsExactly(3, 4, 5, 6, 13, 14, 15, 16, 33, 34, 35, 36, 43, 44, 45, 46);
  }
}
