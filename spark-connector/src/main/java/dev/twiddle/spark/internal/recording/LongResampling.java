package dev.twiddle.spark.internal.recording;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.library.filter.Ratio;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Polyphase resampling of whole recordings. Each block of the result is trimmed from that of an
 * excerpt, which holds all the samples under its taps and starts where an input and an output
 * coincide.
 */
public record LongResampling(Ratio ratio) implements Excerpts.Plan {
  public static LongResampling of(int up, int down) {
    if (up < 1 || down < 1) {
      throw new IllegalArgumentException(
          "resample_poly: up and down must be at least 1, but are " + up + " and " + down);
    }
    try {
      return new LongResampling(Ratio.of(up, down));
    } catch (BadRowException cause) {
      throw new IllegalArgumentException("resample_poly: " + cause.getMessage(), cause);
    }
  }

  public Dataset<Row> apply(Dataset<Row> blocks, List<String> by) {
    Recordings recordings =
        Recordings.of("resample_poly", blocks, by, Domain.REAL, "before", "after");
    Keys keys = recordings.keys;
    return Excerpts.cut(recordings, this)
        .withColumn("x", expr("resample_poly(x, " + ratio.up() + ", " + ratio.down() + ")"))
        .select(
            keys.followedBy(
                col("block"), expr("slice(x, before + 1, size(x) - before - after)").as("x")));
  }

  @Override
  public Stream<Excerpt> of(long length, int blockLength) {
    long total = outputsOf(length);
    long each = outputsOf(blockLength);
    return LongStream.range(0, Excerpts.ceilDiv(total, each))
        .mapToObj(
            number ->
                excerptFor(number, number * each, Math.min((number + 1) * each, total), length));
  }

  /** The inputs of the outputs from {@code first} to just before {@code end}. */
  private Excerpt excerptFor(long number, long first, long end, long length) {
    int up = ratio.up();
    int down = ratio.down();
    int reach = ratio.halfLength();
    long from = Math.max(0, first * down - reach) / up / down * down;
    long to = Math.min(length, ((end - 1) * down + reach) / up + 1);
    return new Excerpt(
        number,
        from,
        to,
        Math.toIntExact(first - outputsOf(from)),
        Math.toIntExact(outputsOf(to) - end));
  }

  private long outputsOf(long inputs) {
    return Excerpts.ceilDiv(Math.multiplyExact(inputs, ratio.up()), ratio.down());
  }
}
