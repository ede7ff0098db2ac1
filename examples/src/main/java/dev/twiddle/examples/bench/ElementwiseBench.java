package dev.twiddle.examples.bench;

import static org.apache.spark.sql.functions.expr;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Times the mean of cached rows, element by element. Neither way uses a device. */
final class ElementwiseBench {
  private static final String TWIDDLE = "elementwise_avg";

  /** Spark's plain sums of numbers from -1 to 1 round by far less than this. */
  private static final double TOLERANCE = 1e-12;

  private ElementwiseBench() {}

  static void report(int mib) throws IOException {
    try (SparkSession spark = SparkJobs.session()) {
      Dataset<Row> table = SparkJobs.noise(spark, mib);
      // Spark's own aggregate changes to sorting once a task has met 128 keys.
      for (int groups : List.of(1, 1000)) {
        String key = "id % " + groups + " AS key";
        Dataset<Row> whole = table.groupBy(expr(key)).agg(expr(TWIDDLE + "(x) AS x"));
        Dataset<Row> exploded =
            table
                .selectExpr(key, "posexplode(x)")
                .groupBy("key", "pos")
                .agg(expr("avg(col) AS avg"));
        check(whole, exploded);

        Map<String, Double> millis = new LinkedHashMap<>();
        millis.put("Scan alone", SparkJobs.time(table));
        millis.put(TWIDDLE, SparkJobs.time(whole));
        millis.put("posexplode and avg", SparkJobs.time(exploded));
        Timing.print(
            "the mean of "
                + mib
                + " MiB in rows of "
                + SparkJobs.ROW_LENGTH
                + ", in "
                + groups
                + (groups == 1 ? " group" : " groups"),
            millis,
            TWIDDLE);
      }
    }
  }

  private static void check(Dataset<Row> whole, Dataset<Row> exploded) {
    Row worst =
        exploded
            .where("key = 0")
            .join(whole.where("key = 0"), "key")
            .selectExpr("max(abs(x[pos] - avg))")
            .head();
    if (!(worst.getDouble(0) < TOLERANCE)) {
      throw new IllegalStateException(TWIDDLE + " differs from avg by " + worst.getDouble(0));
    }
  }
}
