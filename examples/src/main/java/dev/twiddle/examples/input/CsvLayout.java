package dev.twiddle.examples.input;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How a delimited text file is laid out. Titles, a header and empty rows are passed over.
 *
 * @param example the cells of a typical line of data
 * @param firstLine where the data starts, counting from 0
 */
record CsvLayout(
    char delimiter, boolean decimalComma, List<String> names, List<String> example, long firstLine)
    implements Serializable {
  static final int SAMPLED_LINES = 200;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+([.,]\\d*)?|[.,]\\d+)([eE][+-]?\\d+)?");
  private static final Pattern EMPTY_ROW = Pattern.compile("[\\s,;|\"]*");
  private static final Pattern MISSING =
      Pattern.compile("(?i)[+-]?(nan|inf|infinity)|#?n/?a|null|none|-|");

  /** Works out the layout from the start of the file, most of whose lines are data. */
  static CsvLayout find(List<String> head, boolean decimalComma) {
    List<Integer> filled =
        IntStream.range(0, head.size()).filter(i -> !isEmpty(head.get(i))).boxed().toList();
    if (filled.isEmpty()) {
      throw new IllegalArgumentException(
          "the file has no samples in its first " + SAMPLED_LINES + " lines");
    }
    List<String> laterHalf = filled.stream().skip(filled.size() / 2).map(head::get).toList();
    String candidates = decimalComma ? "\t;| " : "\t;|, ";
    char delimiter =
        (char)
            candidates
                .chars()
                .filter(c -> laterHalf.get(0).strip().indexOf(c) >= 0)
                .findFirst()
                .orElse('\t');
    CsvParser parser = parser(delimiter);
    List<String> example =
        laterHalf.stream()
            .map(line -> cells(parser, delimiter, line))
            .min(Comparator.comparing(cells -> cells.stream().anyMatch(MISSING.asMatchPredicate())))
            .orElseThrow();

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
    return new CsvLayout(delimiter, decimalComma, names, example, firstLine);
  }

  boolean isNumeric(int column) {
    return isNumber(example.get(column), decimalComma);
  }

  String hint() {
    String typical = String.join(String.valueOf(delimiter), example);
    return !decimalComma && typical.matches(".*\\d,\\d.*")
        ? ", or pass --decimal-comma if '" + typical + "' has decimal commas"
        : "";
  }

  boolean holdsData(String line, long number) {
    return number >= firstLine && !isEmpty(line);
  }

  CsvParser parser() {
    return parser(delimiter);
  }

  Line line(CsvParser parser, String text, long number) {
    Line line = new Line(this, cells(parser, delimiter, text), text, number);
    if (line.cells.size() != example.size()) {
      throw line.error("has " + line.cells.size() + " cells, but others have " + example.size());
    }
    return line;
  }

  /** A line of data. */
  record Line(CsvLayout layout, List<String> cells, String whole, long index) {
    String text(int column) {
      return cells.get(column);
    }

    boolean isMissing(int column) {
      return MISSING.matcher(text(column)).matches();
    }

    /** A number or a timestamp, as Spark casts it. */
    String time(int column) {
      return layout.isNumeric(column) ? Double.toString(number(column)) : text(column);
    }

    double number(int column) {
      String cell = text(column);
      double number =
          isNumber(cell, layout.decimalComma)
              ? Double.parseDouble(cell.replace(',', '.'))
              : Double.NaN;
      if (!Double.isFinite(number)) {
        String hint =
            isNumber(cell, !layout.decimalComma)
                ? "; --decimal-comma says which decimal mark is used"
                : "";
        throw error("has no number in column " + (column + 1) + hint);
      }
      return number;
    }

    private IllegalArgumentException error(String problem) {
      return new IllegalArgumentException(
          "line " + (index + 1) + ", '" + whole.strip() + "', " + problem);
    }
  }

  /** A missing sample counts as data, so that it is reported and not taken for a header. */
  private static boolean isData(List<String> cells, List<String> example, boolean decimalComma) {
    Predicate<String> isValue = NUMBER.asMatchPredicate().or(MISSING.asMatchPredicate());
    return cells.size() == example.size()
        && IntStream.range(0, cells.size())
            .filter(i -> isNumber(example.get(i), decimalComma))
            .mapToObj(cells::get)
            .allMatch(isValue)
        && cells.stream().anyMatch(cell -> !cell.isEmpty() && isValue.test(cell));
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

  private static CsvParser parser(char delimiter) {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(delimiter);
    settings.setCommentProcessingEnabled(false);
    settings.setMaxCharsPerColumn(-1);
    return new CsvParser(settings);
  }
}
