package dev.twiddle.examples.spectrum;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/**
 * One numeric column of a delimited text file. Titles, a header and empty rows are passed over. Any
 * other line without a number in that column is an error, since dropping it would shift the rest.
 *
 * @param width the number of cells in a line of data
 * @param firstLine where the data starts, counting from 0
 */
record CsvColumn(char delimiter, boolean decimalComma, int width, int index, long firstLine)
    implements Serializable {
  private static final int SAMPLED_LINES = 200;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+([.,]\\d*)?|[.,]\\d+)([eE][+-]?\\d+)?");
  private static final Pattern EMPTY_ROW = Pattern.compile("[\\s,;|\"]*");
  private static final Pattern MISSING =
      Pattern.compile("(?i)[+-]?(nan|inf|infinity)|#?n/?a|null|none|-|");

  static JavaRDD<Double> read(
      SparkSession spark, String path, String wanted, boolean decimalComma) {
    Dataset<String> text = spark.read().textFile(path);
    if (text.inputFiles().length > 1) {
      throw new IllegalArgumentException(
          path + " is several files, whose order is unknown; give one");
    }
    JavaRDD<String> lines = text.javaRDD();
    CsvColumn column = find(lines.take(SAMPLED_LINES), wanted, decimalComma);
    return lines
        .zipWithIndex()
        .filter(line -> column.holdsSample(line._1(), line._2()))
        .mapPartitions(
            numbered -> {
              CsvParser parser = parser(column.delimiter);
              List<Double> samples = new ArrayList<>();
              numbered.forEachRemaining(
                  line -> samples.add(column.sample(parser, line._1(), line._2())));
              return samples.iterator();
            });
  }

  /** Works out the layout from the start of the file, most of whose lines are data. */
  static CsvColumn find(List<String> head, String wanted, boolean decimalComma) {
    List<Integer> filled =
        IntStream.range(0, head.size()).filter(i -> !isEmpty(head.get(i))).boxed().toList();
    if (filled.isEmpty()) {
      throw new IllegalArgumentException(
          "the file has no samples in its first " + SAMPLED_LINES + " lines");
    }
    String typical = head.get(filled.get(filled.size() / 2)).strip();
    String candidates = decimalComma ? "\t;| " : "\t;|, ";
    char delimiter =
        (char) candidates.chars().filter(c -> typical.indexOf(c) >= 0).findFirst().orElse('\t');
    CsvParser parser = parser(delimiter);
    List<String> example = cells(parser, delimiter, head.get(filled.get(filled.size() / 2)));
    IntPredicate isNumeric = i -> isNumber(example.get(i), decimalComma);

    List<String> names =
        IntStream.rangeClosed(1, example.size()).mapToObj(Integer::toString).toList();
    int firstLine = 0;
    for (int line : filled) {
      List<String> cells = cells(parser, delimiter, head.get(line));
      firstLine = line;
      if (isData(cells, example, decimalComma)) {
        break;
      }
      names = cells.size() == example.size() ? cells : names;
    }
    boolean mayBeDecimalCommas = !decimalComma && typical.matches(".*\\d,\\d.*");
    String hint =
        mayBeDecimalCommas
            ? ", or pass --decimal-comma if '" + typical + "' has decimal commas"
            : "";
    int index = Recording.choose(wanted, names, isNumeric, hint);
    System.out.println(
        "Reading the column " + names.get(index) + " from line " + (firstLine + 1) + " on.");
    return new CsvColumn(delimiter, decimalComma, example.size(), index, firstLine);
  }

  boolean holdsSample(String line, long number) {
    return number >= firstLine && !isEmpty(line);
  }

  double sample(CsvParser parser, String line, long number) {
    List<String> cells = cells(parser, delimiter, line);
    String where = "line " + (number + 1) + ", '" + line.strip() + "', ";
    if (cells.size() != width) {
      throw new IllegalArgumentException(
          where + "has " + cells.size() + " cells, but others have " + width);
    }
    String cell = cells.get(index);
    double sample =
        isNumber(cell, decimalComma) ? Double.parseDouble(cell.replace(',', '.')) : Double.NaN;
    if (!Double.isFinite(sample)) {
      String hint =
          isNumber(cell, !decimalComma) ? "; --decimal-comma says which decimal mark is used" : "";
      throw new IllegalArgumentException(where + "has no number in column " + (index + 1) + hint);
    }
    return sample;
  }

  /** A missing sample counts as data, so that it is reported and not taken for a header. */
  private static boolean isData(List<String> cells, List<String> example, boolean decimalComma) {
    return cells.size() == example.size()
        && IntStream.range(0, cells.size())
            .filter(i -> isNumber(example.get(i), decimalComma))
            .allMatch(
                i ->
                    NUMBER.matcher(cells.get(i)).matches()
                        || MISSING.matcher(cells.get(i)).matches())
        && cells.stream()
            .anyMatch(
                cell ->
                    NUMBER.matcher(cell).matches()
                        || (!cell.isEmpty() && MISSING.matcher(cell).matches()));
  }

  private static boolean isNumber(String cell, boolean decimalComma) {
    return NUMBER.matcher(cell).matches() && cell.indexOf(decimalComma ? '.' : ',') < 0;
  }

  private static boolean isEmpty(String line) {
    return EMPTY_ROW.matcher(line).matches();
  }

  private static List<String> cells(CsvParser parser, char delimiter, String line) {
    String[] cells = delimiter == ' ' ? line.strip().split("\\s+", -1) : parser.parseLine(line);
    return Arrays.stream(cells).map(cell -> Objects.toString(cell, "").strip()).toList();
  }

  static CsvParser parser(char delimiter) {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(delimiter);
    settings.setCommentProcessingEnabled(false);
    settings.setMaxCharsPerColumn(-1);
    return new CsvParser(settings);
  }
}
