package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import dev.twiddle.Mode;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The functions that make an axis or a window from a length. They are plain JVM code. */
public final class Axes {
  private Axes() {}

  public static double[] fftfreq(long n, double d) {
    double spacing = spacing(n, n, d);
    return LongStream.range(0, n).mapToDouble(k -> (2 * k < n ? k : k - n) * spacing).toArray();
  }

  public static double[] rfftfreq(long n, double d) {
    double spacing = spacing(n, n / 2 + 1, d);
    return LongStream.rangeClosed(0, n / 2).mapToDouble(k -> k * spacing).toArray();
  }

  public static double[] window(Window window, long n) {
    RowLimit.check("a result", Real.DOUBLE, atLeastOne("n", n));
    if (window instanceof Window.Given given && given.weights().size() != n) {
      throw new BadRowException("n is " + n + ", but the window is an " + given);
    }
    return window.values((int) n);
  }

  /** The lag of each element that {@code correlate} gives. */
  public static int[] lags(long na, long nb, Mode mode) {
    RowLimit.check("an operand", Real.FLOAT, Math.max(atLeastOne("na", na), atLeastOne("nb", nb)));
    Convolution.Span span = Convolution.Span.of(mode, na, nb);
    RowLimit.check("a result", Word.INT, span.length());
    int first = (int) (span.start() - (nb - 1));
    return IntStream.range(first, first + (int) span.length()).toArray();
  }

  private static double spacing(long n, long length, double d) {
    atLeastOne("n", n);
    RowLimit.check("a result", Real.DOUBLE, length);
    if (d == 0 || !Double.isFinite(d)) {
      throw new BadRowException("d must be finite and not zero, but is " + d);
    }
    return 1 / (n * d);
  }

  private static long atLeastOne(String name, long length) {
    if (length < 1) {
      throw new BadRowException(name + " must be at least 1, but is " + length);
    }
    return length;
  }
}
