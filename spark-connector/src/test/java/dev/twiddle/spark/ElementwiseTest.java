package dev.twiddle.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The element-wise aggregates in Spark's plans. Python compares their values with numpy's. */
@Tag("slow")
class ElementwiseTest extends SparkSuite {
  /** Each has a built-in aggregate of the same name. */
  private static final List<String> STATISTICS =
      List.of("sum", "avg", "min", "max", "stddev", "median");

  private static final String ROW = "IF(id % 7 = 3, NULL, array(id, id * id % 11))";

  /** Spark does not register the classes of its own memory sink. */
  @Override
  public SparkConf conf() {
    return super.conf().remove("spark.kryo.registrationRequired");
  }

  /** The count of groups is past that at which Spark's aggregate changes to sorting. */
  @Test
  void agreesWithSparksAggregatesOfOneElement() {
    table(1500, 3, "id", ROW + " AS x").createOrReplaceTempView("numbers");
    assertPairsAgree("SELECT " + pairs("") + " FROM numbers GROUP BY id % 400", 400);
    assertPairsAgree("SELECT " + pairs("FILTER (WHERE id > 600)") + " FROM numbers", 1);
    assertPairsAgree(
        "SELECT elementwise_sum(DISTINCT slice(x, 2, 1))[0], double(sum(DISTINCT x[1])) FROM numbers",
        1);
  }

  @Test
  void runsOverGrowingSlidingAndWholeWindows() {
    table(40, 2, "id", ROW + " AS x").createOrReplaceTempView("numbers");
    for (String frame : List.of("", "ORDER BY id", "ORDER BY id ROWS 2 PRECEDING")) {
      assertPairsAgree(
          "SELECT " + pairs("OVER (PARTITION BY id % 2 " + frame + ")") + " FROM numbers", 40);
    }
  }

  /** Each of ours beside Spark's own. Spark's median takes no frame, but its percentile does. */
  private static String pairs(String clause) {
    return STATISTICS.stream()
        .map(
            name ->
                String.format(
                    "(elementwise_%s(x) %s)[1], double(%s %2$s)",
                    name,
                    clause,
                    name.equals("median") ? "percentile(x[1], 0.5)" : name + "(x[1])"))
        .collect(joining(", "));
  }

  private void assertPairsAgree(String query, int count) {
    List<Row> rows = spark.sql(query).collectAsList();
    assertThat(rows).hasSize(count);
    for (Row row : rows) {
      for (int i = 0; i < row.size(); i += 2) {
        assertThat(row.isNullAt(i)).as("%s", row).isEqualTo(row.isNullAt(i + 1));
        if (!row.isNullAt(i)) {
          assertThat(row.getDouble(i)).isCloseTo(row.getDouble(i + 1), within(1e-13));
        }
      }
    }
  }

  @Test
  void aCallAsTheArgumentIsBatchedOnceForAllItsAggregates() {
    spark.conf().set(BACKEND, "opencl");
    Dataset<Row> signals = table(30, 2, "id", signal("64") + " AS x");
    String spectrum = "(welch(x, nperseg => 16))";
    Dataset<Row> grouped =
        signals.selectExpr("elementwise_avg" + spectrum, "elementwise_max" + spectrum);
    Dataset<Row> windowed = signals.selectExpr("elementwise_avg" + spectrum + " OVER ()");
    double expected = signals.selectExpr("avg(" + spectrum + ".power[3])").head().getDouble(0);

    for (Dataset<Row> query : List.of(grouped, windowed)) {
      Row mean = query.collectAsList().get(0).getStruct(0);
      assertThat(mean.<Double>getList(0).get(3)).isEqualTo(3 / 16.0);
      assertThat(mean.<Double>getList(1).get(3)).isCloseTo(expected, within(1e-15));
      assertThat(operators(query)).hasSize(1);
      assertThat(metric(query, "deviceRows")).isEqualTo(30);
    }
  }

  @Test
  @SuppressWarnings("deprecation") // No other trigger stops after exactly one batch.
  void aStreamResumesFromItsCheckpoint(@TempDir java.io.File checkpoint) throws Exception {
    String select =
        STATISTICS.stream()
            .map(name -> "elementwise_" + name + "(named_struct('freq', array(0, 5), 'power', x))")
            .collect(joining(", ", "SELECT ", " FROM numbers WHERE x IS NOT NULL GROUP BY id % 2"));
    for (boolean nullableFields : List.of(false, true)) {
      spark.conf().set("spark.twiddle.nullableFields", nullableFields);
      spark
          .readStream()
          .format("rate-micro-batch")
          .option("rowsPerBatch", 3)
          .load()
          .selectExpr("value AS id")
          .selectExpr("id", ROW + " AS x")
          .createOrReplaceTempView("numbers");
      spark
          .sql(select)
          .writeStream()
          .format("memory")
          .queryName("streamed")
          .outputMode("complete")
          .option("checkpointLocation", checkpoint.getPath())
          .trigger(Trigger.Once())
          .start()
          .awaitTermination();
    }

    table(6, 1, "id", ROW + " AS x").createOrReplaceTempView("numbers");
    assertThat(spark.table("streamed").collectAsList())
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(spark.sql(select).collectAsList());
  }
}
