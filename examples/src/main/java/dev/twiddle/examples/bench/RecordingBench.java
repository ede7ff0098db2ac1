package dev.twiddle.examples.bench;

import static dev.twiddle.spark.functions.sosfilt;
import static dev.twiddle.spark.functions.welch;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.twiddle.Detrend;
import dev.twiddle.Initial;
import dev.twiddle.Scaling;
import dev.twiddle.SegmentOptions;
import dev.twiddle.Signals;
import dev.twiddle.spark.Distributed;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/**
 * Times the spectrum and the filter of one long recording of floats, beside the row functions on
 * its blocks apart. A timing includes the call, which plans the reads of the blocks.
 */
final class RecordingBench {
  private static final int BLOCK_LENGTH = 1 << 16;
  private static final double FS = 360;

  /** The filter that takes the wander out of an ECG. */
  private static final double[][] HIGHPASS = Signals.butter(4, new double[] {0.5}, "highpass", FS);

  private static final double TONE = 45;

  private RecordingBench() {}

  static void report(int mib, long points) throws IOException {
    try (SparkSession spark = SparkJobs.session()) {
      spark.conf().set(SparkJobs.CACHED_BATCH_ROWS, 16);
      // The short recording is first, so that it warms up Spark's planner for the long one.
      for (long share : List.of(4, 1)) {
        long samples = Math.max(BLOCK_LENGTH, ((long) mib << 20) / Float.BYTES / share);
        Dataset<Row> blocks =
            recording(spark, samples, Runtime.getRuntime().availableProcessors()).cache();
        compare(
            "welch",
            samples,
            () -> blocks.select(welch(col("x"), lit(FS))),
            () -> Distributed.welch(blocks, lit(FS)));
        compare(
            "sosfilt",
            samples,
            () -> blocks.select(sosfilt(lit(HIGHPASS), col("x"))),
            () -> Distributed.sosfilt(HIGHPASS, blocks));
        blocks.unpersist();
      }
    }
    try (SparkSession spark = SparkJobs.smallCluster()) {
      Dataset<Row> blocks = recording(spark, points, 2);
      double seconds = Timing.nanosOf(() -> filterAndCheck(blocks)) / 1e9;
      System.out.printf(
          Locale.ROOT,
          "%nsosfilt and then welch of %d floats, on two executors with 1 GiB heaps, took %.1f s.%n",
          points,
          seconds);
    }
  }

  /** Each query is built anew each time, so that no shuffle of it serves twice. */
  private static void compare(
      String name, long samples, Supplier<Dataset<Row>> apart, Supplier<Dataset<Row>> whole) {
    Map<String, Runnable> jobs = new LinkedHashMap<>();
    jobs.put("Each block apart", () -> SparkJobs.run(apart.get()));
    jobs.put("The whole recording", () -> SparkJobs.run(whole.get()));
    Timing.print(
        name + " of " + samples + " floats", Timing.medianMillisInTurns(jobs), "Each block apart");
  }

  /** The offset must go, and all the power must be in the tone's bin. An edge would spread some. */
  private static void filterAndCheck(Dataset<Row> blocks) {
    SegmentOptions options =
        SegmentOptions.defaults()
            .withWindow("boxcar")
            .withDetrend(Detrend.NONE)
            .withScaling(Scaling.SPECTRUM);
    Row power =
        Distributed.welch(Distributed.sosfilt(HIGHPASS, blocks, Initial.STEADY), lit(FS), options)
            .selectExpr(
                "double(spectrum.power[32])",
                "aggregate(array_remove(spectrum.power, spectrum.power[32]), 0D, (a, p) -> a + p)")
            .head();
    if (!(Math.abs(power.getDouble(0) - 0.5) < 1e-5 && power.getDouble(1) < 1e-5)) {
      throw new IllegalStateException("the tone's bin and the others have the powers " + power);
    }
  }

  /** A tone of amplitude 1 on an offset of 10. Each block holds whole cycles of it. */
  private static Dataset<Row> recording(SparkSession spark, long samples, int partitions) {
    float[] tone = new float[BLOCK_LENGTH];
    for (int i = 0; i < tone.length; i++) {
      tone[i] = (float) (10 + Math.sin(2 * Math.PI * TONE / FS * i));
    }
    spark
        .udf()
        .register(
            "tone",
            (UDF1<Long, float[]>) block -> tone,
            DataTypes.createArrayType(DataTypes.FloatType, false));
    return spark
        .range(0, samples / BLOCK_LENGTH, 1, partitions)
        .selectExpr("id AS block", "tone(id) AS x");
  }
}
