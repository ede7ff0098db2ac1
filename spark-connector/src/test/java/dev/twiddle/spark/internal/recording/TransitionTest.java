package dev.twiddle.spark.internal.recording;

import static java.math.MathContext.DECIMAL128;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.twiddle.Signals;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransitionTest {
  /** The powers of this filter's matrix lose about half their digits in double. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 256, 4999})
  void aStateDecaysAsItDoesSampleBySampleIn34Digits(int samples) {
    double[][] sos = Signals.butter(5, new double[] {0.5}, "highpass", 20_000);
    Sections sections = new Sections(sos);
    double[] state = sections.steadyAt(3);
    BigDecimal[] z = Arrays.stream(state).mapToObj(BigDecimal::new).toArray(BigDecimal[]::new);
    for (int i = 0; i < samples; i++) {
      BigDecimal x = BigDecimal.ZERO;
      for (int k = 0; k < sos.length; k++) {
        BigDecimal y = plus(z[2 * k], sos[k][0], x);
        z[2 * k] = plus(plus(z[2 * k + 1], sos[k][1], x), -sos[k][4], y);
        z[2 * k + 1] = plus(plus(BigDecimal.ZERO, sos[k][2], x), -sos[k][5], y);
        x = y;
      }
    }

    assertThat(new Transition(sections).after(state, samples))
        .containsExactly(
            Stream.of(z).mapToDouble(BigDecimal::doubleValue).toArray(), within(1e-15));
  }

  private static BigDecimal plus(BigDecimal sum, double weight, BigDecimal x) {
    return sum.add(x.multiply(new BigDecimal(weight, DECIMAL128)), DECIMAL128);
  }
}
