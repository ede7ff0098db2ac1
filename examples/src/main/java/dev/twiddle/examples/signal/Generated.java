package dev.twiddle.examples.signal;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The examples' default inputs: made-up signals under seeded white noise. */
final class Generated {
  private static final double FS = 4096;
  private static final double SHAFT_HZ = 30;
  private static final double GEAR_MESH_HZ = 22 * SHAFT_HZ;
  private static final double BALL_PASS_HZ = 108;
  private static final double RESONANCE_HZ = 1400;
  private static final double RINGING_SECONDS = 0.002;
  private static final int FAULTY_MACHINE = 7;
  private static final double ARRIVAL_SECONDS = 20;
  private static final double DELAY_SECONDS = 30 / FS;

  private Generated() {}

  private interface Waveform extends Serializable {
    double at(int signal, double time);
  }

  /** Twelve alike machines. One has a pit in a bearing, which each ball strikes. */
  static Dataset<Row> fleet(SparkSession spark) {
    return signals(
        spark,
        "machine %02d",
        12,
        64,
        (machine, time) -> {
          double healthy =
              2 * tone(SHAFT_HZ, time) + 0.6 * tone(2 * SHAFT_HZ, time) + tone(GEAR_MESH_HZ, time);
          double sinceStrike = time % (1 / BALL_PASS_HZ);
          double ringing =
              Math.exp(-sinceStrike / RINGING_SECONDS) * tone(RESONANCE_HZ, sinceStrike);
          return machine == FAULTY_MACHINE ? healthy + 3 * ringing : healthy;
        });
  }

  /** A machine that starts from rest. Its gears' whine and its harmonics rise past a steady hum. */
  static Dataset<Row> runUp(SparkSession spark) {
    int seconds = 32;
    return signals(
        spark,
        "machine %d",
        1,
        seconds,
        (machine, time) ->
            3 * tone(RESONANCE_HZ, time)
                + IntStream.rangeClosed(1, 3)
                    .mapToDouble(
                        harmonic ->
                            20.0
                                / harmonic
                                / harmonic
                                * new Chirp(0, harmonic * GEAR_MESH_HZ, seconds).at(time))
                    .sum());
  }

  /** A chirp at a third of the noise's amplitude, which reaches the second microphone later. */
  static Dataset<Row> buried(SparkSession spark, Chirp chirp) {
    return signals(
        spark,
        "microphone %d",
        2,
        64,
        (microphone, time) ->
            chirp.at(time - ARRIVAL_SECONDS - (microphone - 1) * DELAY_SECONDS) / 3);
  }

  /**
   * Five minutes of a heart at 70 beats a minute, with drift and mains hum. Its rate swings with
   * each breath, at 0.25 Hz, and with the blood pressure, at 0.1 Hz.
   */
  static Dataset<Row> electrocardiogram(SparkSession spark) {
    return signals(
        spark,
        "simulated heart %d",
        1,
        300,
        360,
        (heart, time) -> {
          double beats = 70.0 / 60 * time + 0.04 * tone(0.25, time) + 0.06 * tone(0.1, time);
          double phase = beats % 1;
          double waves = 50 * bell((phase - 0.4) / 0.014) + 12 * bell((phase - 0.7) / 0.06);
          return waves + 30 * tone(0.2, time) + 10 * tone(60, time);
        });
  }

  /** Three vowels, each in a low voice at 44,100 Hz and in a high one at 22,050 Hz. */
  static Dataset<Row> vowels(SparkSession spark) {
    Map<String, List<Integer>> formants =
        Map.of(
            "ah",
            List.of(750, 1100, 2450),
            "ee",
            List.of(280, 2300, 3000),
            "oo",
            List.of(300, 850, 2250));
    return formants.entrySet().stream()
        .flatMap(
            vowel ->
                Stream.of(
                    signals(
                        spark,
                        vowel.getKey() + ", low",
                        1,
                        2,
                        44_100,
                        voice(110, vowel.getValue())),
                    signals(
                        spark,
                        vowel.getKey() + ", high",
                        1,
                        1,
                        22_050,
                        voice(165, vowel.getValue()))))
        .reduce(Dataset::union)
        .orElseThrow();
  }

  /** Each pulse of the vocal folds makes the mouth ring at its formants. The pitch wavers. */
  private static Waveform voice(double pitch, List<Integer> formants) {
    return (signal, time) -> {
      double sincePulse = (time + 0.002 * tone(5, time)) % (1 / pitch);
      double ringing =
          formants.stream().mapToDouble(hertz -> tone(hertz, sincePulse) / hertz).sum();
      return 1e5 * Math.exp(-sincePulse / RINGING_SECONDS) * ringing;
    };
  }

  private static Dataset<Row> signals(
      SparkSession spark, String name, int count, int seconds, Waveform waveform) {
    return signals(spark, name, count, seconds, FS, waveform);
  }

  private static Dataset<Row> signals(
      SparkSession spark, String name, int count, int seconds, double fs, Waveform waveform) {
    JavaRDD<Row> rows =
        spark
            .range(1, count + 1, 1, count)
            .javaRDD()
            .map(
                id -> {
                  SplittableRandom noise = new SplittableRandom(id);
                  double[] x = new double[(int) (seconds * fs)];
                  Arrays.setAll(x, i -> waveform.at(id.intValue(), i / fs) + noise.nextGaussian());
                  return RowFactory.create(String.format(Locale.ROOT, name, id), fs, x);
                });
    return spark.createDataFrame(
        rows, StructType.fromDDL("signal string, fs double, x array<double>"));
  }

  private static double bell(double deviations) {
    return Math.exp(-deviations * deviations / 2);
  }

  private static double tone(double hertz, double time) {
    return Math.sin(2 * Math.PI * hertz * time);
  }
}
