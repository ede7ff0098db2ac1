package dev.twiddle.examples.spectrum;

import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** One numeric column of a Parquet file, or of a folder's files in the order of their names. */
final class ParquetColumn {
  private ParquetColumn() {}

  static JavaRDD<Double> read(SparkSession spark, String path, String wanted) {
    Dataset<Row> table = spark.read().parquet(path);
    StructField[] fields = table.schema().fields();
    IntPredicate isNumeric = i -> fields[i].dataType() instanceof NumericType;
    StructField field = fields[Recording.choose(wanted, List.of(table.columns()), isNumeric, "")];
    String name = field.name();
    if (!(field.dataType() instanceof NumericType)) {
      throw new IllegalArgumentException(
          "the column " + name + " holds " + field.dataType().simpleString() + ", not numbers");
    }
    System.out.println("Reading the column " + name + ".");
    // Spark would read a folder's files by size.
    return Arrays.stream(table.inputFiles())
        .sorted()
        .map(
            file ->
                spark
                    .read()
                    .schema(new StructType().add(field))
                    .parquet(new Path(URI.create(file)).toString())
                    .javaRDD())
        .reduce(JavaRDD::union)
        .orElseThrow()
        .zipWithIndex()
        .map(row -> sample(row._1(), row._2(), name));
  }

  private static double sample(Row row, long index, String name) {
    if (row.get(0) instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw new IllegalArgumentException(
        "row " + (index + 1) + " of the column " + name + " is " + row.get(0));
  }
}
