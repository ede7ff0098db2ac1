package dev.twiddle.examples.signal;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.col;

import dev.twiddle.examples.PlanMetrics;
import dev.twiddle.examples.input.Recording;
import java.io.File;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jfree.chart.ui.Drawable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the signal examples share: a recording goes in, and a report and a picture come out. */
abstract class SignalExample implements Callable<Integer> {
  @Mixin private final Recording recording = new Recording();

  @Option(
      names = "--output",
      paramLabel = "PNG",
      defaultValue = "${COMMAND-NAME}.png",
      description = "The picture (default: ${DEFAULT-VALUE}).")
  private String output = "";

  /** The signals to analyse if there is no input. */
  abstract Dataset<Row> generate(SparkSession spark);

  /** Prints what it finds in the rows of a {@link Recording}, and draws it. */
  abstract Drawable analyse(Dataset<Row> signals);

  Dataset<Row> read(Recording recording, SparkSession spark) throws IOException {
    return recording.signalsOr(() -> generate(spark));
  }

  @Override
  public Integer call() throws IOException {
    File png = new File(output).getAbsoluteFile();
    if (png.isDirectory() || !requireNonNull(png.getParentFile()).isDirectory()) {
      throw new IllegalArgumentException(
          "--output " + output + " is not a file in an existing folder");
    }
    // In another zone, a change of the clocks would look like a gap. Hadoop's usual local file
    // system, which keeps checksums, cannot open a name with a colon.
    try (SparkSession spark =
        SparkSession.builder()
            .appName("Twiddle example")
            .config("spark.sql.session.timeZone", "UTC")
            .config("fs.file.impl", RawLocalFileSystem.class.getName())
            .config("fs.file.impl.disable.cache", true)
            .getOrCreate()) {
      Dataset<Row> signals = read(recording, spark).localCheckpoint();
      for (Row empty : signals.where("fs IS NULL").select(col("signal")).takeAsList(1)) {
        throw new IllegalArgumentException(empty.get(0) + " has fewer than two samples");
      }
      if (signals.isEmpty()) {
        throw new IllegalArgumentException("--input has no samples");
      }
      Charts.save(analyse(signals), png);
    }
    System.out.println("Wrote " + output);
    return 0;
  }

  /** Runs a query whose first column is a signal's name, and says where Twiddle did its work. */
  static List<Row> run(Dataset<Row> query) {
    List<Row> rows =
        query.collectAsList().stream()
            .sorted(Comparator.comparing(row -> String.valueOf(row.get(0))))
            .toList();
    print(
        "Twiddle ran %d rows on an OpenCL device, and %d on the JVM.",
        PlanMetrics.sum(query, "deviceRows"), PlanMetrics.sum(query, "jvmRows"));
    return rows;
  }

  static double[] doubles(Row row, String field) {
    return row.<Double>getList(row.fieldIndex(field)).stream()
        .mapToDouble(Double::doubleValue)
        .toArray();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  /** The error of {@code welch} or {@code spectrogram} could not say which signal is too short. */
  static void checkLengths(Dataset<Row> signals, int nperseg) {
    for (Row row :
        signals.selectExpr("signal", "size(x) AS n").where(col("n").lt(nperseg)).takeAsList(1)) {
      throw new IllegalArgumentException(
          row.get(0)
              + " has "
              + row.get(1)
              + " samples, fewer than --nperseg, which is "
              + nperseg);
    }
  }
}
