package dev.twiddle.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Resumes a streaming checkpoint that commit c6b90d3 wrote on Spark 3.5, by one call of {@link
 * #runOneBatch}. That batch brought the even samples from 0 to 6, and the next brings the odd ones.
 * The checkpoint stands for users' data, so it is never written again.
 */
class ReleasedCheckpointTest extends SparkSuite {
  private static final File RELEASED =
      new File(System.getProperty("twiddle.root"), "spark-connector/src/test/resources/released");

  /** Spark does not register the classes of its own memory sink. */
  @Override
  public SparkConf conf() {
    return super.conf().remove("spark.kryo.registrationRequired");
  }

  @Test
  void resumesWithEverySample(@TempDir File checkpoint) throws Exception {
    FileUtils.copyDirectory(new File(RELEASED, "checkpoint"), checkpoint);
    spark.conf().set("spark.sql.session.timeZone", "UTC");
    spark.conf().set("spark.sql.ansi.enabled", "true");

    runOneBatch(spark, checkpoint);

    Row signals = spark.table("signals").selectExpr("CAST(struct(*) AS string)").head();
    String x = "[-0.5, 0.5, 3.5, 8.5, 15.5, 24.5, 35.5, 48.5], 0}";
    assertThat(signals.getString(0))
        .isEqualTo(
            String.join(
                ", ",
                "{{-4, 1.0, " + x,
                "{-1.0, 4.0, " + x,
                "{-2.0, 2.0, " + x,
                "{0.00, 4.0, " + x,
                "{0.0000000000000000000001, 1.0, " + x,
                "{2026-01-01, 1.0, " + x,
                "{1970-01-01 00:00:00, 100.0, " + x,
                "{0, 1.0, [-0.5, 0.5, 3.5, 8.5, 0.0, 24.5, 35.5, 48.5], 1}",
                "null",
                "{0, 0.501, [-0.5, 3.5, 15.5, 35.5], 0}}"));
  }

  @SuppressWarnings("deprecation") // No other trigger stops after exactly one batch.
  static void runOneBatch(SparkSession spark, File checkpoint) throws Exception {
    spark
        .readStream()
        .format("rate-micro-batch")
        .option("rowsPerBatch", 4)
        .load()
        .createOrReplaceTempView("ticks");
    spark
        .sql(FileUtils.readFileToString(new File(RELEASED, "streaming.sql"), UTF_8))
        .writeStream()
        .format("memory")
        .queryName("signals")
        .outputMode("complete")
        .option("checkpointLocation", checkpoint.getPath())
        .trigger(Trigger.Once())
        .start()
        .awaitTermination();
  }
}
