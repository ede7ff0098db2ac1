package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.internal.ring.Real;
import dev.twiddle.testing.Accuracy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Batching, routing and metrics, as a query shows them. */
class OperatorTest extends SparkSuite {
  @Override
  public SparkConf conf() {
    return super.conf().set("spark.twiddle.deviceMemory", "24m");
  }

  @Test
  void autoKeepsASmallPartitionOnTheJvmAndSendsALargeOneToTheDevice() {
    Dataset<Row> query =
        spark
            .range(0, 8000, 1, 2)
            .where("id < 8 OR id >= 4000")
            .selectExpr(signal("64") + " AS x")
            .localCheckpoint()
            .selectExpr("fft(x)");

    query.collectAsList();

    assertThat(metric(query, "jvmRows")).isEqualTo(8);
    assertThat(metric(query, "deviceRows"))
        .as("the short last batch stays there too")
        .isEqualTo(4000);
    assertThat(metric(query, "singlePassRows")).isEqualTo(4000);
    assertThat(metric(query, "batches")).isEqualTo(3);
    for (String time : List.of("readTime", "packTime", "transferTime", "kernelTime", "writeTime")) {
      assertThat(metric(query, time)).as(time).isPositive();
    }
    assertThat(metric(query, "jvmTime")).isPositive();
    assertThat(metric(query, "waitTime")).isPositive();
  }

  @Test
  void aRowLargerThanTheBudgetTakesTheColumnTwoPass() {
    int n = (32 << 20) / Double.BYTES;
    int bin = 1_234_567;
    spark
        .udf()
        .register(
            "tone",
            (Long id) ->
                IntStream.range(0, n)
                    .mapToDouble(
                        j -> Math.cos(2 * Math.PI * Math.IEEEremainder((double) j * bin, n) / n))
                    .toArray(),
            DataTypes.createArrayType(DataTypes.DoubleType, false));
    Dataset<Row> query = spark.range(0, 1, 1, 1).selectExpr("complex_abs(rfft(tone(id)))");

    double[] magnitudes = doubles(query.collectAsList().get(0).getList(0));

    double[] expected = new double[n / 2 + 1];
    expected[bin] = n / 2.0;
    Accuracy.assertWithin(Accuracy.of(Real.DOUBLE), magnitudes, expected, "a tone");
    assertThat(metric(query, "columnTwoPassRows")).isEqualTo(1);
    assertThat(metric(query, "jvmRows")).isZero();
  }

  @Test
  void aChainIsOneTripFromWhichOnlyItsResultReturns() {
    spark.conf().set(BACKEND, "opencl");
    Dataset<Row> query =
        table(5, 1, "id", signal("64") + " AS x").selectExpr("id", "complex_abs(rfft(x)) AS m");

    query.collectAsList();

    assertThat(query.queryExecution().executedPlan().nodeName())
        .as("no projection above")
        .isEqualTo("Twiddle");
    assertThat(metric(query, "launches")).isEqualTo(1);
    assertThat(metric(query, "bytesToDevice")).isEqualTo(5 * 64 * Double.BYTES);
    assertThat(metric(query, "bytesFromDevice")).isEqualTo(5 * 33 * Double.BYTES);
  }

  @Test
  void rowsOfMixedLengthsComeBackInOrderFromBothBackends() {
    spark.conf().set("spark.twiddle.batchBytes", "16k");
    spark.conf().set("spark.twiddle.minDeviceBytes", "1k");
    String length = "element_at(array(256, 128, 3), CAST(id % 3 + 1 AS int))";
    Dataset<Row> query =
        table(90, 1, "id", "IF(id % 10 = 9, NULL, " + signal(length) + ") AS x")
            .selectExpr("fft(x)", "x", "id");

    List<Row> rows = query.collectAsList();

    assertThat(rows).extracting(row -> row.getLong(2)).hasSize(90).isSorted();
    for (Row row : rows) {
      assertThat(row.isNullAt(0)).isEqualTo(row.isNullAt(1));
      if (!row.isNullAt(0)) {
        Accuracy.assertWithin(
            Accuracy.of(Real.DOUBLE),
            interleave(row.getStruct(0)),
            exactFft(doubles(row.getList(1))),
            "row " + row.get(2));
      }
    }
    assertThat(metric(query, "jvmRows")).as("the rows of length 3").isEqualTo(27);
    assertThat(metric(query, "deviceRows")).isEqualTo(54);
    assertThat(metric(query, "batches")).isGreaterThan(4);
  }

  @Test
  void anAnalysisIsOneUploadFromWhichOnlyItsPeaksReturn() {
    spark.conf().set(BACKEND, "opencl");
    Dataset<Row> query =
        table(5, 1, signal("1024") + " AS x")
            .selectExpr("spectral_peaks(welch(complex_abs(hilbert(x))), 2)");
    query.collectAsList();
    assertThat(operators(query)).hasSize(1);
    assertThat(metric(query, "batches")).isEqualTo(1);
    assertThat(metric(query, "bytesToDevice")).isEqualTo(5 * 1024 * Double.BYTES);
    assertThat(metric(query, "bytesFromDevice"))
        .as("a power and a bin for each peak")
        .isEqualTo(5 * 2 * 2 * Double.BYTES);
  }

  @Test
  void aStrategyCanBeForced() {
    spark.conf().set(BACKEND, "opencl");
    spark.conf().set("spark.twiddle.strategy", "six-step");
    Dataset<Row> query = table(3, 1, signal("6") + " AS x").selectExpr("fft(x)");

    query.collectAsList();

    assertThat(metric(query, "sixStepRows")).isEqualTo(3);
  }

  @Test
  void passedThroughColumnsCountTowardsABatchUnlessNothingNeedsThem() {
    spark.conf().set("spark.twiddle.batchBytes", "100k");
    Dataset<Row> rows = table(100, 1, "array(1D, 2D) AS x", "repeat('a', 10240) AS wide");
    Dataset<Row> passing = rows.selectExpr("fft(x)", "wide");
    Dataset<Row> dropping = rows.selectExpr("size(fft(x).re)");

    passing.collectAsList();
    dropping.collectAsList();

    assertThat(metric(passing, "batches")).isEqualTo(10);
    assertThat(metric(dropping, "batches")).isEqualTo(1);
  }

  @Test
  void aLimitStopsShortOfABadRowAndOfAFailingArgument() {
    Dataset<Row> rows = table(10, 1, "id", "array(1D, IF(id = 5, NULL, 2D)) AS x");
    String failing = "fft(array(1D, IF(id = 5, CAST(raise_error('boom') AS double), 2D)))";

    assertThat(rows.selectExpr("fft(x)", failing).head(5))
        .asInstanceOf(org.assertj.core.api.InstanceOfAssertFactories.ARRAY)
        .hasSize(5);
    assertThatThrownBy(() -> rows.selectExpr("fft(x)").head(6))
        .hasMessageContaining("fft: element 1");
    assertThatThrownBy(() -> rows.selectExpr(failing).head(6)).hasMessageContaining("boom");
  }

  @Test
  void eachRowKeepsItsInputFile(@TempDir Path folder) throws IOException {
    for (int i = 1; i <= 3; i++) {
      Files.writeString(folder.resolve(i + ".json"), ("{\"x\": [" + i + "]}\n").repeat(3));
    }
    spark.conf().set("spark.sql.files.minPartitionNum", "1");
    spark.conf().set("spark.twiddle.batchBytes", "700");
    Dataset<Row> query =
        spark.read().json(folder.toString()).selectExpr("ntt(x, 17)[0]", "input_file_name()");

    assertThat(query.collectAsList())
        .hasSize(9)
        .allSatisfy(row -> assertThat(row.getString(1)).endsWith("/" + row.get(0) + ".json"));
    assertThat(metric(query, "batches")).as("batches that span files").isEqualTo(2);
  }

  @Test
  void aBadSettingNamesItsKey() {
    Dataset<Row> rows = table(1, 1, "array(1D) AS x");

    spark.conf().set(BACKEND, "cuda");
    assertThatThrownBy(() -> rows.selectExpr("fft(x)").collectAsList())
        .hasMessageContainingAll(BACKEND, "opencl", "cuda");
    spark.conf().unset(BACKEND);
    spark.conf().set("spark.twiddle.deviceMemory", "1g");
    assertThatThrownBy(() -> rows.selectExpr("fft(x)").collectAsList())
        .hasMessageContaining("when the application starts");
  }

  @Test
  void autoLeavesSmallIntegersToBigIntegerHoweverManyThereAre() {
    spark.conf().set("spark.twiddle.minDeviceBytes", "0");
    Dataset<Row> query = table(3, 1, "X'0102' AS a").selectExpr("bigint_mul(a, a)");
    query.collectAsList();
    assertThat(metric(query, "jvmRows")).isEqualTo(3);
  }
}
