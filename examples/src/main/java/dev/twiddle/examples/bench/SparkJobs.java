package dev.twiddle.examples.bench;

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
}
