package dev.twiddle.internal.library.filter.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.twiddle.BadRowException;
import dev.twiddle.Signals;
import dev.twiddle.internal.value.Value;
import dev.twiddle.testing.Accuracy;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The designs' own sweep against scipy is in Python. */
class FilterDesignTest {
  /** Each line is a name, its arguments and its result, which dev/filter_design_cases.py wrote. */
  @TestFactory
  Stream<DynamicTest> agreesWithScipyAndLibrosa() throws IOException {
    try (var file = getClass().getResourceAsStream("/filter-design-cases.txt")) {
      return new String(file.readAllBytes(), java.nio.charset.StandardCharsets.UTF_8)
          .lines()
          .map(
              line ->
                  dynamicTest(line.substring(0, Math.min(60, line.length())), () -> check(line)));
    }
  }

  private static void check(String line) {
    String[] fields = line.split(";");
    double[][] given =
        Stream.of(fields)
            .skip(1)
            .map(field -> Stream.of(field.split(" ")).mapToDouble(Double::parseDouble).toArray())
            .toArray(double[][]::new);
    double[] a = given[0];
    double[] actual =
        switch (fields[0]) {
          case "lfilter_zi" -> SteadyState.lfilterZi(a, given[1]);
          case "sosfilt_zi" -> flat(SteadyState.sosfiltZi(Arrays.copyOf(given, given.length - 1)));
          case "savgol_coeffs" ->
              SavitzkyGolay.coefficients((int) a[0], (int) a[1], (int) a[2], a[3], a[4]);
          case "mel" -> melMatrix(a);
          default -> throw new AssertionError(fields[0]);
        };
    Accuracy.assertWithin(1e-13, actual, given[given.length - 1], fields[0]);
  }

  private static double[] melMatrix(double[] a) {
    int bins = (int) a[1] / 2 + 1;
    return MelBank.triangles(a[0], (int) a[1], (int) a[2], a[3], a[4], a[5] == 1, a[6] == 1)
        .stream()
        .flatMapToDouble(
            triangle -> {
              double[] row = new double[bins];
              double[] weights = triangle.weights();
              System.arraycopy(weights, 0, row, triangle.firstBin(), weights.length);
              return Arrays.stream(row);
            })
        .toArray();
  }

  private static double[] flat(double[][] rows) {
    return Stream.of(rows).flatMapToDouble(Arrays::stream).toArray();
  }

  /** A polynomial of the highest degree that the window holds passes through every sample. */
  @Test
  void theHighestDegreeInterpolates() {
    for (int position = 0; position < 21; position++) {
      double[] impulse = new double[21];
      impulse[position] = 1;
      assertThat(SavitzkyGolay.coefficients(21, 20, 0, 1, position))
          .containsExactly(impulse, within(1e-10));
    }
  }

  @Test
  void aDesignIsMadeOnceForEachRate() {
    Value first = lowpass().apply(List.of(100, 8000.0));
    assertThat(lowpass().apply(List.of(100, 16000.0))).isNotEqualTo(first);
    assertThat(lowpass().apply(List.of(new double[] {100}, 8000))).isSameAs(first);
  }

  private static IirDesign lowpass() {
    return new IirDesign(false, 4, BandType.LOWPASS);
  }

  /** Whatever the scale of the arguments, the sections are finite or there is a clear error. */
  @Test
  void extremeArgumentsGiveSectionsOrABadRow() {
    Random random = new Random(18);
    int refused = 0;
    for (int i = 0; i < 2000; i++) {
      BandType type = List.of(BandType.values()).get(i % 4);
      double[] wn =
          random
              .doubles(type.edges())
              .map(u -> Math.pow(10, -(random.nextInt(8) == 0 ? 320 : 12) * u))
              .map(small -> random.nextBoolean() ? small : 1 - small)
              .sorted()
              .toArray();
      double rp = Math.pow(10, random.nextInt(8) == 0 ? 640 * random.nextDouble() - 320 : 0);
      try {
        assertThat(flat(Iir.cheby1(1 + random.nextInt(12), rp, wn, type, 2)))
            .matches(all -> Arrays.stream(all).allMatch(Double::isFinite));
      } catch (BadRowException clear) {
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 1500);
  }

  @Test
  void whatHasNoAnswerIsRefused() {
    assertThatThrownBy(() -> SteadyState.lfilterZi(new double[] {1}, new double[] {1, -1}))
        .hasMessageContaining("no steady state");
    assertThatThrownBy(() -> SteadyState.sosfiltZi(new double[][] {{1, 0, 0, 0, 1, 0}}))
        .hasMessageContaining("must not be zero");
    assertThatThrownBy(() -> SavitzkyGolay.coefficients(3, 3, 0, 1, 1))
        .hasMessage("polyorder is 3, but must be below the window's length of 3");
    assertThatThrownBy(() -> MelBank.triangles(8000, 16, 3, 4000, 4000, false, true))
        .hasMessageContaining("4000.0 and 4000.0");
  }

  @Test
  void plainArraysGetTheSameDesigns() {
    double[] band = {100, 400};
    assertThat(Signals.butter(2, band, "band", 1000)[1][4])
        .isCloseTo(1.120066409471261, within(1e-15));
    assertThat(Signals.cheby1(2, 1, band, "bandstop", 1000))
        .isDeepEqualTo(Iir.cheby1(2, 1, band, BandType.BANDSTOP, 1000));
    assertThat(Signals.iirnotch(50, 30, 250)[0][0]).isCloseTo(0.9794827609814495, within(1e-15));
    assertThat(Signals.firwin(7, new double[] {0.3}, "hamming", true, 2)[3])
        .isCloseTo(0.37704052675155686, within(1e-15));
  }
}
