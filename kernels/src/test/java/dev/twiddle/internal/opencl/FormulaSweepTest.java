package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.library.numpy.ArrayEval;
import dev.twiddle.internal.opencl.generator.KernelSource;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.Planner;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.testing.FormulaCase;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Sweeps;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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
    Real type = number % 2 == 0 ? Real.FLOAT : Real.DOUBLE;
    formula.check(device, type, /* framed= */ number % 3 > 0);
    assertThat(device.count(Metric.JVM_ROWS)).isZero();
    assertThat(device.count(Metric.DEVICE_ROWS)).isPositive();
  }

  @Test
  void namesAndNumbersReachNoKernel() {
    Set<List<String>> sources = new HashSet<>();
    for (String formula :
        List.of(
            "x -> mean(10 * log10(x + 1e-9) > 0.25) - x[[0, 3]] * (argmax(x) % 7)",
            "evil -> mean(20.5 * log10(evil + 3) > -8) - evil[[5, 1]] * (argmax(evil) % 11)")) {
      ValueType floats = ValueType.vector(Real.FLOAT);
      Term.Call call =
          Harness.call(
              ArrayEval.of(Formula.parse(formula), List.of(floats)), new Term.Column(0, floats));
      Program program =
          Harness.program(call, Harness.arguments(Values.zeros(Real.FLOAT, 100), List.of()));
      DeviceLimits limits =
          new DeviceLimits(
              TestDevice.Shape.REGISTERS.onDevice(), TestDevice.PLENTY, TestDevice.PLENTY);
      ResidentPlan plan =
          (ResidentPlan) Planner.plan(program.graph(), limits, Strategy.SINGLE_PASS);
      sources.add(plan.passes().stream().map(pass -> KernelSource.of(pass, plan).text()).toList());
    }
    assertThat(sources).hasSize(1);
  }

  /** A CPU has logarithms of its own, so they are held to OpenCL's bound over every exponent. */
  @ParameterizedTest
  @EnumSource
  void logarithmsAreWithinThreeUlps(Real precision) {
    boolean isFloat = precision == Real.FLOAT;
    Random dice = new Random(1);
    double[] x =
        Stream.of(
                DoubleStream.of(0, -0.0, -1, 1, 8, Double.NaN, 1 / 0.0, -1 / 0.0),
                dice.doubles(5000, 0.5, 2),
                dice.doubles(5000, isFloat ? -149 : -1074, isFloat ? 127 : 1023)
                    .map(e -> Math.pow(2, e)))
            .flatMapToDouble(part -> part)
            .map(value -> isFloat ? (float) value : value)
            .toArray();
    ValueType reals = ValueType.vector(precision);
    Formula formula = Formula.parse("x -> stack((log(x), log2(x), log10(x)), axis=1)");
    Term.Call call = Harness.call(ArrayEval.of(formula, List.of(reals)), new Term.Column(0, reals));
    List<Arguments> row = List.of(Harness.arguments(Values.of(precision, x), List.of()));
    Harness device = new Harness(TestDevice.backend(), Strategy.SINGLE_PASS);

    double[] actual = device.run(call, row).get(0).floats();
    double[] expected =
        new Harness(JvmBackend.INSTANCE, Strategy.SINGLE_PASS).run(call, row).get(0).floats();
    assertThat(device.count(Metric.DEVICE_ROWS)).isOne();
    for (int i = 0; i < expected.length; i++) {
      double ulp = isFloat ? Math.ulp((float) expected[i]) : Math.ulp(expected[i]);
      assertThat(actual[i])
          .as("of %s", x[i / 3])
          .isCloseTo(expected[i], within(Double.isFinite(ulp) ? 3 * ulp : 0));
    }
  }
}
