package dev.twiddle.examples;

import dev.twiddle.spark.Distributed;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A tone's power grows with the length of the transform, and the noise's in one bin does not. */
@Command(
    name = "long-signal",
    description =
        "Finds a faint tone that no single block can show, by one FFT across the cluster.")
final class LongSignal implements Callable<Integer> {
  private static final int BLOCK_LENGTH = 1 << 16;
  private static final double FS = 4096;
  private static final double TONE_HZ = 641.928;
  private static final double AMPLITUDE = 0.005;

  @Option(
      names = "--blocks",
      paramLabel = "N",
      description = "Blocks of 16 seconds (default: ${DEFAULT-VALUE}).")
  private int count = 256;

  @Override
  public Integer call() throws IOException {
    if (count < 1) {
      throw new IllegalArgumentException("--blocks must be at least 1");
    }
    try (SparkSession spark = SparkSession.builder().appName("Twiddle long signal").getOrCreate()) {
      spark
          .udf()
          .register(
              "record",
              (UDF1<Long, double[]>) LongSignal::record,
              DataTypes.createArrayType(DataTypes.DoubleType, false));
      Dataset<Row> blocks = spark.range(count).selectExpr("id AS block", "record(id) AS x").cache();
      System.out.printf(
          Locale.ROOT, "A tone at %.4f Hz has %s of the noise's amplitude.%n", TONE_HZ, AMPLITUDE);
      report(
          "One block", blocks.where("block = 0").selectExpr("block", "fft(x) AS x"), BLOCK_LENGTH);
      report("All " + count + " blocks", Distributed.fft(blocks), (long) count * BLOCK_LENGTH);
    }
    return 0;
  }

  private static double[] record(long block) {
    SplittableRandom noise = new SplittableRandom(block);
    double[] x = new double[BLOCK_LENGTH];
    Arrays.setAll(
        x,
        i ->
            noise.nextGaussian()
                + AMPLITUDE * Math.sin(2 * Math.PI * TONE_HZ * (block * BLOCK_LENGTH + i) / FS));
    return x;
  }

  private static void report(String what, Dataset<Row> spectrum, long points) {
    Row peak =
        spectrum
            .selectExpr("block", "complex_abs(x) AS m")
            .selectExpr("block", "m", "array_max(m) AS highest")
            .selectExpr(
                "max_by(block * size(m) + array_position(m, highest) - 1, highest)", "max(highest)")
            .head();
    long bin = Math.min(peak.getLong(0), points - peak.getLong(0));
    System.out.printf(
        Locale.ROOT,
        "%s: the highest bin is at %.4f Hz, with %.0f times the mean power; noise alone reaches about %.0f.%n",
        what,
        bin * FS / points,
        Math.pow(peak.getDouble(1), 2) / points,
        Math.log(points / 2.0));
  }
}
