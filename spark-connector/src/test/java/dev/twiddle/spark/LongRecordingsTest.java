package dev.twiddle.spark;

import static dev.twiddle.spark.RecordingChecks.BY;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.twiddle.SegmentOptions;
import dev.twiddle.internal.ring.Real;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The methods of {@link Distributed} that take recordings. */
class LongRecordingsTest extends SparkSuite {
  /** Compiling each of these many small queries would take longer than running it. */
  @Override
  public SparkConf conf() {
    return super.conf().set(BACKEND, "jvm").set("spark.sql.codegen.wholeStage", "false");
  }

  @ParameterizedTest
  @CsvSource({"1, FLOAT", "2, DOUBLE"})
  void eachMethodEqualsTheRowFunction(long seed, Real precision) {
    RecordingChecks checks = new RecordingChecks(spark, seed, precision);
    checks.all(checks.blocks);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    IF(id = 2, 9, id)  | array(1D)                          | block 2 of (site = north, unit = NULL) is missing
    id + 1             | array(1D)                          | block 0 of (site = north, unit = NULL) is missing
    IF(id = 4, 3, id)  | array(1D)                          | block 3 of (site = north, unit = NULL) is a duplicate
    nullif(id, 2)      | array(1D)                          | are numbered from 0, but one is NULL
    id                 | IF(id = 2, NULL, array(1D))        | block 2 of (site = north, unit = NULL) is NULL
    id                 | array_repeat(1D, IF(id = 0, 2, 3)) | block 0 of (site = north, unit = NULL) has 2 samples
    id                 | array_repeat(1D, int(4 - id))      | block 4 of (site = north, unit = NULL) is empty
    id                 | array(1D, nullif(id, 3))           | block 3 of (site = north, unit = NULL) is bad: element 1
    id                 | array(1D)                          | NULL), there are 5 samples, fewer than nperseg, which is 8
    id                 | array(array(1D))                   | x must be an array of numbers
    """)
  void aBadBlockFailsWithItsKeyAndNumber(String block, String x, String message) {
    Dataset<Row> blocks =
        spark
            .range(0, 5, 1, 2)
            .selectExpr("'north' AS site", "int(NULL) AS unit", block + " AS block", x + " AS x");
    SegmentOptions options = SegmentOptions.defaults().withNperseg(8);
    assertThatThrownBy(() -> Distributed.welch(blocks, lit(1), options, BY).collectAsList())
        .hasMessageContainingAll("welch: ", message);
  }

  @Test
  void theFiltersRefuseAMissingBlockAndARecordingWithinItsPadding() {
    double[][] sos = {{1, 0, 0, 1, -0.5, 0}};
    Dataset<Row> blocks = table(6, 2, "'north' AS site", "id AS block", "array(1D) AS x");
    assertThatThrownBy(
            () -> Distributed.sosfilt(sos, blocks.where("block <> 2"), "site").collectAsList())
        .hasMessageContaining("sosfilt: block 2 of (site = north) is missing");
    assertThatThrownBy(() -> Distributed.sosfiltfilt(sos, blocks, "site").collectAsList())
        .hasMessageContaining(
            "(site = north), there are 6 samples, but it needs more than the padding of 6");
  }

  @Test
  void theBlocksRunOnTheDevice() {
    double[][] sos = {{1, 0, 0, 1, -0.5, 0}};
    spark.conf().set(BACKEND, "opencl");
    Dataset<Row> query =
        Distributed.sosfilt(sos, table(3, 1, "id AS block", "array_repeat(1D, 300) AS x"));
    double[] result =
        query.collectAsList().stream()
            .flatMapToDouble(row -> Arrays.stream(doubles(row.getList(1))))
            .toArray();

    double[] stepResponse =
        IntStream.range(0, 900).mapToDouble(i -> 2 - Math.pow(0.5, i)).toArray();
    assertThat(result).containsExactly(stepResponse, within(1e-15));
    assertThat(metric(query, "singlePassRows")).isEqualTo(3);
    assertThat(metric(query, "jvmRows")).isZero();
  }

  @Test
  void aBlocksSpectrumAndItsWeightAreOneOperator() {
    Dataset<Row> query =
        Distributed.welch(table(3, 1, "id AS block", signal("300") + " AS x"), lit(1));
    assertThat(query.collectAsList()).hasSize(1);
    assertThat(operators(query)).hasSize(1);
    assertThat(metric(query, "jvmRows")).isEqualTo(3);
  }

  @Test
  void blocksThatMoveBetweenReadsAreRefused() {
    // Each stage sees the blocks one place further on.
    spark.udf().register("stage", () -> TaskContext.get().stageId(), DataTypes.IntegerType);
    Dataset<Row> blocks =
        spark.range(0, 20, 1, 2).selectExpr("(id + stage()) % 20 AS block", "array(1D) AS x");
    assertThatThrownBy(() -> Distributed.overlap(blocks, 1, 1).collectAsList())
        .hasMessageContaining("between two reads; cache or checkpoint the blocks");
  }

  @Test
  void onlyEdgesAreShuffled() throws Exception {
    Dataset<Row> blocks = table(8, 2, "id AS block", signal("20000") + " AS x");
    LongAdder written = new LongAdder();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd end) {
            written.add(end.taskMetrics().shuffleWriteMetrics().bytesWritten());
          }
        };
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().addSparkListener(listener);
    assertThat(Distributed.overlap(blocks, 100, 100).collectAsList()).hasSize(8);
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().removeSparkListener(listener);
    long edges = 7 * 200 * Double.BYTES;
    assertThat(written.sum()).isBetween(edges * 9 / 10, 2 * edges);
  }

  @Test
  void aLongTableKeepsItsKeysAndItsShortLastBlocks() {
    Dataset<Row> table =
        spark
            .range(0, 23, 1, 2)
            .selectExpr("nullif(id % 2, 0) AS `a.b`", "id DIV 2 AS index", "id * id AS value");
    Dataset<Row> blocks = Distributed.toBlocks(table, 5, "`a.b`");
    assertThat(Distributed.toLongTable(blocks, "`a.b`").collectAsList())
        .containsExactlyInAnyOrderElementsOf(table.collectAsList());
    assertThatThrownBy(
            () -> Distributed.toBlocks(table.where("value <> 81"), 5, "`a.b`").collectAsList())
        .hasMessageContaining(
            "block 0 of (a.b = 1) must have each index from 0 to 4 once, but has 4 rows");
  }

  @Test
  void noBlocksGiveNoRows() {
    Dataset<Row> none = spark.range(0).selectExpr("id AS block", "array(1D) AS x");
    assertThat(Distributed.welch(none, lit(1)).collectAsList()).isEmpty();
  }
}
