package dev.twiddle.spark.internal.recording;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.format_string;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.posexplode;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.when;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Between blocks and tables with a row for each sample, in {@code index} and {@code value}. */
public final class LongTables {
  private LongTables() {}

  public static Dataset<Row> toBlocks(Dataset<Row> table, int blockLength, List<String> by) {
    Keys keys = Keys.of("to_blocks", table, by, "index", "value", "block", "x");
    Dataset<Row> samples =
        Keys.select(table, by, col("index").cast("bigint").as("index"), col("value"));
    String values =
        samples.schema().apply(keys.count() + 1).dataType() instanceof BinaryType
            ? "unhex(array_join(transform(_rows.value, v -> hex(v)), '', '0'))"
            : "_rows.value";
    Dataset<Row> grouped =
        samples
            .groupBy(keys.followedBy(expr("index DIV " + blockLength).as("block")))
            .agg(expr("sort_array(collect_list(struct(index, value)))").as("_rows"));
    String first = "block * " + blockLength;
    String last = "least(" + first + " + " + (blockLength - 1) + ", _last)";
    Column complaint =
        format_string(
            "block %d%s must have each index from %d to %d once, but has %d rows from %d to %d",
            col("block"),
            keys.ofRecording(),
            expr(first),
            expr(last),
            expr("size(_rows)"),
            expr("array_min(_rows.index)"),
            expr("array_max(_rows.index)"));
    Column x =
        when(expr("_rows.index = sequence(" + first + ", " + last + ", 1)"), expr(values))
            .otherwise(raise_error(complaint));
    return withGreatest(keys, grouped, "_last", samples, col("index"))
        .select(keys.followedBy(col("block"), x.as("x")));
  }

  public static Dataset<Row> toLongTable(Dataset<Row> blocks, List<String> by) {
    Keys keys = Keys.of("to_long_table", blocks, by, "index", "value", "block", "x");
    DataType type = blocks.select("x").schema().fields()[0].dataType();
    String values =
        type instanceof StructType
            ? "arrays_zip(x.re, x.im)"
            : type instanceof BinaryType
                ? "transform(sequence(1, length(x), 32), i -> substr(x, i, 32))"
                : "x";
    String length =
        type instanceof StructType
            ? "size(x.re)"
            : type instanceof BinaryType ? "length(x) DIV 32" : "size(x)";
    Dataset<Row> arrays =
        Keys.select(blocks, by, col("block").cast("bigint").as("block"), col("x"));
    return withGreatest(keys, arrays, "_length", arrays, expr(length))
        .select(
            keys.followedBy(
                expr("block * coalesce(_length, " + length + ")").as("_first"),
                posexplode(expr(values)).as(new String[] {"_position", "value"})))
        .select(keys.followedBy(expr("_first + _position").as("index"), col("value")));
  }

  /**
   * The table with one more column, which has the greatest of a value over the source's rows of the
   * same recording. It is NULL in a stream, which has no end at which to know that.
   */
  private static Dataset<Row> withGreatest(
      Keys keys, Dataset<Row> table, String name, Dataset<Row> source, Column value) {
    return table.isStreaming()
        ? table.withColumn(name, lit(null).cast("bigint"))
        : keys.join(table, broadcast(source.groupBy(keys.followedBy()).agg(max(value).as(name))));
  }
}
