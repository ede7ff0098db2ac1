package dev.twiddle.examples.input;

import static org.apache.spark.sql.functions.col;

import com.univocity.parsers.csv.CsvParser;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A delimited text file. */
record CsvTable(Dataset<String> text, CsvLayout layout) implements Table {
  static CsvTable open(
      SparkSession spark, String path, boolean decimalComma, @Nullable Boolean header) {
    Dataset<String> text = spark.read().textFile(path);
    if (text.inputFiles().length > 1) {
      throw new IllegalArgumentException(
          path + " is several files, whose order is unknown; give one");
    }
    return new CsvTable(
        text, CsvLayout.find(text.takeAsList(CsvLayout.SAMPLED_LINES), decimalComma, header));
  }

  @Override
  public List<String> names() {
    return layout.names();
  }

  @Override
  public boolean isCalled(int column, String name) {
    return layout.isCalled(column, name);
  }

  @Override
  public boolean isNumeric(int column) {
    return layout.isNumeric(column);
  }

  @Override
  public String hint() {
    return layout.hint();
  }

  @Override
  public Dataset<Row> read(Columns columns) {
    CsvLayout format = layout;
    JavaRDD<Row> readings =
        text.javaRDD()
            .zipWithIndex()
            .filter(line -> format.holdsData(line._1(), line._2()))
            .zipWithIndex()
            .mapPartitions(
                lines -> {
                  CsvParser parser = format.parser();
                  List<Row> rows = new ArrayList<>();
                  lines.forEachRemaining(
                      line ->
                          rows.add(
                              reading(
                                  format.line(parser, line._1()._1(), line._1()._2()),
                                  line._2(),
                                  columns)));
                  return rows.iterator();
                });
    boolean hasTimestamps = columns.time() != Columns.NONE && !isNumeric(columns.time());
    return text.sparkSession()
        .createDataFrame(
            readings, StructType.fromDDL("position long, key string, t string, v double"))
        .withColumn("t", col("t").cast(hasTimestamps ? "timestamp" : "double"));
  }

  private static Row reading(CsvLayout.Line line, long position, Columns columns) {
    boolean isTimed = columns.time() != Columns.NONE;
    if (!isTimed && columns.key() == Columns.NONE) {
      return RowFactory.create(position, "", null, line.sample(columns.value()));
    }
    return RowFactory.create(
        position,
        columns.key() == Columns.NONE ? "" : line.text(columns.key()),
        isTimed ? line.time(columns.time()) : null,
        isTimed && line.isMissing(columns.value()) ? null : line.number(columns.value()));
  }
}
