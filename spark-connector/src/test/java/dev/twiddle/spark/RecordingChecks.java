package dev.twiddle.spark;

import static java.util.stream.Collectors.groupingBy;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.Detrend;
import dev.twiddle.Initial;
import dev.twiddle.SegmentOptions;
import dev.twiddle.Signals;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.testing.Accuracy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Random recordings in shuffled blocks, and the comparison of each method on them with the row
 * function on whole recordings.
 */
final class RecordingChecks {
  static final String[] BY = {"site", "unit"};

  /** More than any segment or padding here. */
  private static final int SHORTEST = 70;

  private final Random random;
  private final Real precision;
  private final List<double[]> signals = new ArrayList<>();
  private final List<Integer> blockLengths = new ArrayList<>();
  private final Dataset<Row> whole;
  final Dataset<Row> blocks;

  /**
   * There are blocks of one sample, blocks shorter than a segment, long blocks and a single block.
   * Every other recording ends in a block of one sample.
   */
  RecordingChecks(SparkSession spark, long seed, Real precision) {
    this.random = new Random(seed);
    this.precision = precision;
    for (int blockLength : new int[] {1, 2, 7, 16, 1 + random.nextInt(100), 64, 1000, 1501, 5000}) {
      int count = (SHORTEST + random.nextInt(3 * Math.min(blockLength, 1501))) / blockLength;
      int rest =
          signals.size() % 2 == 0 && blockLength < 5000
              ? 1
              : SHORTEST + random.nextInt(blockLength) % 1000;
      int length = (blockLength < 5000 ? count + 1 : 0) * blockLength + rest;
      signals.add(
          random
              .doubles(length, -1, 2)
              .map(x -> precision == Real.FLOAT ? (float) x : x)
              .toArray());
      blockLengths.add(blockLength);
    }
    whole = table(spark, unit -> signals.get(unit).length);
    blocks = table(spark, blockLengths::get);
  }

  private Dataset<Row> table(SparkSession spark, IntUnaryOperator blockLengthOf) {
    List<Row> rows = new ArrayList<>();
    for (int unit = 0; unit < signals.size(); unit++) {
      double[] x = signals.get(unit);
      int length = blockLengthOf.applyAsInt(unit);
      for (int start = 0; start < x.length; start += length) {
        double[] samples = Arrays.copyOfRange(x, start, Math.min(x.length, start + length));
        rows.add(RowFactory.create(samples, start / length, unit, unit % 3 == 0 ? null : "north"));
      }
    }
    Collections.shuffle(rows, random);
    return spark
        .createDataFrame(
            rows, StructType.fromDDL("x array<double>, block int, unit int, site string"))
        .withColumn("x", col("x").cast(precision == Real.FLOAT ? "array<float>" : "array<double>"));
  }

  /** Checks each method on these blocks, or on a query that gives the same. */
  void all(Dataset<Row> given) {
    overlap(given);
    welch(given);
    double[][] highpass = Signals.butter(1 + random.nextInt(5), new double[] {0.3}, "highpass", 2);
    Column sos = lit(highpass);
    Initial initial = List.of(Initial.values()).get(random.nextInt(2));
    assertBlocks(
        Distributed.sosfilt(highpass, given, initial, BY),
        functions.sosfilt(sos, col("x"), initial.name()),
        length -> length);
    assertBlocks(
        Distributed.sosfiltfilt(highpass, given, BY),
        functions.sosfiltfilt(sos, col("x")),
        length -> length);
    int up = 1 + random.nextInt(6);
    int down = up + (precision == Real.FLOAT || up == 1 ? 1 + random.nextInt(9) : -1);
    assertBlocks(
        Distributed.resamplePoly(given, up, down, BY),
        functions.resample_poly(col("x"), lit(up), lit(down)),
        length -> Factors.ceilDiv((long) length * up, down));
  }

  private void assertBlocks(Dataset<Row> query, Column call, IntUnaryOperator resultLength) {
    Dataset<Row> expected =
        whole.select(col("site"), col("unit"), lit(0L).as("block"), call.as("x"));
    assertThat(query.schema().simpleString()).isEqualTo(expected.schema().simpleString());
    Map<Integer, List<Row>> result = inOrder(query);
    for (Row wanted : byUnit(expected)) {
      int unit = wanted.getInt(1);
      List<double[]> pieces = result.get(unit).stream().map(RecordingChecks::samples).toList();
      int length = resultLength.applyAsInt(blockLengths.get(unit));
      assertThat(pieces.subList(0, pieces.size() - 1)).allMatch(piece -> piece.length == length);
      assertClose(
          pieces.stream().flatMapToDouble(Arrays::stream).toArray(),
          samples(wanted),
          call + " of " + unit);
    }
  }

  private void overlap(Dataset<Row> given) {
    int before = random.nextInt(40);
    int after = random.nextInt(40);
    Map<Integer, List<Row>> result = inOrder(Distributed.overlap(given, before, after, BY));
    for (int unit = 0; unit < signals.size(); unit++) {
      double[] x = signals.get(unit);
      int length = blockLengths.get(unit);
      assertThat(result.get(unit)).hasSize(Factors.ceilDiv(x.length, length));
      for (Row row : result.get(unit)) {
        int start = length * row.<Long>getAs("block").intValue();
        int end = Math.min(x.length, start + length);
        int from = Math.max(0, start - before);
        int to = Math.min(x.length, end + after);
        assertThat(samples(row)).isEqualTo(Arrays.copyOfRange(x, from, to));
        assertThat(row.<Integer>getAs("before")).isEqualTo(start - from);
        assertThat(row.<Integer>getAs("after")).isEqualTo(to - end);
      }
    }
  }

  private void welch(Dataset<Row> given) {
    int nperseg = 20 + random.nextInt(40);
    SegmentOptions options =
        SegmentOptions.defaults()
            .withNperseg(nperseg)
            .withNoverlap(random.nextInt(nperseg))
            .withNfft(64)
            .withDetrend(List.of(Detrend.values()).get(random.nextInt(3)));
    Column fs = col("unit").plus(100);
    Dataset<Row> query = Distributed.welch(given, fs, options, BY);
    Dataset<Row> expected =
        whole.select(
            col("site"), col("unit"), functions.welch(col("x"), fs, options).as("spectrum"));
    assertThat(query.schema().simpleString()).isEqualTo(expected.schema().simpleString());
    List<Row> rows = byUnit(query);
    assertThat(rows).hasSameSizeAs(signals);
    for (Row wanted : byUnit(expected)) {
      Row row = rows.get(wanted.getInt(1));
      assertThat(row.get(0)).isEqualTo(wanted.get(0));
      assertThat(row.getStruct(2).getList(0)).isEqualTo(wanted.getStruct(2).getList(0));
      assertClose(
          SparkSuite.doubles(row.getStruct(2).getList(1)),
          SparkSuite.doubles(wanted.getStruct(2).getList(1)),
          "welch of " + wanted.get(1));
    }
  }

  /** The rule for a function of several steps, where scipy's own error is small. */
  private void assertClose(double[] actual, double[] expected, String what) {
    Accuracy.assertWithin(2 * Accuracy.of(precision), actual, expected, what);
  }

  private static List<Row> byUnit(Dataset<Row> query) {
    return query.collectAsList().stream()
        .sorted(Comparator.comparing(row -> row.<Integer>getAs("unit")))
        .toList();
  }

  /** Each recording's blocks, which must be numbered from 0. */
  private static Map<Integer, List<Row>> inOrder(Dataset<Row> result) {
    Map<Integer, List<Row>> recordings =
        result.collectAsList().stream()
            .sorted(Comparator.comparing(row -> row.<Long>getAs("block")))
            .collect(groupingBy(row -> row.getAs("unit")));
    for (List<Row> rows : recordings.values()) {
      assertThat(rows.stream().mapToLong(row -> row.<Long>getAs("block")).toArray())
          .isEqualTo(LongStream.range(0, rows.size()).toArray());
    }
    return recordings;
  }

  private static double[] samples(Row row) {
    return SparkSuite.doubles(row.getList(row.fieldIndex("x")));
  }
}
