package dev.twiddle.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference and the yardstick are themselves checked against the plain definitions. */
class ReferenceTest {
  @Test
  void theDftIsTheDefiningSum() {
    int n = 60;
    double[] x = new Random(1).doubles(2L * n, -1, 1).toArray();
    double[] sums = new double[2 * n];
    for (int k = 0; k < n; k++) {
      for (int j = 0; j < n; j++) {
        double angle = -2 * Math.PI * (j * k % n) / n;
        sums[2 * k] += x[2 * j] * Math.cos(angle) - x[2 * j + 1] * Math.sin(angle);
        sums[2 * k + 1] += x[2 * j] * Math.sin(angle) + x[2 * j + 1] * Math.cos(angle);
      }
    }

    Accuracy.assertWithin(2e-15, Reference.dft(x, -1), sums, "the reference");
  }

  @Test
  void theNttIsTheDefiningSum() {
    List<BigInteger> x = LongStream.rangeClosed(1, 6).mapToObj(BigInteger::valueOf).toList();

    assertThat(Reference.ntt(x, BigInteger.valueOf(7), 3, false)).containsExactly(0, 3, 6, 4, 2, 5);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1 + 1e-14, Double.NaN})
  void theYardstickRefusesAnError(double wrong) {
    assertThatThrownBy(
            () -> Accuracy.assertWithin(2e-15, new double[] {wrong}, new double[] {1}, "one"))
        .isInstanceOf(AssertionError.class);
  }
}
