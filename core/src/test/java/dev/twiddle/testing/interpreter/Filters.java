package dev.twiddle.testing.interpreter;

import dev.twiddle.internal.graph.Bands;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.ring.Values;
import java.math.BigDecimal;
import java.util.Arrays;

/** Recurrences and banded products, by their definitions. */
final class Filters {
  private Filters() {}

  static Values recurrence(Node.Recurrence node, double[] x) {
    int n = node.sourceBlock();
    for (int start = 0; start < x.length; start += n) {
      double[] line = Arrays.copyOfRange(x, start, start + n);
      System.arraycopy(
          node.recursion() instanceof Recursion.Cascade cascade
              ? filter(cascade, line)
              : sums(line),
          0,
          x,
          start,
          n);
    }
    return Values.of(node.type(), x);
  }

  private static double[] sums(double[] x) {
    BigDecimal sum = BigDecimal.ZERO;
    for (int i = 0; i < x.length; i++) {
      sum = sum.add(new BigDecimal(x[i]));
      x[i] = sum.doubleValue();
    }
    return x;
  }

  /** The difference equation, to whose first results the initial state is added. */
  private static double[] filter(Recursion.Cascade cascade, double[] line) {
    double[] table = cascade.table().values(null).floats();
    double[] x = line;
    for (int b = 0; b < table.length; b += cascade.pitch()) {
      double[] y = new double[x.length];
      for (int i = 0; i < x.length; i++) {
        y[i] = table[b] * x[i];
        y[i] += i < cascade.order() ? table[b + cascade.initialState() + i] * line[0] : 0;
        for (int k = 1; k <= Math.min(i, cascade.order()); k++) {
          y[i] += table[b + k] * x[i - k] - table[b + cascade.denominator() + k] * y[i - k];
        }
      }
      x = y;
    }
    return x;
  }

  static Values banded(Node.Banded node, double[] x) {
    Bands bands = node.bands();
    long[] starts = bands.starts().values(null).words();
    long[] offsets = bands.offsets().values(null).words();
    double[] weights = bands.weights().values(null).floats();
    double[] y = new double[node.length()];
    for (int i = 0; i < y.length; i++) {
      int j = i % node.resultBlock();
      int band = j % bands.count();
      for (long k = offsets[band]; k < offsets[band + 1]; k++) {
        long column = (long) (j / bands.count()) * bands.step() + starts[band] + k - offsets[band];
        if (column >= 0 && column < node.sourceBlock()) {
          y[i] += weights[(int) k] * x[i / node.resultBlock() * node.sourceBlock() + (int) column];
        }
      }
    }
    return Values.of(node.type(), y);
  }
}
