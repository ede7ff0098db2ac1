package dev.twiddle.spark.internal.recording;

/** A number of about 32 digits, as the sum of a double and what that leaves out. */
record DoubleDouble(double high, double low) {
  static final DoubleDouble ZERO = of(0);

  static DoubleDouble of(double number) {
    return new DoubleDouble(number, 0);
  }

  DoubleDouble plus(DoubleDouble other) {
    DoubleDouble sum = sumOf(high, other.high);
    return sumOf(sum.high, sum.low + (low + other.low));
  }

  DoubleDouble times(DoubleDouble other) {
    double product = high * other.high;
    return sumOf(
        product, Math.fma(high, other.high, -product) + (high * other.low + low * other.high));
  }

  /** Knuth's two-sum, which is exact. */
  private static DoubleDouble sumOf(double a, double b) {
    double sum = a + b;
    double added = sum - a;
    return new DoubleDouble(sum, (a - (sum - added)) + (b - added));
  }
}
