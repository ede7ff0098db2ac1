package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.testing.FormulaCase;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Sweeps;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Random formulas against numpy, on the device. */
class FormulaSweepTest {
  /** Each formula compiles a few kernels of its own. */
  private static final int COUNT = Sweeps.FULL ? 500 : 12;

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> agreesWithNumpy() {
    List<FormulaCase> cases = FormulaCase.all();
    return IntStream.range(0, COUNT)
        .mapToObj(
            i -> DynamicTest.dynamicTest(cases.get(i).toString(), () -> check(cases.get(i), i)));
  }

  private static void check(FormulaCase formula, int number) {
    TestDevice.Shape shape = TestDevice.shapes().get(number / 2 % TestDevice.shapes().size());
    Harness device =
        new Harness(TestDevice.backend(shape.onDevice(), TestDevice.PLENTY), Strategy.SINGLE_PASS);
    formula.check(device, Real.values()[number % 2], /* framed= */ number % 3 > 0);
    assertThat(device.count(Metric.JVM_ROWS)).isZero();
    assertThat(device.count(Metric.DEVICE_ROWS)).isPositive();
  }
}
