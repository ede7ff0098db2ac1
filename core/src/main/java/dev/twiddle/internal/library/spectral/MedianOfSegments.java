package dev.twiddle.internal.library.spectral;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Routine;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The median of each bin over a signal's segments. The median of n powers of noise lies below their
 * mean by a known factor, which is divided out as scipy does.
 */
record MedianOfSegments(Real type, int bins) implements Routine {
  static Node of(Node powers, int bins) {
    Real type = (Real) powers.type();
    Routine median = new MedianOfSegments(type, bins);
    return new Node.Opaque(powers, median, powers.length(), type, bins);
  }

  @Override
  public String name() {
    return "a median";
  }

  @Override
  public void onHost(int blocks, ByteBuffer from, ByteBuffer to) {
    ArrayValue powers = new ArrayValue(type, from);
    ArrayValue medians = new ArrayValue(type, to);
    int segments = powers.length() / blocks / bins;
    double bias = bias(segments);
    double[] column = new double[segments];
    for (int at = 0; at < blocks * bins; at++) {
      int first = at / bins * segments * bins + at % bins;
      Arrays.setAll(column, segment -> powers.real(first + segment * bins));
      medians.setReal(at, median(column) / bias);
    }
  }

  /** A NaN sorts last, and makes the median NaN. */
  private static double median(double[] values) {
    Arrays.sort(values);
    int last = values.length - 1;
    return Double.isNaN(values[last])
        ? Double.NaN
        : (values[last / 2] + values[(last + 1) / 2]) / 2;
  }

  private static double bias(int segments) {
    return 1
        + IntStream.rangeClosed(1, (segments - 1) / 2)
            .mapToDouble(k -> 1 / (2.0 * k + 1) - 1 / (2.0 * k))
            .sum();
  }
}
