package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.twiddle.Operation;
import dev.twiddle.Signals;
import dev.twiddle.Transforms;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.testing.Accuracy;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Filters whose poles are so near the unit circle that a state in float would ruin them. */
class HardFiltersTest {
  private static final double FS = 48_000;

  /** Noise on the offset of gravity. Each sample is a float, so both precisions can take it. */
  private static double[] noise(int length) {
    return new Random(18).doubles(length, 8.81, 10.81).map(v -> (float) v).toArray();
  }

  @TestFactory
  Stream<DynamicTest> aHighPassAtHalfAHertzOverAMillionSamples() {
    return checks(Signals.butter(4, new double[] {0.5}, "highpass", FS), noise(1_000_000));
  }

  @TestFactory
  Stream<DynamicTest> aNarrowBandPassOfHighOrder() {
    return checks(Signals.butter(10, new double[] {995, 1005}, "bandpass", FS), noise(100_000));
  }

  private static Stream<DynamicTest> checks(double[][] sos, double[] x) {
    double[] exact = inTwiceThePrecision(sos, x);
    // The promise is four times the error of scipy, which runs this same loop in double.
    double doubleBound = 4 * error(inDouble(sos, x), exact);
    float[] floats = new float[x.length];
    IntStream.range(0, x.length).forEach(i -> floats[i] = (float) x[i]);
    return Stream.of("jvm", "opencl")
        .map(
            backend ->
                dynamicTest(
                    backend,
                    () -> {
                      Transforms on = Transforms.create().with("spark.twiddle.backend", backend);
                      double[] wide = on.apply(Operation.onDoubles().sosfilt(sos), x);
                      float[] narrow = on.apply(Operation.onFloats().sosfilt(sos), floats);
                      double[] widened =
                          IntStream.range(0, x.length).mapToDouble(i -> narrow[i]).toArray();

                      assertThat(error(wide, exact)).isLessThan(doubleBound);
                      assertThat(error(widened, exact)).isLessThan(Accuracy.of(Real.FLOAT));
                      assertThat(on.metrics())
                          .containsEntry(backend.equals("jvm") ? "jvmRows" : "deviceRows", 2L);
                    }));
  }

  private static double error(double[] actual, double[] exact) {
    return Values.of(Real.DOUBLE, actual).relativeErrorFrom(Values.of(Real.DOUBLE, exact));
  }

  private static double[] inDouble(double[][] sos, double[] signal) {
    double[] x = signal.clone();
    for (double[] section : sos) {
      double first = 0;
      double second = 0;
      for (int i = 0; i < x.length; i++) {
        double y = section[0] * x[i] + first;
        first = section[1] * x[i] - section[4] * y + second;
        second = section[2] * x[i] - section[5] * y;
        x[i] = y;
      }
    }
    return x;
  }

  /** The difference equation of each section, as it is written. */
  private static double[] inTwiceThePrecision(double[][] sos, double[] signal) {
    Wide[] x = Arrays.stream(signal).mapToObj(v -> new Wide(v, 0)).toArray(Wide[]::new);
    for (double[] section : sos) {
      Wide[] y = new Wide[x.length];
      for (int i = 0; i < x.length; i++) {
        y[i] = new Wide(0, 0).plus(section[0], x[i]);
        for (int k = 1; k <= Math.min(2, i); k++) {
          y[i] = y[i].plus(section[k], x[i - k]).plus(-section[3 + k], y[i - k]);
        }
      }
      x = y;
    }
    return Arrays.stream(x).mapToDouble(Wide::high).toArray();
  }

  /** A number as the sum of two doubles, which has about 32 digits. */
  private record Wide(double high, double low) {
    Wide plus(double factor, Wide other) {
      double product = factor * other.high;
      Wide sum = sumOf(high, product);
      double rest = Math.fma(factor, other.high, -product) + factor * other.low + low;
      return sumOf(sum.high, sum.low + rest);
    }

    private static Wide sumOf(double a, double b) {
      double sum = a + b;
      double taken = sum - a;
      return new Wide(sum, (a - (sum - taken)) + (b - taken));
    }
  }
}
