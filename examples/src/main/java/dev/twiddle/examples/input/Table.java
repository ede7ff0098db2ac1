package dev.twiddle.examples.input;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A file with one reading a row. */
interface Table {
  List<String> names();

  default boolean isCalled(int column, String name) {
    return names().get(column).equalsIgnoreCase(name);
  }

  boolean isNumeric(int column);

  /** What else to try, if there is no telling which column is meant. */
  default String hint() {
    return "";
  }

  /**
   * Rows of a {@code position} in the file, a {@code key}, a time {@code t} and a value {@code v}.
   * Without times a missing value is an error, since dropping it would shift the rest.
   */
  Dataset<Row> read(Columns columns);
}
