package dev.twiddle.examples.signal;

import static dev.twiddle.spark.functions.array_eval;
import static dev.twiddle.spark.functions.band_power;
import static dev.twiddle.spark.functions.butter;
import static dev.twiddle.spark.functions.find_peaks;
import static dev.twiddle.spark.functions.iirnotch;
import static dev.twiddle.spark.functions.sosfiltfilt;
import static dev.twiddle.spark.functions.try_array_eval;
import static dev.twiddle.spark.functions.try_interp;
import static dev.twiddle.spark.functions.try_signal_stats;
import static dev.twiddle.spark.functions.try_welch;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.array_max;
import static org.apache.spark.sql.functions.ceil;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.flatten;
import static org.apache.spark.sql.functions.floor;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sequence;
import static org.apache.spark.sql.functions.size;
import static org.apache.spark.sql.functions.slice;
import static org.apache.spark.sql.functions.sqrt;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;

import dev.twiddle.SegmentOptions;
import dev.twiddle.examples.input.Recording;
import dev.twiddle.spark.Distributed;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.ui.Drawable;
import org.jfree.data.xy.XYSeries;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Finds the beats of an electrocardiogram, and the spectrum of the intervals between them. A
 * recording that is too long for a row comes in blocks, and {@link Distributed} filters those.
 */
@Command(
    name = "heart-rate",
    sortOptions = false,
    description =
        "Finds the beats of an ECG and the spectrum of their intervals or, with no input, those of a simulated one.")
public final class HeartRateExample extends SignalExample {
  private static final double NOTCH_QUALITY = 30;

  /** This band holds the sharp wave of a beat, and little of the slower waves or of drift. */
  private static final double LOWEST_HZ = 5;

  private static final double HIGHEST_HZ = 20;

  private static final double HEIGHT_IN_RMS = 1.25;
  private static final double SHORTEST_INTERVAL_SECONDS = 0.3;

  /** The filter rings this near to a recording's ends, so a peak there is no beat. */
  private static final double EDGE_SECONDS = 0.15;

  /** A block sees this much of each neighbour, for the peaks that compete across its edges. */
  private static final double OVERLAP_SECONDS = 10;

  private static final int LONGEST_BLOCK = 1 << 20;
  private static final int INTERVALS_HZ = 4;
  private static final int NPERSEG = 256;
  private static final double SECONDS_SHOWN = 10;

  @Option(
      names = "--mains",
      paramLabel = "HZ",
      description = "The hum to take out (default: ${DEFAULT-VALUE}).")
  private double mains = 60;

  @Option(
      names = "--longest-row",
      paramLabel = "N",
      description =
          "A table with more readings of one signal is cut into blocks (default: ${DEFAULT-VALUE}).")
  private int longestRow = 1 << 24;

  @Override
  Dataset<Row> generate(SparkSession spark) {
    print("With no --input, this is a simulation of a heart at rest.");
    return Generated.electrocardiogram(spark);
  }

  @Override
  Dataset<Row> read(Recording recording, SparkSession spark) throws IOException {
    if (!(mains > 0 && longestRow > 0)) {
      throw new IllegalArgumentException("--mains and --longest-row must be above 0");
    }
    return recording.blocksOr(() -> generate(spark), longestRow, blockLength());
  }

  @Override
  Drawable analyse(Dataset<Row> blocks) {
    for (Row slow :
        blocks.where(col("fs").leq(2 * HIGHEST_HZ)).select("signal", "fs").takeAsList(1)) {
      throw new IllegalArgumentException(
          "%s has a sample rate of %s Hz, and beats need over %s"
              .formatted(slow.get(0), slow.get(1), 2 * HIGHEST_HZ));
    }
    boolean isLong = !blocks.where("block > 0").isEmpty();
    Dataset<Row> passed = (isLong ? filterBlocks(blocks) : filterRows(blocks)).localCheckpoint();
    List<Row> hearts = variability(beats(passed)).orderBy("signal").collectAsList();

    hearts.forEach(HeartRateExample::describe);
    return Charts.stacked(drawBeats(passed, hearts.get(0)), drawSpectra(hearts));
  }

  private int blockLength() {
    return Math.min(longestRow, LONGEST_BLOCK);
  }

  /** A notch at the hum, if the sample rate can hold that, and then the band-pass. */
  private Column sections() {
    Column fs = col("fs");
    Column band = butter(2, array(lit(LOWEST_HZ), lit(HIGHEST_HZ)), "bandpass", fs);
    return when(fs.gt(2 * mains), concat(iirnotch(lit(mains), lit(NOTCH_QUALITY), fs), band))
        .otherwise(band);
  }

  /** Each signal is its own only block, so it has no samples of a neighbour. */
  private Dataset<Row> filterRows(Dataset<Row> signals) {
    return signals
        .withColumn("x", sosfiltfilt(sections(), col("x")))
        .selectExpr("*", "0 AS before", "0 AS after");
  }

  /** The signals of a table in blocks have one sample rate, and so one filter. */
  private Dataset<Row> filterBlocks(Dataset<Row> blocks) {
    print(
        "The input is too long for a row, so it is filtered in blocks of %d samples.",
        blockLength());
    Row first = blocks.select(col("fs"), flatten(sections()).as("sos")).head();
    double[] flat = doubles(first, "sos");
    double[][] sos = new double[flat.length / 6][];
    Arrays.setAll(sos, i -> Arrays.copyOfRange(flat, 6 * i, 6 * i + 6));
    int overlap = (int) (OVERLAP_SECONDS * first.getDouble(0));
    return Distributed.overlap(
        Distributed.sosfiltfilt(sos, blocks, "signal", "fs"), overlap, overlap, "signal", "fs");
  }

  /** One row for each signal, with the times of its beats in {@code t}. */
  private Dataset<Row> beats(Dataset<Row> passed) {
    Column own = expr("slice(x, before + 1, size(x) - before - after)");
    Dataset<Row> levels =
        passed
            .select(
                col("signal"), array_eval("x -> sum(x * x)", own).as("energy"), size(own).as("n"))
            .groupBy("signal")
            .agg(sqrt(sum("energy").divide(sum("n"))).as("rms"));
    // A beat points up or down, depending on the lead.
    Column peaks =
        find_peaks(
            array_eval("x -> abs(x)", col("x")),
            col("rms").multiply(HEIGHT_IN_RMS),
            col("fs").multiply(SHORTEST_INTERVAL_SECONDS));
    return passed
        .join(levels, "signal")
        .withColumn("peaks", peaks)
        .withColumn("edge", col("fs").multiply(EDGE_SECONDS))
        .withColumn("first", expr("greatest(before, edge)"))
        .withColumn("last", expr("size(x) - 1 - greatest(after, edge)"))
        .withColumn("peaks", expr("filter(peaks, p -> p BETWEEN first AND last)"))
        .withColumn("origin", col("block").multiply((long) blockLength()).minus(col("before")))
        .groupBy("signal")
        .agg(
            expr("sort_array(flatten(collect_list(transform(peaks, p -> (origin + p) / fs))))")
                .as("t"));
  }

  /** Too few beats for a statistic or for the spectrum make it NULL. */
  private static Dataset<Row> variability(Dataset<Row> beats) {
    Column milliseconds = try_array_eval("t -> 1000 * diff(t)", col("t"));
    // An interval belongs to the beat that ends it. Welch's method needs them evenly spaced.
    Column ticks = try_array_eval("(t, rate) -> rate * t[1:]", col("t"), lit(INTERVALS_HZ));
    Column grid =
        sequence(
            ceil(get(col("t"), lit(1)).multiply(INTERVALS_HZ)),
            floor(array_max(col("t")).multiply(INTERVALS_HZ)));
    Column spectrum =
        try_welch(
            try_interp(grid, ticks, milliseconds),
            lit(INTERVALS_HZ),
            SegmentOptions.defaults().withNperseg(NPERSEG));
    return beats.select(
        col("signal"),
        col("t"),
        try_signal_stats(milliseconds).as("intervals"),
        spectrum.as("spectrum"),
        band_power(spectrum, lit(0.04), lit(0.15)).as("low"),
        band_power(spectrum, lit(0.15), lit(0.4)).as("high"));
  }

  private static void describe(Row heart) {
    Row intervals = heart.getAs("intervals");
    if (intervals == null) {
      print("%s: no heartbeat.", heart.get(0));
      return;
    }

    print(
        "%s: %d beats, %.1f a minute. The intervals are %.0f to %.0f ms, and deviate by %.1f ms.",
        heart.get(0),
        doubles(heart, "t").length,
        60_000 / intervals.<Double>getAs("mean"),
        intervals.<Double>getAs("min"),
        intervals.<Double>getAs("max"),
        intervals.<Double>getAs("std"));
    if (heart.getAs("spectrum") == null) {
      print("  Their spectrum needs %d s of beats.", NPERSEG / INTERVALS_HZ);
    } else {
      print(
          "  Their power is %.1f ms^2 from 0.04 to 0.15 Hz, and %.1f ms^2 from there to 0.4 Hz.",
          heart.<Double>getAs("low"), heart.<Double>getAs("high"));
    }
  }

  private static JFreeChart drawBeats(Dataset<Row> passed, Row heart) {
    Row start =
        passed
            .where(col("signal").equalTo(heart.get(0)).and(col("block").equalTo(0)))
            .select(
                col("fs"),
                slice(col("x"), lit(1), col("fs").multiply(SECONDS_SHOWN).cast("int")).as("x"))
            .head();
    double[] x = doubles(start, "x");
    XYSeries curve = new XYSeries(String.valueOf(heart.get(0)));
    IntStream.range(0, x.length).forEach(i -> curve.add(i / start.getDouble(0), x[i]));
    JFreeChart chart = Charts.lines("The first beats", "Time (s)", "Filtered", Stream.of(curve));
    Arrays.stream(doubles(heart, "t"))
        .takeWhile(t -> t < SECONDS_SHOWN)
        .forEach(t -> Charts.mark(chart, t, ""));
    return chart;
  }

  private static JFreeChart drawSpectra(List<Row> hearts) {
    return Charts.lines(
        "Spectrum of the intervals",
        "Frequency (Hz)",
        "ms² / Hz",
        hearts.stream()
            .filter(heart -> heart.getAs("spectrum") != null)
            .map(HeartRateExample::curve));
  }

  private static XYSeries curve(Row heart) {
    double[] freq = doubles(heart.getAs("spectrum"), "freq");
    double[] power = doubles(heart.getAs("spectrum"), "power");
    XYSeries curve = new XYSeries(String.valueOf(heart.get(0)));
    IntStream.range(0, freq.length)
        .takeWhile(bin -> freq[bin] <= 0.5)
        .forEach(bin -> curve.add(freq[bin], power[bin]));
    return curve;
  }
}
