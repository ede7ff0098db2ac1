package dev.twiddle.internal.formula;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed formula, such as {@code (x, w) -> sum(x * w)}.
 *
 * @param parameters the names of its operands, which are distinct
 */
public record Formula(String text, List<String> parameters, Expression body)
    implements Serializable {
  /** The most characters that a formula may have. */
  public static final int MAX_LENGTH = 10_000;

  /** The most brackets, signs and powers that may enclose one another. */
  public static final int MAX_NESTING = 100;

  public Formula {
    parameters = List.copyOf(parameters);
  }

  /**
   * Parses a formula, with Python's precedence and associativity.
   *
   * @throws FormulaException if the text is no formula, or is past a limit
   */
  public static Formula parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new FormulaException(
          text,
          MAX_LENGTH,
          "A formula may have "
              + MAX_LENGTH
              + " characters, and this one has "
              + text.length()
              + ".");
    }
    return new Parser(text).formula();
  }

  /** An error that points at a position of the text. The message is one or more sentences. */
  public FormulaException error(int position, String message) {
    return new FormulaException(text, position, message);
  }

  /** The text decides the rest, and is far cheaper to compare. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Formula that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  private Object writeReplace() {
    return new Source(text);
  }

  /** A formula is serialized as its text, since a deep tree would take a deep stack. */
  private record Source(String text) implements Serializable {
    private Object readResolve() {
      return parse(text);
    }
  }
}
