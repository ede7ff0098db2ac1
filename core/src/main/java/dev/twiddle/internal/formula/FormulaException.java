package dev.twiddle.internal.formula;

/** A mistake in a formula. The message shows the formula, with a caret under the mistake. */
public final class FormulaException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** The most characters that are shown on each side of the mistake. */
  private static final int CONTEXT = 60;

  private final int position;

  FormulaException(String text, int position, String message) {
    super(message + "\n" + excerpt(text, position));
    this.position = position;
  }

  /** The index of the mistake in the text, or the text's length if something is missing there. */
  public int position() {
    return position;
  }

  private static String excerpt(String text, int position) {
    int from = Math.max(0, position - CONTEXT);
    int to = Math.min(text.length(), position + CONTEXT);
    String before = (from > 0 ? "  ..." : "  ") + text.substring(from, position);
    String after = text.substring(position, to) + (to < text.length() ? "..." : "");
    // Line breaks and tabs are shown as spaces, so that the caret stays under its character.
    String line = (before + after).replaceAll("[\\p{Cc}\\p{Z}]", " ");
    return line + "\n" + " ".repeat(before.codePointCount(0, before.length())) + "^";
  }
}
