package dev.twiddle.examples.bench;

import static java.util.Objects.requireNonNull;

import dev.twiddle.examples.PlanMetrics;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Times {@code complex_abs(rfft(x))} over cached rows of doubles, written to the noop sink. */
final class JobBench {
  static final int ROW_LENGTH = 4096;

  private static final String TWIDDLE = "complex_abs(rfft(x))";
  private static final String UDF = "jtransforms(x)";
  private static final String ON_DEVICE = "Twiddle, OpenCL";

  /** The sums of two programs, each within 2e-15 of the truth, after Spark's own rounding. */
  private static final double CHECKSUM_TOLERANCE = 1e-12;

  private JobBench() {}

  static void report(int mib, boolean gpu) throws IOException {
    int rows = (int) (((long) mib << 20) / (ROW_LENGTH * Double.BYTES));
    int cores = Runtime.getRuntime().availableProcessors();
    System.out.printf(
        Locale.ROOT,
        "%nJobs: seconds for %s on %d MiB in rows of %d, and (time / Twiddle's on OpenCL).%n",
        TWIDDLE,
        mib,
        ROW_LENGTH);
    Map<String, Double> millis = timeInThisJvm(rows, cores);
    for (String library : gpu ? List.of("scipy", "cupy") : List.of("scipy")) {
      String name = "Arrow UDF over " + library;
      Peers.python(name, "arrow_udf.py", List.of(library, cores, rows, ROW_LENGTH))
          .forEach((length, time) -> millis.put(name, time));
    }
    double twiddle = requireNonNull(millis.get(ON_DEVICE));
    millis.forEach(
        (job, time) ->
            System.out.printf(
                Locale.ROOT, "%-28s %7.3f (%.2f)%n", job, time / 1000, time / twiddle));
  }

  private static Map<String, Double> timeInThisJvm(int rows, int cores) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .appName("Twiddle bench")
            .config("spark.sql.inMemoryColumnarStorage.batchSize", 128)
            .getOrCreate()) {
      DataType doubles = DataTypes.createArrayType(DataTypes.DoubleType, false);
      UDF1<Long, double[]> noise =
          id -> new SplittableRandom(id).doubles(ROW_LENGTH, -1, 1).toArray();
      spark.udf().register("noise", noise, doubles);
      spark.udf().register("jtransforms", new JTransformsUdf(), doubles);
      Dataset<Row> table =
          spark.range(0, rows, 1, cores).selectExpr("id", "noise(id) AS x").cache();

      double expected = checksum(table, UDF).collectAsList().get(0).getDouble(0);
      Map<String, Double> millis = new LinkedHashMap<>();
      millis.put("Scan alone", time(table, "x"));
      millis.put(ON_DEVICE, timeTwiddle(table, "opencl", expected));
      millis.put("Twiddle, JVM", timeTwiddle(table, "jvm", expected));
      millis.put("Java UDF over JTransforms", time(table, UDF));
      return millis;
    }
  }

  private static double timeTwiddle(Dataset<Row> table, String backend, double expected) {
    table.sparkSession().conf().set("spark.twiddle.backend", backend);
    Dataset<Row> query = checksum(table, TWIDDLE);
    double actual = query.collectAsList().get(0).getDouble(0);
    long rows = PlanMetrics.sum(query, backend.equals("jvm") ? "jvmRows" : "deviceRows");
    if (!(Math.abs(actual / expected - 1) < CHECKSUM_TOLERANCE) || rows != table.count()) {
      throw new IllegalStateException(
          backend + " gave " + actual + " from " + rows + " rows, and the UDF " + expected);
    }
    return time(table, TWIDDLE);
  }

  /** Takes another bin from each row, so that it covers them all and notices rows out of order. */
  private static Dataset<Row> checksum(Dataset<Row> table, String call) {
    return table.selectExpr("sum(" + call + "[CAST(id % " + (ROW_LENGTH / 2 + 1) + " AS int)])");
  }

  private static double time(Dataset<Row> table, String column) {
    return Timing.medianMillis(
        () ->
            Timing.nanosOf(
                () ->
                    table
                        .selectExpr("id", column)
                        .write()
                        .format("noop")
                        .mode("overwrite")
                        .save()));
  }
}
