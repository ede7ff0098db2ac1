package dev.twiddle.testing.interpreter;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The nodes that boil a source down, by their definitions. */
final class Reductions {
  private Reductions() {}

  /** Exact sums of finite terms, rounded once. */
  static Values sum(Node.Reduction node, double[] terms) {
    BigDecimal[] sums = new BigDecimal[node.length()];
    Arrays.fill(sums, BigDecimal.ZERO);
    int stride = node.stride();
    for (int i = 0; i < terms.length; i++) {
      int at = i / node.count() / stride * stride + i % stride;
      sums[at] = sums[at].add(new BigDecimal(terms[i]));
    }
    return Values.of(node.type(), Stream.of(sums).mapToDouble(BigDecimal::doubleValue).toArray());
  }

  static Values max(Node.Reduction node, double[] x) {
    double[] greatest = new double[node.length()];
    Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
    for (int i = 0; i < x.length; i++) {
      int at = i / node.count() / node.stride() * node.stride() + i % node.stride();
      greatest[at] = Math.max(greatest[at], x[i]);
    }
    return Values.of(node.type(), greatest);
  }

  static Values largest(Node.Largest node, double[] x) {
    int count = node.count();
    double[] result = new double[node.length()];
    Arrays.fill(result, Double.NaN);
    for (int run = 0; run < node.runs(); run++) {
      int start = run * node.run();
      List<Integer> places =
          IntStream.range(0, node.run())
              .filter(place -> !Double.isNaN(x[start + place]))
              .boxed()
              // A difference from zero makes no negative zero, which would sort apart.
              .sorted(Comparator.comparingDouble(place -> 0 - x[start + place]))
              .limit(count)
              .toList();
      for (int rank = 0; rank < places.size(); rank++) {
        result[2 * count * run + rank] = x[start + places.get(rank)];
        result[2 * count * run + count + rank] = places.get(rank);
      }
    }
    return Values.of(node.type(), result);
  }
}
