package dev.twiddle.examples.signal;

import static dev.twiddle.spark.functions.spectrogram;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;

import dev.twiddle.SegmentOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jfree.chart.JFreeChart;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Follows each signal's strongest frequency through time, and draws the first signal. */
@Command(
    name = "spectrogram",
    sortOptions = false,
    description =
        "Shows how a recording's spectrum changes or, with no input, that of a generated machine as it speeds up.")
public final class SpectrogramExample extends SignalExample {
  private static final int MOMENTS = 4;

  @Option(
      names = "--nperseg",
      paramLabel = "N",
      description = "Samples in each frame (default: ${DEFAULT-VALUE}).")
  private int nperseg = 256;

  @Override
  Dataset<Row> generate(SparkSession spark) {
    return Generated.runUp(spark);
  }

  @Override
  JFreeChart analyse(Dataset<Row> signals) {
    checkLengths(signals, nperseg);
    SegmentOptions frames =
        SegmentOptions.defaults().withWindow("hann").withNperseg(nperseg).withNoverlap(nperseg / 2);
    Dataset<Row> spectrograms =
        signals
            .select(col("signal"), spectrogram(col("x"), col("fs"), frames).as("s"))
            .select("signal", "s.*");

    String strongest =
        "transform(frames, f -> (f.time, freq[array_position(f.power, array_max(f.power)) - 1]))";
    List<Row> tracks = run(spectrograms.selectExpr("signal", strongest));
    tracks.forEach(
        row ->
            print(
                "%s: %d frames, strongest at %s",
                row.get(0), row.getList(1).size(), describe(row.getList(1))));

    Row first = spectrograms.where(col("signal").eqNullSafe(tracks.get(0).get(0))).head();
    List<Row> shown = first.getList(2);
    return Charts.heatMap(
        "Spectrogram of " + first.get(0),
        "Frequency (Hz)",
        "Power density (dB)",
        shown.stream().mapToDouble(frame -> frame.getDouble(0)).toArray(),
        doubles(first, "freq"),
        frame -> Arrays.stream(doubles(shown.get(frame), "power")).map(Charts::decibels).toArray());
  }

  private static String describe(List<Row> track) {
    return IntStream.range(0, MOMENTS)
        .map(i -> (2 * i + 1) * track.size() / (2 * MOMENTS))
        .distinct()
        .mapToObj(track::get)
        .map(
            frame ->
                String.format(
                    Locale.ROOT, "%.4g Hz (%.3g s)", frame.getDouble(1), frame.getDouble(0)))
        .collect(joining(", "));
  }
}
