package dev.twiddle.internal.formula;

/** A number, a name or a symbol, as it is written, or the end of the text. */
record Token(Kind kind, int position, String text) {
  enum Kind {
    NUMBER,
    NAME,
    SYMBOL,
    /** A character that no formula holds. The parser says what to write in its place. */
    UNKNOWN,
    END
  }

  boolean is(String spelling) {
    return text.equals(spelling);
  }

  /** The token as a message names it. */
  String quoted() {
    return kind == Kind.END ? "the end of the formula" : "'" + text + "'";
  }
}
