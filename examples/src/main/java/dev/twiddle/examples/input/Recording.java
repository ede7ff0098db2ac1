package dev.twiddle.examples.input;

import static dev.twiddle.spark.functions.collect_signal;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.row_number;

import dev.twiddle.spark.Distributed;
import dev.twiddle.spark.ReadingOptions;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a recording. */
public final class Recording {
  @Option(
      names = "--input",
      paramLabel = "PATH",
      description = "A CSV, Parquet or audio file, or a folder of Parquet or audio files.")
  private String path = "";

  @Option(
      names = "--column",
      paramLabel = "NAME|NUMBER",
      description = "The column of values, if there are several. The first is 1.")
  private String value = "";

  @Option(
      names = "--time",
      paramLabel = "NAME|NUMBER",
      description = "The column of times, as timestamps or numbers, which are seconds by default.")
  private String time = "";

  @Option(
      names = "--time-unit",
      paramLabel = "UNIT",
      description = "What times that are numbers count: ${COMPLETION-CANDIDATES}.")
  private @Nullable TimeUnit timeUnit;

  @Option(
      names = "--key",
      paramLabel = "NAME|NUMBER",
      description = "The column that tells a long table's signals apart.")
  private String key = "";

  @Option(
      names = "--fs",
      paramLabel = "HZ",
      description = "The sample rate of a table with no times.")
  private @Nullable Double fs;

  @Option(
      names = "--gaps",
      paramLabel = "error|linear|zero",
      description = "What to do where the times skip a sample (default: ${DEFAULT-VALUE}).")
  private String gaps = "error";

  @Option(
      names = "--duplicates",
      paramLabel = "error|mean",
      description = "What to do with several readings of one time (default: ${DEFAULT-VALUE}).")
  private String duplicates = "error";

  @Option(
      names = "--header",
      arity = "1",
      paramLabel = "true|false",
      description = "Whether the CSV has a header, if its first rows could be data too.")
  private @Nullable Boolean header;

  @Option(names = "--decimal-comma", description = "The CSV writes one and a half as 1,5.")
  private boolean decimalComma;

  /** Rows of a {@code signal}'s name, its rate {@code fs} and its samples {@code x}. */
  public Dataset<Row> signalsOr(Supplier<Dataset<Row>> generated) throws IOException {
    return read(generated, UnaryOperator.identity(), this::collect);
  }

  /**
   * The same with the column {@code block}. A table with more than {@code longestRow} readings of
   * one signal comes in blocks of {@code blockLength}. Otherwise each signal is whole, in block 0.
   */
  public Dataset<Row> blocksOr(Supplier<Dataset<Row>> generated, int longestRow, int blockLength)
      throws IOException {
    UnaryOperator<Dataset<Row>> whole = signals -> signals.withColumn("block", lit(0L));
    return read(
        generated,
        whole,
        readings ->
            readings.groupBy("signal").count().where(col("count").gt(longestRow)).isEmpty()
                ? whole.apply(collect(readings))
                : toBlocks(readings, blockLength));
  }

  /** Audio comes as rows of signals, and a table as readings of {@code signal}, t and v. */
  private Dataset<Row> read(
      Supplier<Dataset<Row>> generated,
      UnaryOperator<Dataset<Row>> fromSignals,
      UnaryOperator<Dataset<Row>> fromReadings)
      throws IOException {
    SparkSession spark = SparkSession.active();
    InputPath input = new InputPath(path);
    if (timeUnit != null && time.isEmpty()) {
      throw new IllegalArgumentException("--time-unit needs --time");
    }
    boolean describesATable =
        fs != null || header != null || decimalComma || !(value + time + key).isEmpty();
    if (path.isEmpty() || AudioFiles.areAt(spark, input)) {
      if (describesATable) {
        throw new IllegalArgumentException(
            "--fs, --column, --time, --key, --header and --decimal-comma need a CSV or Parquet --input");
      }
      return fromSignals.apply(path.isEmpty() ? generated.get() : AudioFiles.read(spark, input));
    }
    if (fs == null ? time.isEmpty() : !(fs > 0 && Double.isFinite(fs))) {
      throw new IllegalArgumentException(
          "a table needs --fs, its sample rate in Hz above zero, or --time; and if %s is meant as audio, no file there ends in one of %s"
              .formatted(path, AudioFiles.ENDINGS));
    }
    Table table =
        path.matches("(?i).*\\.parquet/?")
            ? new ParquetTable(spark, input.glob())
            : CsvTable.open(spark, input.glob(), decimalComma, header);
    return fromReadings.apply(readingsOf(table, input.name()));
  }

  private Dataset<Row> readingsOf(Table table, String file) {
    Columns columns = Columns.choose(table, value, time, key);
    Dataset<Row> readings = table.read(columns);
    Column name = key.isEmpty() ? lit(file) : col("key");
    Column position =
        key.isEmpty()
            ? col("position")
            : row_number().over(Window.partitionBy("key").orderBy("position"));
    return readings.select(
        name.as("signal"),
        (time.isEmpty() ? position.divide(fs) : times(table, columns.time())).as("t"),
        col("v"));
  }

  private Dataset<Row> toBlocks(Dataset<Row> readings, int blockLength) {
    if (fs == null) {
      throw new IllegalArgumentException(
          "a table that is too long for a row needs --fs beside --time");
    }
    ReadingOptions options = ReadingOptions.defaults().withGaps(gaps).withDuplicates(duplicates);
    return Distributed.toBlocksByTime(
            readings, col("t"), col("v"), lit(fs), blockLength, options, "signal")
        .select(col("signal"), lit(fs).as("fs"), col("x"), col("block"));
  }

  private Dataset<Row> collect(Dataset<Row> readings) {
    return readings
        .groupBy("signal")
        .agg(
            collect_signal(col("t"), col("v"), lit(fs), gaps, Integer.MAX_VALUE, duplicates)
                .as("even"))
        .select("signal", "even.fs", "even.x");
  }

  /** Numbers do not show their unit, so the one that is assumed is printed. */
  private Column times(Table table, int column) {
    if (timeUnit == null) {
      if (table.isNumeric(column)) {
        System.out.println("Taking the times for seconds; --time-unit names another unit.");
      }
      return col("t");
    }
    if (!table.isNumeric(column)) {
      throw new IllegalArgumentException("--time-unit needs times that are numbers");
    }
    return col("t").divide(1e9 / (double) timeUnit.toNanos(1));
  }
}
