package dev.twiddle.internal.library.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.testing.Accuracy;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ElementwiseStateTest {
  private static final ValueType.Array DOUBLES = ValueType.vector(Real.DOUBLE);

  /** Rows go to random partial states, which are stored, read back and merged. */
  @Test
  void agreesWithExactArithmeticHoweverTheRowsAreSplit() {
    Random random = new Random(16);
    for (int round = 0; round < 60; round++) {
      double offset = List.of(0.0, 1e12, -3.0).get(round % 3);
      int width = 1 + random.nextInt(5);
      double[][] rows =
          Stream.generate(() -> random.doubles(width, offset - 1, offset + 1).toArray())
              .limit(2 + random.nextInt(round < 3 ? 20000 : 40))
              .toArray(double[][]::new);
      for (Statistic statistic : Statistic.values()) {
        double[] actual = aggregate(statistic, 1 + random.nextInt(6), random, rows);
        for (int i = 0; i < width; i++) {
          int position = i;
          double expected =
              exactly(
                  statistic, Stream.of(rows).map(row -> new BigDecimal(row[position])).toList());
          assertThat(Math.abs(actual[i] - expected))
              .as("%s in round %d", statistic, round)
              .isLessThanOrEqualTo(Accuracy.of(Real.DOUBLE) * Math.abs(expected));
        }
      }
    }
  }

  private static double exactly(Statistic statistic, List<BigDecimal> values) {
    int n = values.size();
    BigDecimal sum = values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    BigDecimal mean = sum.divide(BigDecimal.valueOf(n), MathContext.DECIMAL128);
    return switch (statistic) {
      case SUM -> sum.doubleValue();
      case AVG -> mean.doubleValue();
      case MIN -> Collections.min(values).doubleValue();
      case MAX -> Collections.max(values).doubleValue();
      case STDDEV ->
          Math.sqrt(
              values.stream()
                      .map(value -> value.subtract(mean).pow(2))
                      .reduce(BigDecimal.ZERO, BigDecimal::add)
                      .doubleValue()
                  / (n - 1));
      case MEDIAN -> {
        List<BigDecimal> sorted = values.stream().sorted().toList();
        yield sorted.get((n - 1) / 2).add(sorted.get(n / 2)).doubleValue() / 2;
      }
    };
  }

  /** The expected values are numpy's, but for the sum that numpy rounds to 0. */
  @Test
  void infinityAndNanStayInTheirPosition() {
    double inf = Double.POSITIVE_INFINITY;
    double nan = Double.NaN;
    double[][] rows = {{inf, 1, inf, 1, 1e100}, {1, 2, -inf, nan, 3}, {2, inf, 0, 2, -1e100}};
    Map<Statistic, double[]> expected =
        Map.of(
            Statistic.SUM, new double[] {inf, inf, nan, nan, 3},
            Statistic.AVG, new double[] {inf, inf, nan, nan, 1},
            Statistic.MIN, new double[] {1, 1, -inf, nan, -1e100},
            Statistic.MAX, new double[] {inf, inf, inf, nan, 1e100},
            Statistic.STDDEV, new double[] {nan, nan, nan, nan, 1e100},
            Statistic.MEDIAN, new double[] {2, 2, 0, nan, 3});
    Random random = new Random(1);
    for (int parts : List.of(1, 2, 2, 3, 3, 9)) {
      expected.forEach(
          (statistic, values) ->
              assertThat(aggregate(statistic, parts, random, rows))
                  .as("%s", statistic)
                  .usingComparatorWithPrecision(0.0)
                  .isEqualTo(values));
    }
  }

  /** The rows are not there to be copied, so the refusal must come before any allocation. */
  @Test
  void aRowPastTheLimitIsRefused() {
    Operand huge = Operand.of(() -> Layout.MAX_NUMBERS + 1, row -> {});
    assertThatThrownBy(() -> new ElementwiseState(of(Statistic.SUM)).add(huge, new RowScratch()))
        .hasMessage("a row may hold 33554432 numbers, but one has 33554433");
  }

  @Test
  void aMedianRefusesAGroupPastItsLimit() {
    assertThatThrownBy(() -> new Medians(1024).add(new double[1024], 32768))
        .hasMessageStartingWith("a group may hold 33554432 numbers, which is 32768 rows of 1024");
    assertThatThrownBy(() -> new Medians(1024).merge(new Medians(1024), 20000, 20000))
        .hasMessageContaining("32768 rows");
  }

  /**
   * Checkpoints hold these bytes, so the file is never rewritten. A line has the statistic, the
   * form of its rows, a state, and the numbers of its result.
   */
  @TestFactory
  Stream<DynamicTest> readsAndWritesVersion1() throws IOException {
    try (var file = getClass().getResourceAsStream("/elementwise-state-v1.txt")) {
      return new String(file.readAllBytes(), java.nio.charset.StandardCharsets.UTF_8)
          .lines()
          .map(line -> line.split(";"))
          .map(fields -> dynamicTest(fields[0] + " of " + fields[1], () -> checkStored(fields)));
    }
  }

  private static void checkStored(String[] fields) {
    String form = fields[1];
    ElementwiseFunction function =
        new ElementwiseFunction(
            Statistic.valueOf(fields[0]),
            new ValueType.Array(
                form.contains("complex") ? Complex.FLOAT : Real.FLOAT, form.contains("matrix")),
            form.contains("spectrum"));
    ElementwiseState state =
        ElementwiseState.deserialize(function, HexFormat.of().parseHex(fields[2]));

    Value result = state.result();
    assertThat(result == null ? "null" : Arrays.toString(numbers(result))).isEqualTo(fields[3]);
    assertThat(state.serialize()).asHexString().isEqualToIgnoringCase(fields[2]);
  }

  @Test
  void aStateOfALaterVersionOrOfAnotherQueryIsRefused() {
    byte[] least = new ElementwiseState(of(Statistic.MIN)).serialize();
    assertThatThrownBy(() -> ElementwiseState.deserialize(of(Statistic.MIN), new byte[] {2}))
        .hasMessageContaining("version 2");
    for (ElementwiseFunction changed :
        List.of(of(Statistic.MAX), new ElementwiseFunction(Statistic.MIN, DOUBLES, true))) {
      assertThatThrownBy(() -> ElementwiseState.deserialize(changed, least))
          .hasMessageContaining("needs a new checkpoint");
    }
  }

  private static ElementwiseFunction of(Statistic statistic) {
    return new ElementwiseFunction(statistic, DOUBLES, false);
  }

  private static double[] aggregate(
      Statistic statistic, int parts, Random random, double[][] rows) {
    ElementwiseFunction function = of(statistic);
    List<ElementwiseState> partial =
        Stream.generate(() -> new ElementwiseState(function)).limit(parts).toList();
    RowScratch scratch = new RowScratch();
    for (double[] row : rows) {
      partial
          .get(random.nextInt(parts))
          .add(Operand.of(() -> row.length, bytes -> bytes.asDoubleBuffer().put(row)), scratch);
    }
    ElementwiseState total = new ElementwiseState(function);
    partial.forEach(part -> total.merge(ElementwiseState.deserialize(function, part.serialize())));
    return numbers(total.result());
  }

  private static double[] numbers(Value value) {
    if (value instanceof Value.Struct spectrum) {
      return spectrum.fields().stream()
          .flatMapToDouble(field -> Arrays.stream(numbers(field)))
          .toArray();
    }
    ArrayValue array =
        value instanceof Value.Matrix matrix ? matrix.elements() : (ArrayValue) value;
    return IntStream.range(0, array.row().capacity() / Double.BYTES)
        .mapToDouble(array::real)
        .toArray();
  }
}
