package dev.twiddle.examples.signal;

import static dev.twiddle.spark.functions.complex_abs;
import static dev.twiddle.spark.functions.correlate;
import static dev.twiddle.spark.functions.hilbert;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jfree.chart.JFreeChart;
import org.jfree.data.xy.XYSeries;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Finds where a known chirp starts in each channel, and so the delays between the channels. */
@Command(
    name = "matched-filter",
    sortOptions = false,
    description =
        "Finds a chirp in each channel of a recording or, with no input, in two channels of generated noise.")
public final class MatchedFilterExample extends SignalExample {
  private static final double SECONDS_SHOWN = 0.05;

  @Option(
      names = "--from",
      paramLabel = "HZ",
      description = "The chirp's first frequency (default: ${DEFAULT-VALUE}).")
  private double from = 200;

  @Option(
      names = "--to",
      paramLabel = "HZ",
      description = "Its last frequency (default: ${DEFAULT-VALUE}).")
  private double to = 1600;

  @Option(names = "--seconds", description = "Its length (default: ${DEFAULT-VALUE}).")
  private double seconds = 1;

  @Override
  Dataset<Row> generate(SparkSession spark) {
    return Generated.buried(spark, new Chirp(from, to, seconds));
  }

  @Override
  JFreeChart analyse(Dataset<Row> signals) {
    double fs = commonRate(signals);
    Column template = lit(new Chirp(from, to, seconds).samples(fs));
    // The envelope peaks where the chirp starts, whatever its phase.
    Column envelope = complex_abs(hilbert(correlate(col("x"), template, "valid")));
    List<Match> matches =
        run(signals.select(col("signal"), envelope.as("envelope"))).stream()
            .map(row -> Match.of(row, fs))
            .toList();

    Match first = matches.get(0);
    matches.forEach(
        match ->
            print(
                "%s: the best match starts at %.4f s, at %.1f times the median.",
                match.signal(), match.start(), match.height()));
    matches.stream()
        .skip(1)
        .forEach(
            match ->
                print(
                    "%s follows %s by %.2f ms.",
                    match.signal(), first.signal(), 1000 * (match.start() - first.start())));
    return Charts.lines(
        "Match with the chirp",
        "Start (s)",
        "Times the median",
        matches.stream().map(Match::curve));
  }

  private double commonRate(Dataset<Row> signals) {
    Row limits = signals.selectExpr("min(fs)", "max(fs)", "min(size(x) / fs)").head();
    double fs = limits.getDouble(0);
    if (limits.getDouble(1) / fs > 1 + 1e-6) {
      throw new IllegalArgumentException(
          "the sample rates differ, from " + fs + " to " + limits.get(1) + " Hz");
    }
    if (!(seconds * fs >= 2 && seconds < limits.getDouble(2))) {
      throw new IllegalArgumentException(
          "--seconds must span two samples, and be less than the shortest signal's "
              + limits.get(2));
    }
    if (!(Math.min(from, to) >= 0 && Math.max(from, to) <= fs / 2)) {
      throw new IllegalArgumentException(
          "--from and --to must be from 0 to half the sample rate, " + fs / 2 + " Hz");
    }
    return fs;
  }

  /** The highest point of an envelope, and the curve around it. */
  private record Match(String signal, double start, double height, XYSeries curve) {
    static Match of(Row row, double fs) {
      String signal = String.valueOf(row.get(0));
      double[] envelope = doubles(row, "envelope");
      double median = Arrays.stream(envelope).sorted().toArray()[envelope.length / 2];
      int best =
          IntStream.range(0, envelope.length)
              .reduce(0, (a, b) -> envelope[b] > envelope[a] ? b : a);
      int reach = Math.max(100, (int) (SECONDS_SHOWN * fs / 2));
      XYSeries curve = new XYSeries(signal);
      IntStream.range(Math.max(0, best - reach), Math.min(envelope.length, best + reach))
          .forEach(i -> curve.add(i / fs, envelope[i] / median));
      return new Match(signal, best / fs, envelope[best] / median, curve);
    }
  }
}
