package dev.twiddle.spark.internal.recording;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.floor;
import static org.apache.spark.sql.functions.lag;
import static org.apache.spark.sql.functions.lead;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.xxhash64;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Domain;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Makes blocks from timed readings.
 *
 * <p>A reading's place is the count of periods in all the steps before it, which its stamp alone
 * does not give if the clock drifts. So {@code collect_signal} runs on spans of time, each with the
 * nearest readings of the spans on either side, however long the gap to them. Each span keeps the
 * samples from its first reading up to the next span's, and those are joined and cut into blocks.
 *
 * @param span the periods in a span, which need not be a block's
 * @param context the periods of readings that a span takes from each side
 */
public record TimedBlocks(int span, int context) {
  /** A task's aggregate holds up to 128 spans, which at this size are 256 MiB. */
  public static final TimedBlocks DEFAULT = new TimedBlocks(1 << 16, 1 << 11);

  private static final String METHOD = "to_blocks_by_time";

  /** The samples after the end of a span that must equal the first of the next. */
  private static final int COMPARED = 16;

  /** The options of {@code collect_signal} after {@code fs}. */
  public record Options(
      String gaps, @Nullable Integer maxGap, String duplicates, @Nullable Column sequence) {}

  public Dataset<Row> apply(
      Dataset<Row> table,
      Column t,
      Column v,
      Column fs,
      int blockLength,
      Options options,
      List<String> by) {
    Keys keys = Keys.of(METHOD, table, by, "block", "x", "t0", "before", "after");
    Dataset<Row> readings =
        Keys.select(
                table,
                by,
                t.as("_t"),
                v.as("_v"),
                coalesce(fs.cast("double"), lit(Double.NaN)).as("_given"),
                lit(options.sequence()).as("_sequence"))
            .where("_t IS NOT NULL AND _v IS NOT NULL");
    TimeAxis axis = new TimeAxis(readings.schema().apply("_t").dataType());
    Dataset<Row> origins =
        readings.groupBy(keys.followedBy()).agg(min("_t").as("_origin"), min("_given").as("_fs"));
    Dataset<Row> placed =
        keys.join(readings, broadcast(origins))
            .withColumn("_periods", axis.between(col("_origin"), col("_t")).multiply(col("_fs")))
            .withColumn("_source", floor(col("_periods").divide(span)));
    Dataset<Row> blocks =
        cutIntoBlocks(collect(withContext(placed, keys), keys, options), keys, blockLength);
    Column offset = col("block").multiply(blockLength).divide(col("_fs"));
    return keys.join(blocks, broadcast(origins))
        .select(
            keys.followedBy(col("block"), col("x"), axis.plus(col("_origin"), offset).as("t0")));
  }

  /** Each reading once for every span that takes it, whose number is in {@code block}. */
  private Dataset<Row> withContext(Dataset<Row> placed, Keys keys) {
    WindowSpec inOrder = Window.partitionBy(keys.followedBy()).orderBy("block");
    Dataset<Row> reach =
        placed
            .groupBy(keys.followedBy(col("_source").as("block")))
            .agg(min("_periods").as("_first"), max("_periods").as("_last"))
            .select(
                keys.followedBy(
                    col("block"),
                    coalesce(lag("_last", 1).over(inOrder), col("_first")).as("_previous"),
                    coalesce(lead("_first", 1).over(inOrder), col("_last")).as("_next")))
            // Readings that share periods are binned from the first, so start on the recording's
            // grid.
            .withColumn("_from", expr("floor(_previous) - 1e-6 - " + context))
            .withColumn("_to", col("_next").plus(context))
            .withColumn(
                "_source",
                expr(
                    "explode(array_union(array(block), transform(array(_from, _previous, _next, _to), p -> floor(p / %s))))"
                        .formatted(span)));
    return keys.join(placed, broadcast(reach), "_source")
        .where("_source = block OR _periods BETWEEN _from AND _to");
  }

  /**
   * Each span's own samples. A second signal marks where they are: it is infinite at the span's
   * readings and NaN at later ones, so a period that two spans share belongs to the later.
   */
  private static Dataset<Row> collect(Dataset<Row> readings, Keys keys, Options options) {
    Column marks =
        expr(
            "CASE WHEN _source < block THEN 0F WHEN _source = block THEN float('inf') ELSE float('nan') END");
    String gaps = options.gaps().equalsIgnoreCase("linear") ? "zero" : options.gaps();
    return readings
        .groupBy(keys.followedBy(col("block")))
        .agg(
            signal(col("_v"), options.gaps(), options).as("x"),
            signal(marks, gaps, options).as("_marks"))
        .withColumn("_start", expr("int(array_position(_marks, float('inf')))"))
        .withColumn(
            "_end",
            expr("int(coalesce(nullif(array_position(_marks, float('nan')), 0), size(x) + 1))"))
        .where("_start > 0")
        .select(
            keys.followedBy(
                col("block"),
                expr("slice(x, _start, _end - _start)").as("x"),
                expr("CAST(slice(x, _start, " + COMPARED + ") AS array<double>)").as("_head"),
                expr("CAST(slice(x, _end, " + COMPARED + ") AS array<double>)").as("_beyond")))
        // This shuffle keeps the samples, so that the reads to come do not collect them again.
        .repartition(xxhash64(keys.followedBy(col("block"))));
  }

  private static Column signal(Column v, String gaps, Options options) {
    return call_function(
            "collect_signal",
            col("_t"),
            v,
            col("_given"),
            lit(gaps),
            lit(options.maxGap()),
            lit(options.duplicates()),
            options.sequence() == null ? lit(null) : col("_sequence"))
        .getField("x");
  }

  private static Dataset<Row> cutIntoBlocks(Dataset<Row> spans, Keys keys, int blockLength) {
    Recordings recordings = new Recordings(keys, spans, Domain.REAL);
    int head = spans.schema().fieldIndex("_head");
    JavaRDD<Recording> surveyed =
        recordings
            .survey(
                recordings.blocks.mapToPair(
                    each -> new Tuple2<>(each.info(), seamsOf(each.row(), head))))
            .map(recording -> checkSeams(recording, keys));
    return Excerpts.cut(
        recordings, surveyed, (length, any) -> new Overlap(0, 0).of(length, blockLength));
  }

  /** A span's first samples, padded with zeros, and then those that it saw beyond its end. */
  private static double[] seamsOf(InternalRow span, int head) {
    return DoubleStream.concat(
            Arrays.stream(Arrays.copyOf(span.getArray(head).toDoubleArray(), COMPARED)),
            Arrays.stream(span.getArray(head + 1).toDoubleArray()))
        .toArray();
  }

  private static Recording checkSeams(Recording recording, Keys keys) {
    for (int i = 1; i < recording.blocks.size(); i++) {
      double[] earlier = recording.summaries.get(i - 1);
      if (!Arrays.equals(
          earlier,
          COMPARED,
          earlier.length,
          recording.summaries.get(i),
          0,
          earlier.length - COMPARED)) {
        throw keys.badRecording(
            recording.key(),
            new BadRowException(
                "the stamps near sample "
                    + recording.startOf(i)
                    + " fit no one grid; round them to whole periods, and average with duplicates => 'mean'"));
      }
    }
    return recording;
  }
}
