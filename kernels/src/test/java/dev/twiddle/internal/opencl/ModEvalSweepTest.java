package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.ResidueFormulas;
import dev.twiddle.testing.Sweeps;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Formulas over residues against BigInteger, on the device. */
@Tag("slow")
class ModEvalSweepTest {
  /** One modulus for each kind of arithmetic. Each case compiles about ten kernels. */
  private static Stream<String> moduli() {
    return Sweeps.FULL
        ? Stream.of(
            "babybear", "goldilocks", "9223372036854775783", "bn254", "10", "9223372036854775806")
        : Stream.of("babybear", "9223372036854775806", "bn254");
  }

  @ParameterizedTest
  @MethodSource("moduli")
  void matchesBigInteger(String name) {
    Modulo modulus = Modulo.parse(name);
    ResidueFormulas formulas = new ResidueFormulas(modulus, 7, 1);
    check(TestDevice.Shape.REGISTERS, formulas, formulas.everyStep());
    for (int seed = 0; Sweeps.FULL && seed < 4; seed++) {
      formulas = new ResidueFormulas(modulus, 100 + seed, seed);
      check(TestDevice.shapes().get(seed % TestDevice.shapes().size()), formulas, formulas.any(3));
    }
  }

  private static void check(
      TestDevice.Shape shape, ResidueFormulas formulas, ResidueFormulas.Part formula) {
    Harness device =
        new Harness(TestDevice.backend(shape.onDevice(), TestDevice.PLENTY), Strategy.SINGLE_PASS);
    formulas.check(device, formula);
    assertThat(device.count(Metric.DEVICE_ROWS)).isEqualTo(2);
  }
}
