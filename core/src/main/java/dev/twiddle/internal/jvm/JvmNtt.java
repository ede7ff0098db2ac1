package dev.twiddle.internal.jvm;

import dev.twiddle.internal.backend.BoundedCache;
import dev.twiddle.internal.plan.Radices;
import dev.twiddle.internal.ring.FieldRoot;
import dev.twiddle.internal.ring.PrimeField;
import java.util.List;

/** The NTT as Stockham stages of prime radix, back and forth between two arrays. */
final class JvmNtt {
  private static final int CACHED_POINTS = 1 << 22;

  private static final BoundedCache<FieldRoot, JvmNtt> PLANS =
      new BoundedCache<>(CACHED_POINTS, FieldRoot::order, JvmNtt::new);

  private final PrimeField field;
  private final List<Integer> radices;

  /** Every power of the root, in Montgomery form. */
  private final long[] powers;

  private JvmNtt(FieldRoot root) {
    field = root.ring();
    powers = new long[(int) root.order()];
    radices = Radices.of(powers.length, 2);
    long step = field.toMontgomery(root.value());
    powers[0] = field.toMontgomery(1);
    for (int i = 1; i < powers.length; i++) {
      powers[i] = field.weigh(powers[i - 1], step);
    }
  }

  /** The transform of {@code residues}, which it overwrites. */
  static long[] transform(long[] residues, FieldRoot root) {
    return PLANS.get(root).transform(residues);
  }

  private long[] transform(long[] residues) {
    long[] from = residues;
    long[] to = new long[from.length];
    int run = from.length;
    for (int radix : radices) {
      run /= radix;
      if (radix == 2) {
        joinPairs(from, to, run);
      } else {
        join(from, to, run, radix);
      }
      long[] done = to;
      to = from;
      from = done;
    }
    return from;
  }

  /**
   * Before a stage, bin k of {@code run · radix} interleaved short transforms lies at k · run ·
   * radix. So a whole run of neighbours shares one twiddle, and every access is sequential.
   */
  private void joinPairs(long[] from, long[] to, int run) {
    int half = from.length / 2;
    for (int start = 0; start < half; start += run) {
      long twiddle = powers[start];
      for (int i = start; i < start + run; i++) {
        long even = from[start + i];
        long odd = field.weigh(from[start + i + run], twiddle);
        to[i] = field.add(even, odd);
        to[i + half] = field.subtract(even, odd);
      }
    }
  }

  /**
   * The same for an odd radix. Each output is a polynomial in its own twiddle, by Horner's rule.
   */
  private void join(long[] from, long[] to, int run, int radix) {
    int part = from.length / radix;
    for (int start = 0; start < from.length; start += run) {
      long twiddle = powers[start];
      int inputs = (start % part) * radix;
      for (int i = 0; i < run; i++) {
        long sum = from[inputs + (radix - 1) * run + i];
        for (int r = radix - 2; r >= 0; r--) {
          sum = field.add(field.weigh(sum, twiddle), from[inputs + r * run + i]);
        }
        to[start + i] = sum;
      }
    }
  }
}
