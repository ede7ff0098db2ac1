package dev.twiddle.internal.formula;

import dev.twiddle.internal.formula.Expression.Number;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts the text of a formula into tokens. */
final class Lexer {
  /** Each group is named after a kind of token, and the first that matches is taken. */
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          [\\s\\p{Z}]*+
          (?: (?<NUMBER> 0[xX] \\p{XDigit} [\\p{XDigit}_]*+
                       | (?: \\d[\\d_]*+ (?: \\. [\\d_]*+ )? | \\. \\d[\\d_]*+ )
                         (?: [eE] [+-]? \\d[\\d_]*+ )? [jJ]? )
            | (?<NAME> [\\p{L}_] [\\p{L}\\p{M}\\p{Nd}_]*+ )
            | (?<SYMBOL> -> | => | \\*\\* | // | << | >> | <> | && | \\|\\| | \\.{3} | [<>=!]=
                       | [-+*/%@&|~<>=()\\[\\],:.] )
            | (?<UNKNOWN> . )
            | (?<END> \\z ) )
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  /** An exponent with more digits is far past every floating type, and past BigDecimal's too. */
  private static final Pattern HUGE_EXPONENT = Pattern.compile("e[+-]?0*+[0-9]{7}");

  private Lexer() {}

  /** The tokens of any text. The last of them is its end. */
  static List<Token> tokens(String text) {
    List<Token> tokens = new ArrayList<>();
    Matcher matcher = TOKEN.matcher(text);
    while (matcher.find()) {
      for (Token.Kind kind : Token.Kind.values()) {
        String spelling = matcher.group(kind.name());
        if (spelling != null) {
          tokens.add(new Token(kind, matcher.start(kind.name()), spelling));
        }
      }
    }
    return tokens;
  }

  /** The value of a token that is a number. */
  static Number number(String text, Token token) {
    String digits = token.text().replace("_", "").toLowerCase(Locale.ROOT);
    int position = token.position();
    if (digits.startsWith("0x")) {
      return new Number(
          position, Number.Kind.INTEGER, new BigInteger(digits.substring(2), 16).toString());
    }
    if (HUGE_EXPONENT.matcher(digits).find()) {
      throw new FormulaException(text, position, "The exponent of this number is too large.");
    }
    if (digits.endsWith("j")) {
      return new Number(position, Number.Kind.IMAGINARY, digits.substring(0, digits.length() - 1));
    }
    boolean whole = !digits.contains(".") && !digits.contains("e");
    return new Number(position, whole ? Number.Kind.INTEGER : Number.Kind.REAL, digits);
  }
}
