package dev.twiddle.examples.signal;

import static dev.twiddle.spark.functions.array_eval;
import static dev.twiddle.spark.functions.band_power;
import static dev.twiddle.spark.functions.butter;
import static dev.twiddle.spark.functions.complex_abs;
import static dev.twiddle.spark.functions.detrend;
import static dev.twiddle.spark.functions.hilbert;
import static dev.twiddle.spark.functions.resample_poly;
import static dev.twiddle.spark.functions.signal_stats;
import static dev.twiddle.spark.functions.sosfiltfilt;
import static dev.twiddle.spark.functions.welch;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.round;
import static org.apache.spark.sql.functions.size;

import dev.twiddle.SegmentOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jfree.chart.JFreeChart;
import org.jfree.data.xy.XYSeries;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Finds damaged bearings by envelope analysis. Each strike on a pit makes the machine ring at a
 * high frequency. The envelope of that ringing repeats at the rate of the strikes, and the rate
 * tells which part has the pit.
 */
@Command(
    name = "bearing",
    sortOptions = false,
    description =
        "Finds damaged bearings in recordings of vibration or, with no input, in a simulated fleet of machines.")
public final class BearingExample extends SignalExample {
  private static final int NPERSEG = 512;
  private static final double ALARM_DECIBELS = 10;

  /** The balls slip, so the strikes can be off their rate by this share of it. */
  private static final double SLIP = 0.02;

  @Option(names = "--rpm", description = "The shaft's turns a minute (default: ${DEFAULT-VALUE}).")
  private double rpm = 1800;

  @Option(
      names = "--balls",
      paramLabel = "N",
      description = "The bearing's balls or rollers (default: ${DEFAULT-VALUE}).")
  private int balls = 9;

  @Option(
      names = "--ball-ratio",
      paramLabel = "RATIO",
      description =
          "A ball's diameter over that of the circle of their centres (default: ${DEFAULT-VALUE}).")
  private double ratio = 0.2;

  @Option(
      names = "--fmin",
      paramLabel = "HZ",
      description = "The lowest frequency of the ringing (default: 0.25 of the sample rate).")
  private @Nullable Double fmin;

  @Option(
      names = "--fmax",
      paramLabel = "HZ",
      description = "Its highest frequency (default: 0.45 of the sample rate).")
  private @Nullable Double fmax;

  /** A part that can have a pit, and how often that pit is struck. */
  private record Fault(String part, double hertz) {}

  @Override
  Dataset<Row> generate(SparkSession spark) {
    print("With no --input, this is a simulation of twelve machines.");
    return Generated.fleet(spark);
  }

  @Override
  JFreeChart analyse(Dataset<Row> signals) {
    List<Fault> faults = faults();
    double fastest = faults.stream().mapToDouble(Fault::hertz).max().orElseThrow();
    // At this one rate, the envelopes of all the signals share a grid that resolves the faults.
    double rate = Math.ceil(4 * fastest);
    Column x = col("x");
    Column fs = col("fs");
    Column low = fmin == null ? fs.multiply(0.25) : lit(fmin);
    Column high = fmax == null ? fs.multiply(0.45) : lit(fmax);
    check(signals, high.minus(low), rate);

    Column ringing = sosfiltfilt(butter(4, array(low, high), "bandpass", fs), x);
    Column envelope = detrend(complex_abs(hilbert(ringing)), "constant");
    Column spectrum =
        welch(
            resample_poly(envelope, lit(rate), round(fs)),
            lit(rate),
            SegmentOptions.defaults().withNperseg(NPERSEG));
    Column densities =
        array(
            faults.stream()
                .map(fault -> densityAround(spectrum, fault.hertz(), rate / NPERSEG))
                .toArray(Column[]::new));
    List<Row> machines =
        run(
            signals.select(
                col("signal"),
                signal_stats(x).as("stats"),
                spectrum.as("spectrum"),
                array_eval("p -> median(p)", spectrum.getField("power")).as("median"),
                densities.as("densities")));

    machines.forEach(machine -> describe(machine, faults));
    raiseAlarms(machines, faults);
    return draw(machines, faults);
  }

  private List<Fault> faults() {
    if (!(rpm > 0 && Double.isFinite(rpm) && balls > 0 && ratio > 0 && ratio < 1)) {
      throw new IllegalArgumentException(
          "--rpm and --balls must be above 0, and --ball-ratio between 0 and 1");
    }
    double shaft = rpm / 60;
    List<Fault> faults =
        List.of(
            new Fault("outer race", shaft * balls / 2 * (1 - ratio)),
            new Fault("inner race", shaft * balls / 2 * (1 + ratio)),
            new Fault("ball", shaft / ratio * (1 - ratio * ratio)));
    print(
        "At %.0f rpm, with %d balls and a ball ratio of %s, a pit is struck at: %s.",
        rpm, balls, ratio, list(faults, "%s %.1f Hz", i -> faults.get(i).hertz()));
    return faults;
  }

  private static void check(Dataset<Row> signals, Column bandwidth, double rate) {
    // An envelope has no frequency above the width of its band, and its median would show that.
    for (Row row : signals.where(not(bandwidth.geq(rate / 2))).select("signal").takeAsList(1)) {
      throw new IllegalArgumentException(
          "for these faults the band of %s must be %s Hz wide; set --fmin and --fmax"
              .formatted(row.get(0), rate / 2));
    }
    Column seconds = size(col("x")).divide(round(col("fs")));
    for (Row row : signals.where(seconds.lt(NPERSEG / rate)).select("signal").takeAsList(1)) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "%s must last %.3g s to tell these faults apart",
              row.get(0),
              NPERSEG / rate));
    }
  }

  private static Column densityAround(Column spectrum, double hertz, double binWidth) {
    double reach = Math.max(SLIP * hertz, 1.5 * binWidth);
    return band_power(spectrum, lit(hertz - reach), lit(hertz + reach)).divide(2 * reach);
  }

  /** How far each fault stands above the median of the envelope's spectrum, in decibels. */
  private static double[] rises(Row machine) {
    return Arrays.stream(doubles(machine, "densities"))
        .map(density -> rise(machine, density))
        .toArray();
  }

  private static double rise(Row machine, double density) {
    return Charts.decibels(density / machine.<Double>getAs("median"));
  }

  private static void describe(Row machine, List<Fault> faults) {
    Row stats = machine.getAs("stats");
    double[] rises = rises(machine);
    print(
        "%s: rms %.3g, kurtosis %.2f; %s",
        machine.get(0),
        stats.<Double>getAs("rms"),
        stats.<Double>getAs("kurtosis"),
        list(faults, "%s %+.1f dB", i -> rises[i]));
  }

  private static void raiseAlarms(List<Row> machines, List<Fault> faults) {
    List<String> alarms = new ArrayList<>();
    for (Row machine : machines) {
      double[] rises = rises(machine);
      IntStream.range(0, rises.length)
          .filter(i -> rises[i] > ALARM_DECIBELS)
          .forEach(i -> alarms.add(machine.get(0) + " (" + faults.get(i).part() + ")"));
    }
    print(
        "Over %.0f dB above the median of its envelope's spectrum: %s.",
        ALARM_DECIBELS, alarms.isEmpty() ? "none" : String.join(", ", alarms));
  }

  /** The machine with the clearest fault, beside the one that has the least sign of any. */
  private static JFreeChart draw(List<Row> machines, List<Fault> faults) {
    Comparator<Row> byRise =
        Comparator.comparingDouble(
            machine -> Arrays.stream(rises(machine)).filter(Double::isFinite).max().orElse(0));
    JFreeChart chart =
        Charts.lines(
            "Spectrum of the envelope",
            "Frequency (Hz)",
            "Power above the median (dB)",
            Stream.of(Collections.max(machines, byRise), Collections.min(machines, byRise))
                .distinct()
                .map(BearingExample::curve));
    faults.forEach(fault -> Charts.mark(chart, fault.hertz(), fault.part()));
    return chart;
  }

  private static XYSeries curve(Row machine) {
    double[] freq = doubles(machine.getAs("spectrum"), "freq");
    double[] power = doubles(machine.getAs("spectrum"), "power");
    XYSeries curve = new XYSeries(String.valueOf(machine.get(0)));
    // The resampler's filter dims the highest fifth of the bins.
    IntStream.range(1, freq.length * 4 / 5)
        .forEach(bin -> curve.add(freq[bin], rise(machine, power[bin])));
    return curve;
  }

  private static String list(List<Fault> faults, String format, IntToDoubleFunction value) {
    return IntStream.range(0, faults.size())
        .mapToObj(
            i -> String.format(Locale.ROOT, format, faults.get(i).part(), value.applyAsDouble(i)))
        .collect(joining(", "));
  }
}
