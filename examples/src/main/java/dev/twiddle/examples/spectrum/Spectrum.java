package dev.twiddle.examples.spectrum;

import static dev.twiddle.spark.functions.complex_abs;
import static dev.twiddle.spark.functions.rfft;
import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.posexplode;
import static org.apache.spark.sql.functions.sqrt;

import dev.twiddle.examples.PlanMetrics;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Cuts signals into rows, averages the rows' spectra, and reports the strongest frequencies. */
@Command(
    name = "spectrum",
    sortOptions = false,
    description =
        "Finds the strongest frequencies in a recording or, with no input, in a generated fleet of machines.")
public final class Spectrum implements Callable<Integer> {
  private static final int PEAKS = 5;
  private static final int SHORTEST_ROW = 8;

  @Mixin private final Recording recording = new Recording();

  @Option(names = "--fs", paramLabel = "HZ", description = "The recording's sample rate.")
  private double fs = Double.NaN;

  @Option(names = "--fmin", paramLabel = "HZ", description = "The lowest frequency to report.")
  private double fmin = 0;

  @Option(names = "--fmax", paramLabel = "HZ", description = "The highest frequency to report.")
  private double fmax = Double.POSITIVE_INFINITY;

  @Option(
      names = "--row-length",
      paramLabel = "N",
      description = "Samples in each row (default: ${DEFAULT-VALUE}).")
  private int rowLength = 2048;

  @Option(
      names = "--output",
      paramLabel = "PNG",
      description = "The picture (default: ${DEFAULT-VALUE}).")
  private File output = new File("spectrum.png");

  @Override
  public Integer call() throws IOException {
    checkOptions();
    try (SparkSession spark = SparkSession.builder().appName("Twiddle spectrum").getOrCreate()) {
      if (recording.isGiven()) {
        Map<String, Amplitudes> spectra =
            averageSpectra(spark, recording.rows(spark, rowLength), fs);
        spectra.values().forEach(spectrum -> printPeaks("Strongest frequencies:", spectrum));
        draw(spectra);
      } else {
        reportFleet(averageSpectra(spark, Fleet.rows(spark, rowLength), Fleet.SAMPLE_RATE));
      }
    }
    return 0;
  }

  private void checkOptions() {
    if (recording.isGiven() && !(fs > 0 && Double.isFinite(fs))) {
      throw new IllegalArgumentException("--input needs --fs, the sample rate in Hz, above zero");
    }
    if (!recording.isGiven() && !Double.isNaN(fs)) {
      throw new IllegalArgumentException("--fs is the sample rate of --input, which is missing");
    }
    double nyquist = (recording.isGiven() ? fs : Fleet.SAMPLE_RATE) / 2;
    if (!(fmin < Math.min(fmax, nyquist))) {
      throw new IllegalArgumentException(
          "--fmin must be below --fmax, and below half the sample rate");
    }
    if (rowLength < SHORTEST_ROW) {
      throw new IllegalArgumentException("--row-length must be at least " + SHORTEST_ROW);
    }
    File folder = output.getAbsoluteFile().getParentFile();
    if (folder == null || !folder.isDirectory() || output.isDirectory()) {
      throw new IllegalArgumentException(
          "--output " + output + " is not a file in an existing folder");
    }
  }

  /** The Twiddle call is the first select. The rest is plain Spark. */
  private Map<String, Amplitudes> averageSpectra(
      SparkSession spark, JavaPairRDD<String, double[]> rows, double rate) {
    Dataset<Row> averages =
        spark
            .createDataFrame(
                rows.map(row -> RowFactory.create(row._1(), taper(row._2()))),
                StructType.fromDDL("signal string, x array<double>"))
            .select(col("signal"), complex_abs(rfft(col("x"))).as("magnitudes"))
            .select(
                col("signal"), posexplode(col("magnitudes")).as(new String[] {"bin", "magnitude"}))
            .groupBy("signal", "bin")
            .agg(sqrt(avg(col("magnitude").multiply(col("magnitude")))));

    Map<String, double[]> bySignal = new TreeMap<>();
    for (Row average : averages.collectAsList()) {
      bySignal
              .computeIfAbsent(average.getString(0), signal -> new double[rowLength / 2 + 1])[
              average.getInt(1)] =
          average.getDouble(2);
    }
    System.out.printf(
        Locale.ROOT,
        "Rows of %d samples: %d ran on an OpenCL device, and %d on the JVM.%n",
        rowLength,
        PlanMetrics.sum(averages, "deviceRows"),
        PlanMetrics.sum(averages, "jvmRows"));
    Map<String, Amplitudes> spectra = new TreeMap<>();
    bySignal.forEach(
        (signal, values) -> spectra.put(signal, new Amplitudes(rate / rowLength, values)));
    return spectra;
  }

  /** Removes the mean and applies a Hann window, scaled so that a bin reads a sine's amplitude. */
  private static double[] taper(double[] row) {
    double mean = Arrays.stream(row).average().orElseThrow();
    int n = row.length;
    return IntStream.range(0, n)
        .mapToDouble(i -> (row[i] - mean) * (1 - Math.cos(2 * Math.PI * i / n)) * 2 / n)
        .toArray();
  }

  private void reportFleet(Map<String, Amplitudes> machines) throws IOException {
    Amplitudes typical = Amplitudes.median(machines.values());
    Map.Entry<String, Amplitudes> odd =
        Collections.max(
            machines.entrySet(),
            Comparator.comparingDouble(machine -> machine.getValue().above(typical).highest()));
    printPeaks("Strongest frequencies in the median of " + machines.size() + " machines:", typical);
    printPeaks(odd.getKey() + " stands out most, at:", odd.getValue().above(typical));
    Map<String, Amplitudes> curves = new LinkedHashMap<>();
    curves.put("fleet median", typical);
    curves.put(odd.getKey(), odd.getValue());
    draw(curves);
  }

  private void printPeaks(String heading, Amplitudes spectrum) {
    List<Integer> peaks = spectrum.peaks(fmin, fmax, PEAKS);
    System.out.println(heading + (peaks.isEmpty() ? " none" : ""));
    for (int bin : peaks) {
      System.out.printf(
          Locale.ROOT, "%10.2f Hz   amplitude %.3g%n", spectrum.frequency(bin), spectrum.at(bin));
    }
  }

  private void draw(Map<String, Amplitudes> curves) throws IOException {
    Chart.save(curves, fmin, fmax, output);
    System.out.println("Wrote " + output);
  }
}
