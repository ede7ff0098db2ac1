package dev.twiddle.internal.library.exact;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static java.util.Objects.requireNonNull;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.library.exact.ResidueNodes.Fold;
import dev.twiddle.internal.ring.Factors;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Sums, products and values of polynomials. Each is a tree of passes, whose work is linear. */
record ResidueFolds(ResidueNodes nodes) {
  /** The parts that one pass joins. */
  private static final int RADIX = 8;

  /** The most partial values that a polynomial may have in memory, over all its points. */
  private static final int MOST_PARTIAL_VALUES = 1 << 24;

  Node total(Fold fold, Node x) {
    if (x.length() <= 1) {
      return x.length() == 0 ? nodes.identity(fold) : x;
    }
    int part = Factors.ceilDiv(x.length(), RADIX);
    List<Node> parts = new ArrayList<>();
    for (int start = 0; start < x.length(); start += part) {
      parts.add(
          nodes.gather(fold, x, POSITION.plus(start), part, within(x.length() - start, part)));
    }
    return total(fold, nodes.kept(nodes.combine(fold, parts)));
  }

  /** Brent and Kung's scan: each element joins the running total of the pairs before it. */
  Node running(Fold fold, Node source) {
    int n = source.length();
    if (n <= 1) {
      return source;
    }
    Node x = nodes.kept(source);
    Node pairs =
        nodes.combine(
            fold,
            nodes.gather(x, POSITION.times(2), n / 2),
            nodes.gather(x, POSITION.times(2).plus(1), n / 2));
    Node before = nodes.kept(running(fold, pairs));
    return nodes.combine(
        fold,
        nodes.gather(fold, before, POSITION.plus(-1).dividedBy(2), n, POSITION.atLeast(1)),
        nodes.gather(fold, x, POSITION, n, POSITION.modulo(2).below(1)));
  }

  /** The polynomial with these coefficients, lowest degree first, at each point. */
  Node evaluate(Node coefficients, Node points) {
    int n = coefficients.length();
    int width = points.length();
    if (n == 0 || width == 0) {
      return nodes.repeat(nodes.identity(Fold.SUM), width);
    }
    if (width > 1 && n > RADIX && (long) Factors.ceilDiv(n, RADIX) * width > MOST_PARTIAL_VALUES) {
      throw new BadRowException(
          n
              + " coefficients at "
              + width
              + " points pass the limit of 2^27 products; ntt evaluates a polynomial at many points");
    }
    Node x = nodes.kept(points);
    Node partial = width == 1 ? coefficients : nodes.kept(coefficients);
    int copies = width;
    do {
      // Parts of this length are the coefficients of a polynomial in x to that power.
      int part = Factors.ceilDiv(n, RADIX);
      Node y = nodes.repeat(nodes.power(x, BigInteger.valueOf(part)), part * width);
      Node sum = null;
      for (int start = (n - 1) / part * part; start >= 0; start -= part) {
        Index from = POSITION.dividedBy(copies).plus((long) start * width / copies);
        Node next =
            nodes.gather(
                partial, from, part * width, within((long) (n - start) * width, part * width));
        sum = sum == null ? next : nodes.add(nodes.multiply(sum, y), next);
      }
      n = part;
      copies = 1;
      partial = n == 1 ? requireNonNull(sum) : nodes.kept(requireNonNull(sum));
    } while (n > 1);
    return partial;
  }

  private static Index within(long left, int length) {
    return left < length ? POSITION.below(left) : Index.always();
  }
}
