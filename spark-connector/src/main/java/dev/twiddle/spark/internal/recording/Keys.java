package dev.twiddle.spark.internal.recording;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;

import dev.twiddle.BadRowException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/**
 * The columns that tell recordings apart. They come first in every table of this package.
 *
 * @param method the name that begins each message
 */
record Keys(String method, StructType schema) implements Serializable {
  /** Refuses a key that has the name of one of the method's own columns. */
  static Keys of(String method, Dataset<Row> table, List<String> by, String... reserved) {
    if (by.stream().anyMatch(Objects::isNull)) {
      throw new IllegalArgumentException(method + ": a name in by is null");
    }
    StructType schema =
        table.select(by.stream().map(name -> col(name)).toArray(Column[]::new)).schema();
    Set<String> taken = new HashSet<>(List.of(reserved));
    for (String name : schema.fieldNames()) {
      if (!taken.add(name.toLowerCase(Locale.ROOT))) {
        throw new IllegalArgumentException(
            method
                + ": by cannot have "
                + name
                + ", since there would be two columns of that name");
      }
    }
    return new Keys(method, schema);
  }

  /** The columns that {@code by} names, which may be fields of structs, and then the others. */
  static Dataset<Row> select(Dataset<Row> table, List<String> by, Column... others) {
    return table.select(
        Stream.concat(by.stream().map(name -> col(name)), Stream.of(others))
            .toArray(Column[]::new));
  }

  int count() {
    return schema.size();
  }

  Column[] followedBy(Column... others) {
    return Stream.concat(Stream.of(schema.fieldNames()).map(Keys::named), Stream.of(others))
        .toArray(Column[]::new);
  }

  /** Gives a row's key, in memory of its own. Keys are equal if their bytes are. */
  Function<InternalRow, UnsafeRow> reader() {
    UnsafeProjection projection = UnsafeProjection.create(schema);
    return row -> projection.apply(row).copy();
  }

  /** Joins the rows of each recording, whose keys may be NULL, and that agree in more columns. */
  Dataset<Row> join(Dataset<Row> left, Dataset<Row> right, String... more) {
    // Structs are equal even where a field is NULL.
    Column key = struct(followedBy(Stream.of(more).map(Keys::named).toArray(Column[]::new)));
    return schema.isEmpty() && more.length == 0
        ? left.crossJoin(right)
        : left.withColumn("_key", key)
            .join(right.withColumn("_key", key).drop(schema.fieldNames()).drop(more), "_key")
            .drop("_key");
  }

  /** Words to follow a block's number, such as {@code " of (site = north, unit = 7)"}. */
  String ofRecording(UnsafeRow key) {
    Row values = (Row) CatalystTypeConverters.convertToScala(key, schema);
    return schema.isEmpty()
        ? ""
        : IntStream.range(0, count())
            .mapToObj(
                i -> schema.apply(i).name() + " = " + (values.isNullAt(i) ? "NULL" : values.get(i)))
            .collect(joining(", ", " of (", ")"));
  }

  /** The same words for each row of a table. */
  Column ofRecording() {
    Column[] pairs =
        Stream.of(schema.fieldNames())
            .map(
                name ->
                    concat(lit(name + " = "), coalesce(named(name).cast("string"), lit("NULL"))))
            .toArray(Column[]::new);
    return schema.isEmpty() ? lit("") : concat(lit(" of ("), concat_ws(", ", pairs), lit(")"));
  }

  BadRowException badBlock(UnsafeRow key, long number, String problem) {
    return new BadRowException(method + ": block " + number + ofRecording(key) + " " + problem);
  }

  BadRowException badRecording(UnsafeRow key, BadRowException cause) {
    return new BadRowException(
        method + ": in the recording" + ofRecording(key) + ", " + cause.getMessage());
  }

  private static Column named(String name) {
    return col("`" + name.replace("`", "``") + "`");
  }
}
