package dev.twiddle.examples.signal;

import static dev.twiddle.spark.functions.spectral_peaks;
import static dev.twiddle.spark.functions.welch;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.twiddle.Operation;
import dev.twiddle.Scaling;
import dev.twiddle.SegmentOptions;
import dev.twiddle.Spectrum;
import dev.twiddle.Transforms;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jfree.chart.JFreeChart;
import org.jfree.data.xy.XYSeries;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reports each signal's strongest frequencies, and the signal that differs most from the rest. */
@Command(
    name = "spectrum",
    sortOptions = false,
    description =
        "Finds the strongest frequencies in a recording or, with no input, in a generated fleet of machines.")
public final class SpectrumExample extends SignalExample {
  private static final int PEAKS = 3;
  private static final int SMALLEST_FLEET = 3;

  @Option(names = "--fmin", paramLabel = "HZ", description = "The lowest frequency to report.")
  private double fmin = 0;

  @Option(names = "--fmax", paramLabel = "HZ", description = "The highest frequency to report.")
  private double fmax = Double.POSITIVE_INFINITY;

  @Option(
      names = "--nperseg",
      paramLabel = "N",
      description = "Samples in each segment (default: ${DEFAULT-VALUE}).")
  private int nperseg = 2048;

  @Override
  Dataset<Row> generate(SparkSession spark) {
    return Generated.fleet(spark);
  }

  @Override
  JFreeChart analyse(Dataset<Row> signals) {
    if (!(fmin < fmax)) {
      throw new IllegalArgumentException("--fmin must be below --fmax");
    }
    checkLengths(signals, nperseg);
    SegmentOptions segments =
        SegmentOptions.defaults().withNperseg(nperseg).withScaling(Scaling.SPECTRUM);
    Column spectrum = welch(col("x"), col("fs"), segments);
    Column peaks = spectral_peaks(spectrum, PEAKS, lit(fmin), lit(fmax));

    Map<String, Spectrum<double[]>> spectra = new LinkedHashMap<>();
    for (Row row : run(signals.select(col("signal"), spectrum, peaks))) {
      String name = String.valueOf(row.get(0));
      spectra.put(
          name, Spectrum.of(doubles(row.getStruct(1), "freq"), doubles(row.getStruct(1), "power")));
      print(
          "%s: %s",
          name,
          describe(
              row.<Row>getList(2).stream()
                  .map(peak -> describe(peak.getDouble(0), peak.getDouble(1)))));
    }
    boolean shareAGrid =
        spectra.values().stream().map(each -> Arrays.toString(each.freq())).distinct().count() == 1;
    return draw(spectra.size() >= SMALLEST_FLEET && shareAGrid ? oddOneOut(spectra) : spectra);
  }

  /** The median spectrum, and the one that rises furthest above it. */
  private Map<String, Spectrum<double[]>> oddOneOut(Map<String, Spectrum<double[]>> spectra) {
    double[] freq = spectra.values().iterator().next().freq();
    double[] median =
        tabulate(
            freq,
            bin ->
                spectra.values().stream()
                    .mapToDouble(each -> each.power()[bin])
                    .sorted()
                    .toArray()[spectra.size() / 2]);
    Map<String, Spectrum<double[]>> excess = new LinkedHashMap<>();
    spectra.forEach(
        (name, spectrum) ->
            excess.put(
                name,
                Transforms.create()
                    .apply(
                        Operation.onDoubleSpectra().spectralPeaks(PEAKS, fmin, fmax),
                        Spectrum.of(
                            freq,
                            tabulate(
                                freq, bin -> Math.max(0, spectrum.power()[bin] - median[bin]))))));
    var odd =
        Collections.max(
            excess.entrySet(),
            Comparator.comparingDouble(
                each -> Arrays.stream(each.getValue().power()).max().orElse(0)));
    Spectrum<double[]> peaks = odd.getValue();
    print(
        "%s stands out most from the median, at: %s",
        odd.getKey(),
        describe(
            IntStream.range(0, peaks.freq().length)
                .mapToObj(i -> describe(peaks.freq()[i], peaks.power()[i]))));

    Map<String, Spectrum<double[]>> shown = new LinkedHashMap<>();
    shown.put("median of all", Spectrum.of(freq, median));
    shown.put(odd.getKey(), requireNonNull(spectra.get(odd.getKey())));
    return shown;
  }

  private JFreeChart draw(Map<String, Spectrum<double[]>> spectra) {
    return Charts.lines(
        "Power spectrum",
        "Frequency (Hz)",
        "Power (dB)",
        spectra.entrySet().stream().map(each -> curve(each.getKey(), each.getValue())));
  }

  private XYSeries curve(String name, Spectrum<double[]> spectrum) {
    XYSeries curve = new XYSeries(name);
    for (int bin = 1; bin < spectrum.freq().length; bin++) {
      double frequency = spectrum.freq()[bin];
      if (frequency >= fmin && frequency <= fmax && spectrum.power()[bin] > 0) {
        curve.add(frequency, Charts.decibels(spectrum.power()[bin]));
      }
    }
    return curve;
  }

  private static double[] tabulate(double[] freq, IntToDoubleFunction ofBin) {
    return IntStream.range(0, freq.length).mapToDouble(ofBin).toArray();
  }

  private static String describe(Stream<String> peaks) {
    String all = peaks.collect(joining(", "));
    return all.isEmpty() ? "no peak" : all;
  }

  private static String describe(double frequency, double power) {
    return String.format(
        Locale.ROOT,
        (frequency < 10 ? "%.4g" : "%.2f") + " Hz (amplitude %.3g)",
        frequency,
        Math.sqrt(2 * power));
  }
}
