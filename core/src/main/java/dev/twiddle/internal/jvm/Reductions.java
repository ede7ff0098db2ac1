package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.Values;
import java.util.Arrays;

/** The nodes that boil a source down. They read it in order, and never hold all of it. */
final class Reductions {
  /** A range of the source's elements. */
  @FunctionalInterface
  interface Source {
    Values read(int from, int to);
  }

  private Reductions() {}

  static Values sum(Node.Sum node, Source source) {
    double[] sums = new double[node.length()];
    double[] lost = new double[sums.length];
    int length = node.source().length();
    int stride = node.stride();
    int firstOfBlock = 0;
    int term = 0;
    int column = 0;
    for (int from = 0; from < length; from += Interpreter.CHUNK) {
      for (double x : source.read(from, Math.min(length, from + Interpreter.CHUNK)).floats()) {
        int at = firstOfBlock + column;
        double sum = sums[at] + x;
        double taken = sum - sums[at];
        lost[at] += (sums[at] - (sum - taken)) + (x - taken);
        sums[at] = sum;
        if (++column == stride) {
          column = 0;
          if (++term == node.count()) {
            term = 0;
            firstOfBlock += stride;
          }
        }
      }
    }
    Arrays.setAll(sums, i -> Double.isFinite(sums[i]) ? sums[i] + lost[i] : sums[i]);
    return Values.of(node.type(), sums);
  }

  static Values largest(Node.Largest node, Source source) {
    int count = node.count();
    double[] result = new double[node.length()];
    Arrays.fill(result, Double.NaN);
    for (int run = 0; run < node.runs(); run++) {
      int from = run * Node.Largest.RUN;
      double[] x =
          source.read(from, Math.min(node.source().length(), from + Node.Largest.RUN)).floats();
      int first = 2 * count * run;
      int found = 0;
      for (int i = 0; i < x.length; i++) {
        if (found < count ? !Double.isNaN(x[i]) : x[i] > result[first + count - 1]) {
          found = Math.min(found + 1, count);
          int at = first + found - 1;
          for (; at > first && result[at - 1] < x[i]; at--) {
            result[at] = result[at - 1];
            result[at + count] = result[at + count - 1];
          }
          result[at] = x[i];
          result[at + count] = i;
        }
      }
    }
    return Values.of(node.type(), result);
  }
}
