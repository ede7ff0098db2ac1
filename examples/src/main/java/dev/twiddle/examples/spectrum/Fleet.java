package dev.twiddle.examples.spectrum;

import java.util.Arrays;
import java.util.Random;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Generated vibration of alike machines. One has a pit in a bearing, which each ball strikes. */
final class Fleet {
  static final double SAMPLE_RATE = 4096;

  private static final int MACHINES = 12;
  private static final int FAULTY_MACHINE = 7;
  private static final int SECONDS = 64;
  private static final double SHAFT_HZ = 30;
  private static final double GEAR_MESH_HZ = 22 * SHAFT_HZ;
  private static final double BALL_PASS_HZ = 108;
  private static final double HOUSING_RESONANCE_HZ = 1400;
  private static final double RINGING_SECONDS = 0.002;

  private Fleet() {}

  static JavaPairRDD<String, double[]> rows(SparkSession spark, int rowLength) {
    int rowsEach = Math.max(1, (int) (SECONDS * SAMPLE_RATE / rowLength));
    return spark
        .range(0, (long) MACHINES * rowsEach, 1, MACHINES)
        .javaRDD()
        .mapToPair(
            row -> {
              int machine = (int) (row / rowsEach) + 1;
              Random noise = new Random(row);
              double[] samples = new double[rowLength];
              Arrays.setAll(
                  samples,
                  i ->
                      vibration(machine, (row * rowLength + i) / SAMPLE_RATE)
                          + 0.5 * noise.nextGaussian());
              return new Tuple2<>("machine " + machine, samples);
            });
  }

  private static double vibration(int machine, double time) {
    double healthy =
        tone(SHAFT_HZ, time) + 0.3 * tone(2 * SHAFT_HZ, time) + 0.5 * tone(GEAR_MESH_HZ, time);
    double sinceStrike = time % (1 / BALL_PASS_HZ);
    double ringing =
        Math.exp(-sinceStrike / RINGING_SECONDS) * tone(HOUSING_RESONANCE_HZ, sinceStrike);
    return machine == FAULTY_MACHINE ? healthy + 1.5 * ringing : healthy;
  }

  private static double tone(double hertz, double time) {
    return Math.sin(2 * Math.PI * hertz * time);
  }
}
