package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.Operation;
import dev.twiddle.Step;
import dev.twiddle.Transforms;
import dev.twiddle.internal.opencl.runtime.NativeObjects;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.testing.Accuracy;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' kernels and host steps in a chain. */
class UserStepTest extends SparkSuite {
  private static final String RAGGED =
      signal("element_at(array(24, 7, 64), CAST(id % 3 + 1 AS int))");
  private static final UserKernel MASK =
      kernel("int kept", "out[at] = i < kept ? in[at] : (element) 0;");

  /** The body sees its element as {@code i}, and its place in the output as {@code at}. */
  private static UserKernel kernel(String parameters, String body) {
    return UserKernel.of(
        """
    #pragma OPENCL EXTENSION cl_khr_fp64 : enable
    __kernel void mine(__global const element *in, __global element *out, uint inLength, uint outLength, %s) {
      size_t i = get_global_id(0), row = get_global_id(1), at = row * outLength + i;
      %s
    }
    """
            .formatted(parameters, body),
        "mine");
  }

  private static void keepTwoBins(Step.Batch batch) {
    for (int row = 0; row < batch.rows(); row++) {
      batch.out().put(batch.outOffset(row), batch.in(), batch.inOffset(row), 4 * Double.BYTES);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"float", "double"})
  void oneSourceTakesRaggedRowsOfEitherPrecision(String type) {
    kernel(
            "float gain, __constant int *offsets",
            "out[at] = in[row * inLength + 2 * i] * gain + offsets[i % 2];")
        .arg(2.0)
        .arg(new int[] {0, 8})
        .force32BitArgs(true)
        .outLength(n -> n / 2)
        .register(spark, "decimate");
    Dataset<Row> query =
        table(9, 2, "CAST(" + RAGGED + " AS array<" + type + ">) AS x")
            .selectExpr(
                "decimate(x)",
                "transform(sequence(0, size(x) DIV 2 - 1), i -> CAST(x[CAST(2 * i AS int)] * 2D + i % 2 * 8 AS "
                    + type
                    + "))");

    assertThat(query.collectAsList())
        .hasSize(9)
        .allSatisfy(row -> assertThat(row.getList(0)).isEqualTo(row.getList(1)));
    assertThat(metric(query, "deviceRows"))
        .as("under auto, though the partitions are small")
        .isEqualTo(9);
  }

  @Test
  void aKernelSharesItsChainsTripAndAHostStepGivesTheSame() {
    spark.conf().set(BACKEND, "opencl");
    MASK.arg(2).register(spark, "kernel_mask");
    HostStep.of(UserStepTest::keepTwoBins).register(spark, "host_mask");
    Dataset<Row> rows =
        table(
            5,
            1,
            "transform(sequence(0, 63), j -> id + cos(pi() * j / 32) + sin(pi() * j / 4)) AS x");
    Dataset<Row> query = rows.selectExpr("irfft(kernel_mask(rfft(x)))");

    List<Row> masked = query.collectAsList();

    for (int id = 0; id < 5; id++) {
      int level = id;
      Accuracy.assertWithin(
          2 * Accuracy.of(Real.DOUBLE),
          doubles(masked.get(id).getList(0)),
          IntStream.range(0, 64).mapToDouble(j -> level + Math.cos(Math.PI * j / 32)).toArray(),
          "the slow wave");
    }
    assertThat(metric(query, "batches")).isEqualTo(1);
    assertThat(metric(query, "bytesToDevice")).isEqualTo(5 * 64 * Double.BYTES);
    assertThat(metric(query, "bytesFromDevice")).isEqualTo(5 * 64 * Double.BYTES);
    Dataset<Row> hosted = rows.selectExpr("irfft(host_mask(rfft(x)))");
    assertThat(hosted.collectAsList()).isEqualTo(masked);
    assertThat(metric(hosted, "deviceRows")).isEqualTo(5);
  }

  @Test
  void onlyAKernelWithAJvmFormRunsOnTheJvm() {
    spark.conf().set(BACKEND, "jvm");
    Dataset<Row> rows = table(1, 1, "array(1D, 0D, 0D, 0D) AS x");
    Column spectrum = functions.rfft(rows.col("x"));

    assertThat(
            rows.select(MASK.arg(2).jvmForm(UserStepTest::keepTwoBins).apply(spectrum))
                .head()
                .getStruct(0)
                .getList(0))
        .containsExactly(1.0, 1.0, 0.0);
    assertThatThrownBy(() -> rows.select(MASK.arg(2).apply(spectrum)).head())
        .hasMessageContainingAll("has no JVM form", "backend is jvm");
  }

  @Test
  void aKernelIsAnOperationForRddsAndArrays() {
    Operation<double[], double[]> firstTwo = Operation.onDoubles().apply(MASK.arg(2));
    double[] row = {1, 2, 3};

    assertThat(TwiddleRDD.map(jsc().parallelize(List.of(row)), firstTwo).collect())
        .containsExactly(new double[] {1, 2, 0});
    assertThat(Transforms.create().apply(firstTwo, row)).containsExactly(1, 2, 0);
  }

  @Test
  void aBatchMayHaveMoreRowsThanAGpusGrid() {
    List<double[]> rows = IntStream.range(0, 200_000).mapToObj(i -> new double[] {i}).toList();

    List<double[]> same =
        Transforms.create().applyAll(Operation.onDoubles().apply(MASK.arg(1)), rows);

    assertThat(Arrays.deepEquals(same.toArray(), rows.toArray())).isTrue();
  }

  @Test
  void aLongIsNeverTruncated() {
    assertThat(MASK.force32BitArgs()).isFalse();
    UserKernel narrow = MASK.force32BitArgs(true);
    assertThat(narrow.force32BitArgs()).isTrue();
    assertThat(
            Transforms.create()
                .apply(Operation.onDoubles().apply(narrow.arg(1L)), new double[] {5, 6}))
        .containsExactly(5, 0);
    assertThatThrownBy(() -> narrow.arg(1L << 31)).hasMessageContaining("2147483648 does not fit");
    assertThatThrownBy(() -> MASK.arg(1L << 31).force32BitArgs(true))
        .hasMessageContaining("2147483648 does not fit");
  }

  @Test
  void aMistakeIsNamedLeaksNothingAndSparesTheNextQuery() {
    spark.conf().set(BACKEND, "opencl");
    Dataset<Row> rows = table(3, 1, "array(1D, 2D) AS x");
    Column x = rows.col("x");
    List<Row> right = rows.select(MASK.arg(1).apply(x)).collectAsList();
    long live = NativeObjects.live();
    Map<UserKernel, String> mistakes =
        Map.of(
            kernel("int k", "out[at] = misspelt;").arg(1),
            "(?s).*[:(]4[:)].*misspelt.*",
            UserKernel.of("__kernel void one(__global int *out) { *out = 1; }", "other"),
            "(?s).*no __kernel named other.*",
            MASK,
            "(?s).*has the 5 parameters.*passed the 4 arguments.*",
            MASK.arg(1L),
            "(?s).*'int kept', but is passed 'long' 1; force32BitArgs.*",
            MASK.arg(1f),
            "(?s).*'int kept', but is passed 'float'.*",
            kernel("uint k", "out[at] = k;").arg(-1),
            "(?s).*'uint k', but is passed 'int' -1.*",
            kernel("__constant int *k", "out[at] = 0;").arg(new int[1 << 23]),
            "(?s).*'__constant int\\* k', but is passed '__global const int\\*'.*",
            kernel("__local int *k", "out[at] = 0;").arg(new int[] {1}),
            "(?s).*'__local int\\* k', but is passed '__global const int\\*'.*");

    mistakes.forEach(
        (kernel, message) ->
            assertThatThrownBy(() -> rows.select(kernel.apply(x)).collectAsList())
                .hasMessageMatching(message));
    HostStep throwing =
        HostStep.of(
            batch -> {
              throw new IOException("no calibration");
            });
    assertThatThrownBy(() -> rows.select(throwing.apply(functions.fft(x))).collectAsList())
        .rootCause()
        .isInstanceOf(IOException.class)
        .hasMessage("no calibration");

    assertThat(rows.select(MASK.arg(1).apply(x)).collectAsList()).isEqualTo(right);
    assertThat(NativeObjects.live()).isEqualTo(live);
  }
}
