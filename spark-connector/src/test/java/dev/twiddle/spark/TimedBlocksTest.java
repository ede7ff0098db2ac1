package dev.twiddle.spark;

import static java.util.stream.Collectors.groupingBy;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.internal.ring.Factors;
import dev.twiddle.spark.internal.recording.TimeAxis;
import dev.twiddle.spark.internal.recording.TimedBlocks;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blocks from timed readings, with spans so short that every recording has many seams. */
@Tag("slow")
class TimedBlocksTest extends SparkSuite {
  private static final TimedBlocks SHORT_SPANS = new TimedBlocks(200, 64);
  private static final int BLOCK_LENGTH = 77;

  /** For each kind of recording, the time of reading {@code id} in periods, and which are kept. */
  private static final Map<String, List<String>> KINDS =
      Map.of(
          "even", List.of("id", "true"),
          "one reading", List.of("id", "id = 7"),
          "drifting", List.of("id * 1.004", "true"),
          "jittered", List.of("id + 0.28 * sin(id * id)", "id NOT BETWEEN 390 AND 420"),
          "gaps at seams", List.of("id", "id % 200 NOT IN (199, 0) AND id <> 77 OR id = 0"),
          "gap over spans", List.of("id + 0.2 * sin(id * id)", "id NOT BETWEEN 150 AND 798"),
          "pairs across seams", List.of("id DIV 2 + IF(id < 2, 0, id % 2 / 10 - 0.05)", "true"),
          "five to a period", List.of("id / 5", "true"));

  @Override
  public SparkConf conf() {
    return super.conf().set(BACKEND, "jvm").set("spark.sql.codegen.wholeStage", "false");
  }

  @Test
  void eachKindOfRecordingEqualsCollectSignal() {
    Dataset<Row> readings =
        KINDS.entrySet().stream()
            .map(
                kind ->
                    readings(kind.getValue().get(0), kind.getValue().get(1))
                        .withColumn("kind", lit(kind.getKey())))
            .reduce(Dataset::union)
            .orElseThrow();
    assertEqualsCollectSignal(
        readings,
        ReadingOptions.defaults().withGaps("linear").withDuplicates("mean"),
        "'linear', NULL, 'mean'");
  }

  @Test
  void packetsAreSpreadAcrossSeams() {
    assertEqualsCollectSignal(
        readings("id DIV 12 * 12", "id DIV 12 NOT IN (16, 17)").withColumn("kind", lit("packets")),
        ReadingOptions.defaults().withGaps("zero").withSequence(col("id")),
        "'zero', sequence => id");
  }

  @Test
  void whatCannotBeRepairedAtASeamIsAnError() {
    Dataset<Row> broken = readings("id", "id NOT BETWEEN 190 AND 610");
    assertThatThrownBy(() -> blocks(broken, ReadingOptions.defaults()).collectAsList())
        .hasMessageContaining("a gap of 422 periods lies between");
    assertThatThrownBy(
            () ->
                blocks(broken, ReadingOptions.defaults().withGaps("zero").withMaxGap(420))
                    .collectAsList())
        .hasMessageContaining("max_gap allows a fill of 420");
    Dataset<Row> uneven = readings("id / 3.3 + 0.1 * sin(id * id)", "true");
    assertThatThrownBy(
            () -> blocks(uneven, ReadingOptions.defaults().withDuplicates("mean")).collectAsList())
        .hasMessageContaining("fit no one grid");
  }

  @ParameterizedTest
  @CsvSource({
    "tinyint, -100, 100, 200",
    "bigint, 1700000000123456789, 1700000000123456790, 1",
    "float, 0.5, 2.75, 2.25",
    "'decimal(20, 9)', 1700000000.123456789, 1700000000.373456789, 0.25",
    "timestamp, 2024-03-31 01:59:59.5, 2024-03-31 03:00:01, 1.5",
    "timestamp_ntz, 2024-03-31 01:59:59.5, 2024-03-31 03:00:01, 3601.5",
    "date, 2024-02-20, 2024-03-05, 14"
  })
  void eachTypeOfTimeIsCountedInTheUnitOfFs(
      String type, String first, String second, double apart) {
    spark.conf().set("spark.sql.session.timeZone", "Europe/Berlin");
    TimeAxis axis = new TimeAxis(DataType.fromDDL(type));
    Column from = lit(first).cast(type);
    Column to = lit(second).cast(type);
    Row row = spark.range(1).select(axis.between(from, to), axis.plus(from, lit(apart)), to).head();
    assertThat(row.getDouble(0)).isEqualTo(apart);
    assertThat(row.get(1)).isEqualTo(row.get(2));
  }

  /** At 100 Hz. */
  private Dataset<Row> readings(String periods, String kept) {
    return spark
        .range(0, 2000, 1, 2)
        .where(kept)
        .selectExpr(
            "id",
            "timestamp_micros(1700000000000000 + bigint(round(10000 * (" + periods + ")))) AS t",
            "float(sin(id)) AS v");
  }

  private static Dataset<Row> blocks(Dataset<Row> readings, ReadingOptions options, String... by) {
    return SHORT_SPANS.apply(
        readings, col("t"), col("v"), lit(100), BLOCK_LENGTH, options.values, List.of(by));
  }

  private static void assertEqualsCollectSignal(
      Dataset<Row> readings, ReadingOptions options, String sql) {
    Map<String, List<Row>> actual =
        blocks(readings, options, "kind").collectAsList().stream()
            .collect(groupingBy(row -> row.getString(0)));
    List<Row> whole =
        readings
            .groupBy("kind")
            .agg(expr("collect_signal(t, v, 100, " + sql + ")"))
            .collectAsList();
    assertThat(actual).hasSameSizeAs(whole);
    for (Row recording : whole) {
      List<Float> x = recording.getStruct(1).getList(2);
      Instant t0 = recording.getStruct(1).getTimestamp(0).toInstant();
      List<Row> blocks = actual.get(recording.getString(0));
      assertThat(blocks.stream().map(block -> block.getLong(1)).sorted())
          .as(recording.getString(0))
          .isEqualTo(LongStream.range(0, Factors.ceilDiv(x.size(), BLOCK_LENGTH)).boxed().toList());
      for (Row block : blocks) {
        int start = BLOCK_LENGTH * (int) block.getLong(1);
        assertThat(block.<Float>getList(2))
            .as("%s from %s", recording.getString(0), start)
            .isEqualTo(x.subList(start, Math.min(x.size(), start + BLOCK_LENGTH)));
        assertThat(block.getTimestamp(3).toInstant()).isEqualTo(t0.plusMillis(10L * start));
      }
    }
  }
}
