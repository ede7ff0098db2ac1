package dev.twiddle.internal.library.exact;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.value.HeapLimit;
import dev.twiddle.internal.value.RowLimit;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes, cuts and joins arrays of residues, by numpy's rules. */
record ResidueArrays(ResidueNodes nodes) {
  Node arange(BigInteger start, BigInteger stop, BigInteger step) {
    int length = checked(count(start, stop, step));
    HeapLimit.check("an arange", nodes.type(), length);
    return nodes.progression(start, step, length);
  }

  Node element(Node x, BigInteger index) {
    BigInteger n = BigInteger.valueOf(x.length());
    BigInteger place = index.signum() < 0 ? index.add(n) : index;
    if (place.signum() < 0 || place.compareTo(n) >= 0) {
      throw new BadRowException("the index " + index + " is out of range for the length " + n);
    }
    return nodes.gather(x, Index.of(place.longValue()), 1);
  }

  /** A bound that is left out is null. */
  Node slice(Node x, @Nullable BigInteger start, @Nullable BigInteger stop, BigInteger step) {
    BigInteger n = BigInteger.valueOf(x.length());
    boolean rises = step.signum() > 0;
    BigInteger least = rises ? BigInteger.ZERO : BigInteger.ONE.negate();
    BigInteger most = least.add(n);
    UnaryOperator<BigInteger> clamp =
        bound -> (bound.signum() < 0 ? bound.add(n) : bound).max(least).min(most);
    BigInteger first = start != null ? clamp.apply(start) : rises ? least : most;
    BigInteger end = stop != null ? clamp.apply(stop) : rises ? most : least;
    int length = count(first, end, step).intValue();
    Index ahead = POSITION.times(step.abs().min(n).longValue());
    Index origin = Index.of(first.longValue());
    return nodes.gather(x, rises ? origin.plus(ahead) : origin.minus(ahead), length);
  }

  Node flip(Node x) {
    return slice(x, null, null, BigInteger.ONE.negate());
  }

  Node roll(Node x, BigInteger shift) {
    int n = x.length();
    return n == 0
        ? x
        : nodes.gather(
            x, POSITION.plus(shift.negate().mod(BigInteger.valueOf(n)).longValue()).modulo(n), n);
  }

  /** By halves, so that many parts make a shallow graph. */
  Node concatenate(List<Node> parts) {
    int half = parts.size() / 2;
    if (half == 0) {
      return parts.isEmpty()
          ? nodes.progression(BigInteger.ZERO, BigInteger.ZERO, 0)
          : parts.get(0);
    }
    Node a = concatenate(parts.subList(0, half));
    Node b = concatenate(parts.subList(half, parts.size()));
    if (a.length() == 0 || b.length() == 0) {
      return a.length() == 0 ? b : a;
    }
    int length = checked(BigInteger.valueOf((long) a.length() + b.length()));
    return nodes.add(
        nodes.gather(a, POSITION, length, POSITION.below(a.length())),
        nodes.gather(b, POSITION.plus(-a.length()), length, POSITION.atLeast(a.length())));
  }

  private static BigInteger count(BigInteger start, BigInteger stop, BigInteger step) {
    BigInteger span = step.signum() > 0 ? stop.subtract(start) : start.subtract(stop);
    return span.signum() <= 0
        ? BigInteger.ZERO
        : span.subtract(BigInteger.ONE).divide(step.abs()).add(BigInteger.ONE);
  }

  private int checked(BigInteger length) {
    RowLimit.check(
        "an array", nodes.type(), length.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue());
    return length.intValue();
  }
}
