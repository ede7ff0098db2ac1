package dev.twiddle.examples.spectrum;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Option;
import scala.Tuple2;

/** The flags that name a recording, and the cutting of it into rows. */
final class Recording {
  @Option(
      names = "--input",
      paramLabel = "FILE",
      description = "A CSV or Parquet file, one sample a row.")
  private String path = "";

  @Option(
      names = "--column",
      paramLabel = "NAME|NUMBER",
      description = "The column to read, if there are several. The first is 1.")
  private String column = "";

  @Option(names = "--decimal-comma", description = "The CSV writes one and a half as 1,5.")
  private boolean decimalComma;

  boolean isGiven() {
    return !path.isEmpty();
  }

  /** Whole rows of consecutive samples, each under the file's name. */
  JavaPairRDD<String, double[]> rows(SparkSession spark, int rowLength) {
    JavaRDD<Double> samples =
        path.matches("(?i).*\\.parquet/?")
            ? ParquetColumn.read(spark, path, column)
            : CsvColumn.read(spark, path, column, decimalComma);
    long count = samples.count();
    if (count < rowLength) {
      throw new IllegalArgumentException(
          path
              + " has "
              + count
              + " samples, and one row needs "
              + rowLength
              + "; lower --row-length");
    }
    long used = count - count % rowLength;
    System.out.printf(Locale.ROOT, "Read %d samples, of which %d fill whole rows.%n", count, used);
    String name = new File(path).getName();
    return samples
        .zipWithIndex()
        .filter(sample -> sample._2() < used)
        .groupBy(sample -> sample._2() / rowLength)
        .mapToPair(
            group -> {
              double[] row = new double[rowLength];
              group._2().forEach(sample -> row[(int) (sample._2() % rowLength)] = sample._1());
              return new Tuple2<>(name, row);
            });
  }

  /**
   * The position of the column that {@code --column} asks for, or else of the only numeric one.
   *
   * @param hint what else to try, if there is no telling
   */
  static int choose(String wanted, List<String> names, IntPredicate isNumeric, String hint) {
    IntStream all = IntStream.range(0, names.size());
    int[] matches =
        wanted.isEmpty()
            ? all.filter(isNumeric).toArray()
            : all.filter(
                    i ->
                        names.get(i).equalsIgnoreCase(wanted)
                            || wanted.equals(Integer.toString(i + 1)))
                .toArray();
    if (matches.length == 1) {
      return matches[0];
    }
    String problem =
        (matches.length == 0 ? "no column " : "more than one column ")
            + (wanted.isEmpty() ? "holds numbers" : "is '" + wanted + "'");
    throw new IllegalArgumentException(
        problem + " among " + names + "; choose one with --column" + hint);
  }
}
