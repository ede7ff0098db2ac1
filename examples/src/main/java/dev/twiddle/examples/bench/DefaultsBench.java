package dev.twiddle.examples.bench;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Times jobs on both sides of the default {@code minDeviceBytes} and {@code batchBytes}. */
final class DefaultsBench {
  private static final String MAGNITUDES = "complex_abs(rfft(x))";

  /** From the least arithmetic for each byte to the most. */
  private static final List<String> CALLS = List.of("fftshift(x)", MAGNITUDES, "welch(x).power");

  private static final List<Integer> PARTITION_KIB = List.of(256, 1 << 10, 4 << 10, 16 << 10);
  private static final int PARTITIONS_FOR_EACH_CORE = 4;

  private DefaultsBench() {}

  static void report(int mib) throws IOException {
    try (SparkSession spark = SparkJobs.session()) {
      reportBatchSizes(SparkJobs.noise(spark, mib), mib);
      reportRouting(spark);
    }
  }

  private static void reportBatchSizes(Dataset<Row> table, int mib) {
    Map<String, Double> millis = new LinkedHashMap<>();
    // Without this, the first size would pay for the JIT compiler.
    SparkJobs.time(table.selectExpr("id", MAGNITUDES));
    for (String size : List.of("1m", "2m", "4m", "8m", "16m")) {
      millis.put(size, time(table, MAGNITUDES, "batchBytes", size));
    }
    Timing.print(MAGNITUDES + " on " + mib + " MiB by batchBytes", millis, "4m");
    table.unpersist();
  }

  private static void reportRouting(SparkSession spark) {
    int partitions = PARTITIONS_FOR_EACH_CORE * Runtime.getRuntime().availableProcessors();
    System.out.println("\nMilliseconds for " + partitions + " partitions, and (auto / jvm).");
    System.out.printf(
        Locale.ROOT, "%-22s %9s %8s %8s %8s%n", "call", "KiB each", "jvm", "opencl", "auto");
    for (int kib : PARTITION_KIB) {
      Dataset<Row> table = SparkJobs.noise(spark, (partitions * kib) >> 10, partitions);
      for (String call : CALLS) {
        double device = time(table, call, "backend", "opencl");
        double jvm = time(table, call, "backend", "jvm");
        double auto = time(table, call, "backend", "auto");
        System.out.printf(
            Locale.ROOT,
            "%-22s %9d %8.1f %8.1f %8.1f (%.2f)%n",
            call,
            kib,
            jvm,
            device,
            auto,
            auto / jvm);
      }
      table.unpersist();
    }
  }

  private static double time(Dataset<Row> table, String call, String setting, String value) {
    String key = "spark.twiddle." + setting;
    table.sparkSession().conf().set(key, value);
    double millis = SparkJobs.time(table.selectExpr("id", call));
    table.sparkSession().conf().unset(key);
    return millis;
  }
}
