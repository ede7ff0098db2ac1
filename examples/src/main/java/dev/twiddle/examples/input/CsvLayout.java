package dev.twiddle.examples.input;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.Serializable;
import java.text.Normalizer;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * How a delimited text file is laid out. Titles, a header and empty rows are passed over.
 *
 * @param headers the rows above the data that name its columns or their units
 * @param example the cells of a typical line of data
 * @param firstLine where the data starts, counting from 0
 */
record CsvLayout(
    char delimiter,
    boolean decimalComma,
    List<List<String>> headers,
    List<String> example,
    long firstLine)
    implements Serializable {
  static final int SAMPLED_LINES = 200;
  private static final int MOST_CELLS = 20_480;
  private static final int LONGEST_QUOTE = 100;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+([.,]\\d*)?|[.,]\\d+)([eE][+-]?\\d+)?");
  private static final Pattern THOUSANDS =
      Pattern.compile("[+-]?\\d{1,3}([,.'’\\h]\\d{3}){1,6}([.,]\\d+)?");

  private static final Pattern ENDS_IN_A_READING =
      Pattern.compile("(^|[^\\p{L}\\p{Nd}])\\p{Nd}+[.,:．]\\p{Nd}+[-)Z]?$");

  /** A line of two quotes is no empty row: pandas writes it for a missing value. */
  private static final Pattern EMPTY_ROW = Pattern.compile("(?!\"\"$)[\\s,;|\"]*");

  private static final Pattern MISSING =
      Pattern.compile("(?i)[+-]?(nan|inf|infinity)|#?n/?a|#[a-z/0]+[!?]|null|none|-|");

  /**
   * Works out the layout from the start of the file, most of whose lines are data.
   *
   * @param header whether the first row of numbers is a header, or null if the user has not said
   */
  static CsvLayout find(List<String> head, boolean decimalComma, @Nullable Boolean header) {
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

    List<List<String>> headers = new ArrayList<>();
    List<String> belowAHeader = List.of();
    int firstLine = 0;
    for (int line : filled) {
      List<String> cells = cells(parser, delimiter, head.get(line));
      if (isData(cells, example, decimalComma)) {
        if (header == null) {
          checkHeaders(headers, belowAHeader, cells, delimiter);
        } else if (header && headers.isEmpty()) {
          firstLine = line + 1;
        }
        break;
      }
      // A row whose values are missing is data, unless a header follows it.
      if (!lacksOnlyValues(cells, example, decimalComma)) {
        firstLine = line + 1;
        belowAHeader = headers.isEmpty() ? List.of() : cells;
        if (cells.size() == example.size()) {
          headers.add(cells);
        }
      }
    }
    return new CsvLayout(delimiter, decimalComma, headers, example, firstLine);
  }

  /**
   * Refuses a file in which the data could begin a row earlier or later.
   *
   * @param last the last row that is passed over, if it has a header above it
   */
  private static void checkHeaders(
      List<List<String>> headers, List<String> last, List<String> firstData, char delimiter) {
    if (headers.isEmpty() && countsColumns(firstData)) {
      throw new IllegalArgumentException(
          "the first row, %s, may be data, or the header that pandas gives columns with no names; say which with --header=true or --header=false"
              .formatted(quote(StringUtils.join(firstData, delimiter))));
    }

    if (last.stream().anyMatch(ENDS_IN_A_READING.asPredicate().or(NUMBER.asMatchPredicate()))) {
      throw new IllegalArgumentException(
          "the row %s may be data with a cell that is no number, or too many or too few cells; mend it, or pass --header=true if it is a header"
              .formatted(quote(StringUtils.join(last, delimiter))));
    }
  }

  /** What the headers say of each column, or else its number. */
  List<String> names() {
    return IntStream.range(0, example.size())
        .mapToObj(
            column ->
                StringUtils.defaultIfEmpty(
                    labels(column).collect(Collectors.joining(" / ")),
                    Integer.toString(column + 1)))
        .toList();
  }

  boolean isCalled(int column, String name) {
    return labels(column).anyMatch(normalise(name)::equalsIgnoreCase);
  }

  private Stream<String> labels(int column) {
    return headers.stream().map(row -> row.get(column)).filter(cell -> !cell.isEmpty());
  }

  boolean isNumeric(int column) {
    return isNumeric(example.get(column), decimalComma);
  }

  String hint() {
    String typical = String.join(String.valueOf(delimiter), example);
    return (!decimalComma && typical.matches(".*\\d,\\d.*")
            ? ", or pass --decimal-comma if " + quote(typical) + " has decimal commas"
            : "")
        + (example.size() > 1 && THOUSANDS.matcher(typical).matches()
            ? "; if " + quote(typical) + " is one number, save it without thousands separators"
            : "")
        + (IntStream.range(0, example.size()).allMatch(this::isNumeric)
            ? ""
            : "; a typical line is " + quote(typical));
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

    /** A number or a timestamp, in a form that Spark casts. */
    String time(int column) {
      if (layout.isNumeric(column)) {
        return Double.toString(number(column));
      }
      if (DateTimeUtils.stringToTimestamp(UTF8String.fromString(text(column)), ZoneOffset.UTC)
          .isEmpty()) {
        throw error(
            "has no time in column "
                + (column + 1)
                + "; write it as a number, or like 2026-12-31 23:59:59.5");
      }
      return text(column);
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
        if (THOUSANDS.matcher(cell).matches()) {
          hint += "; save the numbers without thousands separators";
        }
        throw error("has no number in column " + (column + 1) + hint);
      }
      return number;
    }

    /** The value of a row that has neither a time nor a key to show what it is. */
    double sample(int column) {
      if (text(0).equalsIgnoreCase("total")) {
        throw error("is a total and no sample; remove it");
      }
      return number(column);
    }

    private IllegalArgumentException error(String problem) {
      return new IllegalArgumentException(
          "line " + (index + 1) + ", " + quote(whole) + ", " + problem);
    }
  }

  /** A missing sample counts as data, so that it is reported and not taken for a header. */
  private static boolean isData(List<String> cells, List<String> example, boolean decimalComma) {
    Predicate<String> isValue =
        NUMBER.asMatchPredicate().or(THOUSANDS.asMatchPredicate()).or(MISSING.asMatchPredicate());
    return cells.size() == example.size()
        && IntStream.range(0, cells.size())
            .filter(i -> isNumeric(example.get(i), decimalComma))
            .mapToObj(cells::get)
            .allMatch(isValue)
        && cells.stream().anyMatch(cell -> !cell.isEmpty() && isValue.test(cell));
  }

  /** Whether a row is one empty cell, or has a time and nothing where the numbers belong. */
  private static boolean lacksOnlyValues(
      List<String> cells, List<String> example, boolean decimalComma) {
    return cells.size() == example.size()
        && IntStream.range(0, cells.size())
            .allMatch(i -> cells.get(i).isEmpty() == isNumeric(example.get(i), decimalComma))
        && (cells.equals(List.of("")) || cells.stream().anyMatch(ENDS_IN_A_READING.asPredicate()));
  }

  /** Whether a row is 0, 1, 2 and so on, as pandas heads columns that have no names. */
  private static boolean countsColumns(List<String> cells) {
    // The column of its index has an empty name.
    int first = cells.size() > 1 && cells.get(0).isEmpty() ? 1 : 0;
    return IntStream.range(first, cells.size())
        .allMatch(i -> cells.get(i).equals(Integer.toString(i - first)));
  }

  /** A number with thousands separators counts, so that it is refused for what it is. */
  private static boolean isNumeric(String cell, boolean decimalComma) {
    return isNumber(cell, decimalComma) || THOUSANDS.matcher(cell).matches();
  }

  private static boolean isNumber(String cell, boolean decimalComma) {
    return NUMBER.matcher(cell).matches() && cell.indexOf(decimalComma ? '.' : ',') < 0;
  }

  private static boolean isEmpty(String line) {
    return EMPTY_ROW.matcher(line).matches();
  }

  private static List<String> cells(CsvParser parser, char delimiter, String line) {
    try {
      String[] cells = delimiter == ' ' ? line.strip().split("\\s+", -1) : parser.parseLine(line);
      return Arrays.stream(cells).map(cell -> normalise(Objects.toString(cell, ""))).toList();
    } catch (TextParsingException tooMany) {
      throw new IllegalArgumentException(
          "the line %s has over %d cells; write one sample a line"
              .formatted(quote(line), MOST_CELLS),
          tooMany);
    }
  }

  /** Gives one spelling to an accented letter, and to the minus sign. */
  private static String normalise(String text) {
    return Normalizer.normalize(text.strip(), Normalizer.Form.NFC).replace('\u2212', '-');
  }

  private static String quote(String line) {
    return "'" + StringUtils.abbreviate(line.strip(), LONGEST_QUOTE) + "'";
  }

  private static CsvParser parser(char delimiter) {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(delimiter);
    settings.setCommentProcessingEnabled(false);
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(MOST_CELLS);
    return new CsvParser(settings);
  }
}
