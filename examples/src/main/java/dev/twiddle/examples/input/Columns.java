package dev.twiddle.examples.input;

import java.io.Serializable;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Where a table has its values and, unless they are {@link #NONE}, its times and keys. */
record Columns(int value, int time, int key) implements Serializable {
  static final int NONE = -1;
  private static final int LONGEST_LIST = 400;

  /**
   * Each is a name, a number from 1, or empty. The values are by default the only other numbers.
   */
  static Columns choose(Table table, String value, String time, String key) {
    int times = time.isEmpty() ? NONE : named(table, time, "--time");
    int keys = key.isEmpty() ? NONE : named(table, key, "--key");
    int values =
        value.isEmpty()
            ? only(
                table,
                i -> table.isNumeric(i) && i != times && i != keys,
                "holds numbers",
                "--column")
            : named(table, value, "--column");
    System.out.println("Reading the column " + table.names().get(values) + ".");
    return new Columns(values, times, keys);
  }

  private static int named(Table table, String wanted, String flag) {
    IntPredicate matches = i -> table.isCalled(i, wanted) || wanted.equals(Integer.toString(i + 1));
    return only(table, matches, "is '" + wanted + "'", flag);
  }

  private static int only(Table table, IntPredicate matches, String criterion, String flag) {
    int[] found = IntStream.range(0, table.names().size()).filter(matches).toArray();
    if (found.length != 1) {
      throw new IllegalArgumentException(
          "%s column %s among %s; choose one with %s%s"
              .formatted(
                  found.length == 0 ? "no" : "more than one",
                  criterion,
                  StringUtils.abbreviate(table.names().toString(), LONGEST_LIST),
                  flag,
                  table.hint()));
    }
    return found[0];
  }
}
