package dev.twiddle.internal.opencl.generator;

import java.util.List;
import java.util.Locale;

/** Indented source text. Numbers are written the same in every locale. */
final class Code {
  private final StringBuilder text = new StringBuilder();
  private int depth;

  void line(String format, Object... arguments) {
    text.append("  ".repeat(depth)).append(format(format, arguments)).append('\n');
  }

  void verbatim(String lines) {
    text.append(lines);
  }

  /** A braced block after a header such as {@code if (...)}, which may be empty. */
  void block(String header, Runnable body) {
    line("%s", (header + " {").strip());
    depth++;
    body.run();
    depth--;
    line("}");
  }

  /** Runs the body only where the conditions hold; with none, everywhere. */
  void when(List<String> conditions, Runnable body) {
    if (conditions.isEmpty()) {
      body.run();
    } else {
      block("if (" + String.join(" && ", conditions) + ")", body);
    }
  }

  void loop(String variable, int from, int to, int step, Runnable body) {
    String advance = step == 1 ? variable + "++" : variable + " += " + step;
    block(format("for (int %s = %d; %s < %d; %s)", variable, from, variable, to, advance), body);
  }

  /** A loop that the compiler must unroll, so that the arrays it indexes become registers. */
  void unrolled(String variable, int from, int to, Runnable body) {
    line("#pragma unroll");
    loop(variable, from, to, 1, body);
  }

  static String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
