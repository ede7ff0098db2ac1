package dev.twiddle.examples.input;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import java.net.URI;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/** A Parquet file, or a folder's files in the order of their names. */
record ParquetTable(Dataset<Row> table) implements Table {
  ParquetTable(SparkSession spark, String path) {
    this(spark.read().parquet(path));
  }

  @Override
  public List<String> names() {
    return List.of(table.columns());
  }

  @Override
  public boolean isNumeric(int column) {
    return typeOf(column) instanceof NumericType;
  }

  @Override
  public Dataset<Row> read(Columns columns) {
    if (!isNumeric(columns.value())) {
      throw new IllegalArgumentException(
          "--column holds " + typeOf(columns.value()).simpleString() + ", not numbers");
    }
    if (columns.time() != Columns.NONE) {
      return readings(table, columns).where("NOT isnan(v)");
    }
    // Spark would read a folder's files by size.
    SparkSession spark = table.sparkSession();
    JavaRDD<Row> inOrder =
        Arrays.stream(table.inputFiles())
            .sorted()
            .map(
                file ->
                    spark
                        .read()
                        .schema(table.schema())
                        .parquet(new Path(URI.create(file)).toString()))
            .map(file -> readings(file, columns).javaRDD())
            .reduce(JavaRDD::union)
            .orElseThrow()
            .zipWithIndex()
            .map(row -> numbered(row._1(), row._2()));
    return spark.createDataFrame(
        inOrder, StructType.fromDDL("position long, key string, v double"));
  }

  private Dataset<Row> readings(Dataset<Row> file, Columns columns) {
    return file.select(
        column(columns.key()).cast("string").as("key"),
        column(columns.time()).as("t"),
        column(columns.value()).cast("double").as("v"));
  }

  private Column column(int index) {
    return index == Columns.NONE ? lit("") : col("`" + names().get(index).replace("`", "``") + "`");
  }

  private DataType typeOf(int column) {
    return table.schema().fields()[column].dataType();
  }

  private static Row numbered(Row reading, long position) {
    if (reading.isNullAt(2) || !Double.isFinite(reading.getDouble(2))) {
      throw new IllegalArgumentException(
          "the value in row " + (position + 1) + " is " + reading.get(2));
    }
    return RowFactory.create(position, reading.get(0), reading.get(2));
  }
}
