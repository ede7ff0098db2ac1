package dev.twiddle.examples.bench;

import static org.apache.spark.sql.functions.expr;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Times the way from a cached long table to one array for each key. */
final class CollectBench {
  private static final String TWIDDLE = "collect_signal(t, v).x";
  private static final String BUILT_IN = "sort_array(collect_list(struct(t, v))).v";

  private CollectBench() {}

  static void report(long readings) throws IOException {
    try (SparkSession spark = SparkJobs.session()) {
      Dataset<Row> all = table(spark, readings);
      Dataset<Row> tenth = table(spark, readings / 10);
      if (!checksum(all, TWIDDLE).equals(checksum(all, BUILT_IN))) {
        throw new IllegalStateException(TWIDDLE + " differs from " + BUILT_IN);
      }
      Map<String, Double> millis = new LinkedHashMap<>();
      millis.put("Scan alone", SparkJobs.time(all));
      millis.put("collect_signal", SparkJobs.time(arrays(all, TWIDDLE)));
      millis.put("The same on a tenth", SparkJobs.time(arrays(tenth, TWIDDLE)));
      millis.put("sort_array(collect_list)", SparkJobs.time(arrays(all, BUILT_IN)));
      Timing.print(
          readings + " readings into rows of " + SparkJobs.ROW_LENGTH, millis, "collect_signal");
    }
  }

  private static Dataset<Row> table(SparkSession spark, long readings) {
    spark.conf().unset(SparkJobs.CACHED_BATCH_ROWS);
    Dataset<Row> table =
        spark
            .range(readings)
            .selectExpr(
                "id DIV " + SparkJobs.ROW_LENGTH + " AS key",
                "int(id % " + SparkJobs.ROW_LENGTH + ") AS t",
                "rand(1) AS v")
            .cache();
    table.count();
    return table;
  }

  private static Dataset<Row> arrays(Dataset<Row> table, String call) {
    return table.groupBy("key").agg(expr(call).as("x"));
  }

  private static Row checksum(Dataset<Row> table, String call) {
    return arrays(table, call).selectExpr("bit_xor(xxhash64(key, x))").head();
  }
}
