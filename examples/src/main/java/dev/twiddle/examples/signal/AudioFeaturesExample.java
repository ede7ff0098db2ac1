package dev.twiddle.examples.signal;

import static dev.twiddle.spark.functions.array_eval;
import static dev.twiddle.spark.functions.melspectrogram;
import static dev.twiddle.spark.functions.mfcc;
import static dev.twiddle.spark.functions.power_to_db;
import static dev.twiddle.spark.functions.resample_poly;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.round;

import dev.twiddle.AudioOptions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jfree.chart.ui.Drawable;
import org.jfree.data.xy.XYSeries;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import scala.collection.Seq;

/**
 * Describes clips of any lengths and sample rates by the statistics of their cepstral coefficients,
 * as the first step of a classifier does. Clips that sound alike have similar statistics.
 */
@Command(
    name = "audio-features",
    sortOptions = false,
    description =
        "Computes log-mel bands and MFCCs of recordings or, with no input, of simulated vowels.")
public final class AudioFeaturesExample extends SignalExample {
  private static final int RATE = 16_000;
  private static final int LOWEST_RATE = 1000;
  private static final int FRAME_LENGTH = 400;
  private static final int HOP_LENGTH = 160;
  private static final int COEFFICIENTS = 13;
  private static final int COEFFICIENTS_SHOWN = 4;
  private static final int SECONDS_SHOWN = 10;

  /** Coefficient 0 is left out, since it follows the loudness alone. */
  private static final String STATISTICS =
      "m -> concatenate((mean(m[:, 1:], axis=0), std(m[:, 1:], axis=0)))";

  @Option(
      names = "--n-mels",
      paramLabel = "N",
      description = "The bands on the mel scale (default: ${DEFAULT-VALUE}).")
  private int mels = 40;

  @SuppressWarnings("ArrayRecordComponent")
  private record Clip(String name, double[] features) {
    double distanceTo(Clip other) {
      return Math.sqrt(
          IntStream.range(0, features.length)
              .mapToDouble(i -> Math.pow(features[i] - other.features[i], 2))
              .sum());
    }
  }

  @Override
  Dataset<Row> generate(SparkSession spark) {
    print("With no --input, this is a simulation of three vowels in two voices.");
    return Generated.vowels(spark);
  }

  @Override
  Drawable analyse(Dataset<Row> signals) {
    check(signals);
    Column features = array_eval(STATISTICS, cepstrum(resampled(col("x"))));
    List<Row> rows = run(signals.select(col("signal"), features.as("features")));
    List<Clip> clips =
        rows.stream()
            .map(row -> new Clip(String.valueOf(row.get(0)), doubles(row, "features")))
            .toList();
    clips.forEach(clip -> describe(clip, clips));
    return draw(signals.where(col("signal").eqNullSafe(rows.get(0).get(0))));
  }

  private void check(Dataset<Row> signals) {
    if (mels < COEFFICIENTS) {
      throw new IllegalArgumentException("--n-mels must be at least " + COEFFICIENTS);
    }
    Column isTooShort = expr("size(x) / fs").lt((double) FRAME_LENGTH / RATE);
    for (Row row :
        signals.where(col("fs").lt(LOWEST_RATE).or(isTooShort)).select("signal").takeAsList(1)) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "%s must last %d ms, at %d samples a second or more",
              row.get(0),
              1000 * FRAME_LENGTH / RATE,
              LOWEST_RATE));
    }
  }

  private static Column resampled(Column x) {
    return resample_poly(x, lit(RATE), round(col("fs")));
  }

  private AudioOptions bands() {
    return AudioOptions.defaults().withNFft(FRAME_LENGTH).withHopLength(HOP_LENGTH).withNMels(mels);
  }

  private Column cepstrum(Column x) {
    return mfcc(x, lit(RATE), bands().withNMfcc(COEFFICIENTS));
  }

  private static void describe(Clip clip, List<Clip> clips) {
    String means =
        Arrays.stream(clip.features, 0, COEFFICIENTS_SHOWN)
            .mapToObj(mean -> String.format(Locale.ROOT, "%.1f", mean))
            .collect(joining(", "));
    String nearest =
        clips.stream()
            .filter(other -> !other.equals(clip))
            .min(Comparator.comparingDouble(clip::distanceTo))
            .map(other -> "; most like " + other.name)
            .orElse("");
    print("%s: MFCC 1 to %d average %s%s", clip.name, COEFFICIENTS_SHOWN, means, nearest);
  }

  /** The two pictures share the resampling, the transform and the mel bank. */
  private Drawable draw(Dataset<Row> signal) {
    Column start = resampled(expr("slice(x, 1, int(" + SECONDS_SHOWN + " * fs))"));
    Row clip =
        signal
            .select(
                col("signal"),
                power_to_db(melspectrogram(start, lit(RATE), bands()), "max").as("decibels"),
                cepstrum(start).as("coefficients"))
            .head();
    double[][] decibels = matrix(clip, "decibels");
    double[][] coefficients = matrix(clip, "coefficients");
    double[] times =
        IntStream.range(0, decibels.length)
            .mapToDouble(i -> (double) i * HOP_LENGTH / RATE)
            .toArray();
    return Charts.stacked(
        Charts.heatMap(
            "Log-mel spectrogram of " + clip.get(0),
            "Mel band",
            "Power (dB)",
            times,
            IntStream.range(0, mels).asDoubleStream().toArray(),
            frame -> decibels[frame]),
        Charts.lines(
            "Its first cepstral coefficients",
            "Time (s)",
            "MFCC",
            IntStream.rangeClosed(1, COEFFICIENTS_SHOWN)
                .mapToObj(k -> curve(k, times, coefficients))));
  }

  private static XYSeries curve(int coefficient, double[] times, double[][] frames) {
    XYSeries curve = new XYSeries(coefficient);
    IntStream.range(0, times.length).forEach(i -> curve.add(times[i], frames[i][coefficient]));
    return curve;
  }

  private static double[][] matrix(Row row, String field) {
    return row.<Seq<Double>>getList(row.fieldIndex(field)).stream()
        .map(line -> IntStream.range(0, line.size()).mapToDouble(line::apply).toArray())
        .toArray(double[][]::new);
  }
}
