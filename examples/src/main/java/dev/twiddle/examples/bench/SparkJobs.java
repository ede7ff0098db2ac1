package dev.twiddle.examples.bench;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** What the benchmarks of whole jobs share. */
final class SparkJobs {
  static final String CACHED_BATCH_ROWS = "spark.sql.inMemoryColumnarStorage.batchSize";

  private SparkJobs() {}

  static SparkSession session() {
    SparkSession spark = SparkSession.builder().appName("Twiddle bench").getOrCreate();
    spark.conf().set(CACHED_BATCH_ROWS, 128);
    spark.conf().set("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors());
    return spark;
  }

  /** Milliseconds to write a query to the noop sink. */
  static double time(Dataset<Row> query) {
    return Timing.medianMillis(
        () -> Timing.nanosOf(() -> query.write().format("noop").mode("overwrite").save()));
  }

  static void print(String work, Map<String, Double> millis, String unit) {
    System.out.println("\nSeconds for " + work + ", and (time / that of " + unit + ").");
    millis.forEach(
        (job, time) ->
            System.out.printf(
                Locale.ROOT,
                "%-28s %7.3f (%.2f)%n",
                job,
                time / 1000,
                time / requireNonNull(millis.get(unit))));
  }
}
