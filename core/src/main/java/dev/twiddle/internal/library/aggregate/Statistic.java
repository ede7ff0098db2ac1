package dev.twiddle.internal.library.aggregate;

import java.util.Locale;

/** What an element-wise aggregate computes. */
public enum Statistic {
  SUM(1),
  AVG(2),
  MIN(3),
  MAX(4),
  STDDEV(5),
  MEDIAN(6);

  /** Its number in a stored state, which never changes. */
  final byte code;

  Statistic(int code) {
    this.code = (byte) code;
  }

  public String sqlName() {
    return "elementwise_" + name().toLowerCase(Locale.ROOT);
  }

  public boolean takesComplex() {
    return this == SUM || this == AVG;
  }

  /** An accumulator with no rows so far, for rows of this many numbers. */
  Accumulator accumulator(int width) {
    return switch (this) {
      case SUM, AVG -> new Sums(width);
      case MIN, MAX -> new Extremes(width, /* greatest= */ this == MAX);
      case STDDEV -> new Deviations(width);
      case MEDIAN -> new Medians(width);
    };
  }
}
