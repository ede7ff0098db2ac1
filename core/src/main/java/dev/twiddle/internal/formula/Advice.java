package dev.twiddle.internal.formula;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** What to tell someone whose formula is nearly right. */
public final class Advice {
  private Advice() {}

  /**
   * The sentence " Did you mean 'sqrt'?" with the known name that is nearest to a misspelt one, to
   * append to a message. It is empty if no name is near.
   */
  public static String didYouMean(String name, Collection<String> known) {
    int tolerance = Math.max(1, (name.length() + 1) / 3);
    return known.stream()
        .filter(other -> Math.abs(other.length() - name.length()) <= tolerance)
        .filter(other -> distance(name, other) <= tolerance)
        .min(
            Comparator.comparingInt((String other) -> distance(name, other))
                .thenComparing(Comparator.naturalOrder()))
        .map(nearest -> " Did you mean '" + nearest + "'?")
        .orElse("");
  }

  /** What to write in place of a token that is from Python, SQL or print, and not from formulas. */
  static Optional<String> insteadOf(Token token) {
    return Optional.ofNullable(
        switch (token.text()) {
          case "^" -> "A power is written with '**', not '^'.";
          case "and", "AND", "&&" -> "Comparisons are joined with '&', as in (a < b) & (c < d).";
          case "or", "OR", "||" -> "Comparisons are joined with '|', as in (a < b) | (c < d).";
          case "not", "NOT", "!" -> "A comparison is negated with '~', as in ~(a < b).";
          case "if", "else", "?" -> "A choice is written as where(condition, a, b).";
          case "for" -> "A formula has no loops: its operators apply to whole arrays.";
          case "lambda" -> "A formula is written as 'x -> x + 1', without 'lambda'.";
          case "=" -> "Values are compared with '=='. A formula has no assignments.";
          case "<>" -> "'Not equal' is written as '!='.";
          case "=>" -> "The arrow is written as '->', 'at least' as '>=', and a keyword as axis=0.";
          case "<<", ">>" -> "A formula has no shifts: multiply or divide by a power of 2.";
          case "..." -> "A formula has no '...': write ':' for each axis, as in m[:, 0].";
          case "'", "\"" -> "A formula has no strings. Its operands are named without quotes.";
          case "\u2212", "\u2013" -> "This is a typographic dash. Type a plain '-'.";
          case "\u00d7", "\u00b7" -> "A product is written with '*'.";
          default -> null;
        });
  }

  /** The edit distance, in which case is ignored and a swap of two neighbours is one edit. */
  private static int distance(String first, String second) {
    char[] a = first.toLowerCase(Locale.ROOT).toCharArray();
    char[] b = second.toLowerCase(Locale.ROOT).toCharArray();
    int[] beforeLast = new int[0];
    int[] last = new int[0];
    for (int i = 0; i <= a.length; i++) {
      int[] row = new int[b.length + 1];
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          row[j] = i + j;
          continue;
        }
        int substitution = last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        row[j] = Math.min(substitution, Math.min(last[j], row[j - 1]) + 1);
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          row[j] = Math.min(row[j], beforeLast[j - 2] + 1);
        }
      }
      beforeLast = last;
      last = row;
    }
    return last[b.length];
  }
}
