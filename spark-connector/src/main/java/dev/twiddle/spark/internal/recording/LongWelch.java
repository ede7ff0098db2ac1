package dev.twiddle.spark.internal.recording;

import static dev.twiddle.spark.functions.elementwise_sum;
import static dev.twiddle.spark.functions.welch;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.sum;

import dev.twiddle.Average;
import dev.twiddle.BadRowException;
import dev.twiddle.SegmentOptions;
import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.library.spectral.Segments;
import dev.twiddle.internal.library.spectral.Welch;
import dev.twiddle.internal.ring.Real;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Welch's spectrum of whole recordings. The segments lie where they would in one row. Each block
 * takes those that start in it, and its spectrum weighs as much as it has segments.
 */
public record LongWelch(int nperseg, int step) implements Excerpts.Plan {
  private static final String RATE = "_fs";

  public static Dataset<Row> apply(
      Dataset<Row> blocks, Column fs, SegmentOptions options, List<String> by) {
    Welch welch = (Welch) Welch.WELCH.bind(Facade.insideOf(options));
    if (welch.average() != Average.MEAN) {
      throw new IllegalArgumentException(
          "welch: the average over blocks must be the mean, since a median needs every segment at once");
    }
    Segments segments = welch.segments();
    LongWelch plan = new LongWelch(segments.nperseg(), segments.nperseg() - segments.noverlap());
    if (blocks.select(fs).queryExecution().analyzed().references().isEmpty()) {
      return plan.spectra(blocks, fs, options, by);
    }
    // Only the keys stay with a block, so a rate that is read from the table becomes one.
    List<String> withRate = Stream.concat(by.stream(), Stream.of(RATE)).toList();
    return plan.spectra(blocks.withColumn(RATE, fs), col(RATE), options, withRate).drop(RATE);
  }

  private Dataset<Row> spectra(
      Dataset<Row> blocks, Column fs, SegmentOptions options, List<String> by) {
    Recordings recordings =
        Recordings.of(
            "welch", blocks, by, Domain.REAL, "before", "after", "spectrum", "_weight", "_total");
    Keys keys = recordings.keys;
    Dataset<Row> spectra =
        Excerpts.cut(recordings, this)
            .select(
                keys.followedBy(
                    expr("(size(x) - " + nperseg + ") DIV " + step + " + 1").as("_weight"),
                    welch(col("x"), fs, options).as("spectrum")));
    return weightedMean(spectra, keys, recordings.type == Real.FLOAT ? "float" : "double");
  }

  private static Dataset<Row> weightedMean(Dataset<Row> spectra, Keys keys, String precision) {
    return spectra
        .select(
            keys.followedBy(
                withPower("array_eval('(p, w) -> p * w', spectrum.power, _weight)"),
                col("_weight")))
        .groupBy(keys.followedBy())
        .agg(elementwise_sum(col("spectrum")).as("spectrum"), sum("_weight").as("_total"))
        .where("_total > 0")
        .select(
            keys.followedBy(
                withPower(
                    "transform(spectrum.power, p -> " + precision + "(coalesce(p / _total, 0)))")));
  }

  /** A spectrum that is NULL, as it is for a NULL rate, stays so. */
  private static Column withPower(String power) {
    return col("spectrum").withField("power", expr(power)).as("spectrum");
  }

  @Override
  public Stream<Excerpt> of(long length, int blockLength) {
    if (length < nperseg) {
      throw new BadRowException(
          "there are " + length + " samples, fewer than nperseg, which is " + nperseg);
    }
    long lastStart = length - nperseg;
    return LongStream.rangeClosed(0, lastStart / blockLength)
        .boxed()
        .flatMap(
            number -> {
              long first = Excerpts.ceilDiv(number * blockLength, step);
              long last = Math.min((number + 1) * blockLength - 1, lastStart) / step;
              return first > last
                  ? Stream.empty()
                  : Stream.of(new Excerpt(number, first * step, last * step + nperseg, 0, 0));
            });
  }
}
