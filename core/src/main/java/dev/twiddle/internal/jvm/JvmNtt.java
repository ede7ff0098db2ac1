package dev.twiddle.internal.jvm;

import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.memory.BoundedCache;
import dev.twiddle.internal.plan.Radices;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.FieldRoot;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Residue;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.Cancellation;
import java.util.Arrays;
import java.util.List;

/**
 * The NTT as Stockham stages of prime radix, back and forth between two arrays. A length that would
 * not stay in the cache is a matrix, whose columns and then rows are transformed a strip at a time.
 */
final class JvmNtt {
  /** With its second array and its table, this fits a second-level cache. */
  private static final int LONGEST_UNSPLIT = 1 << 13;

  /** The lines in a strip: a few cache lines of neighbours. */
  private static final int STRIP = 32;

  private static final int CACHED_POINTS = 1 << 20;
  private static final BoundedCache<FieldRoot, JvmNtt> PLANS =
      new BoundedCache<>(CACHED_POINTS, FieldRoot::order, JvmNtt::new);

  private final FiniteField field;
  private final int points;
  private final List<Integer> radices;

  /** Every power of the root, as weights. */
  private final long[] powers;

  private JvmNtt(FieldRoot root) {
    field = root.ring();
    points = (int) root.order();
    radices = Radices.of(points, 2);
    powers = weights(root.residue(), points);
  }

  /** The transforms of a source's lines, each of which is a page. */
  static Pages ofLines(Source source, FieldRoot root, Scratch scratch) {
    int points = (int) root.order();
    scratch.checkRoom(root.ring(), 2L * points);
    Tile spare = scratch.tile(root.ring(), points);
    return Pages.of(
        points,
        (first, count, page) -> {
          source.read(first, count, page);
          Values line = page.asValues(root.ring());
          Values bins = transform(line, spare.asValues(root.ring()), root);
          if (!bins.equals(line)) {
            line.copy(0, bins, 0, points);
          }
        });
  }

  /** Overwrites a line and a spare one, and returns whichever has the transform. */
  private static Values transform(Values line, Values spare, FieldRoot root) {
    if (line.length() <= LONGEST_UNSPLIT) {
      return PLANS.get(root).transformStrip(line, spare);
    }
    int columns = (int) Factors.evenSplit(line.length());
    int rows = line.length() / columns;
    long[] steps = weights(root.residue(), rows);
    long[] twiddles = weights(root.residue().power(0), rows);
    sweep(
        line,
        root.ofOrder(rows),
        (first, width, strip) ->
            storeTransposed(root.ring(), strip, twiddles, steps, spare, first));
    sweep(
        spare,
        root.ofOrder(columns),
        (first, width, strip) -> {
          for (int k = 0; k < columns; k++) {
            line.copy(k * rows + first, strip, k * width, width);
          }
        });
    return line;
  }

  private interface StripStore {
    void accept(int firstColumn, int width, Values strip);
  }

  /** Transforms the columns of a matrix. */
  private static void sweep(Values matrix, FieldRoot root, StripStore store) {
    JvmNtt plan = PLANS.get(root);
    int columns = matrix.length() / plan.points;
    int width =
        Factors.smoothDivisors(columns).stream().filter(d -> d <= STRIP).reduce(1, Math::max);
    Values strip = Values.zeros(plan.field, plan.points * width);
    Values spare = Values.zeros(plan.field, plan.points * width);
    for (int first = 0; first < columns; first += width) {
      Cancellation.check();
      for (int row = 0; row < plan.points; row++) {
        strip.copy(row * width, matrix, row * columns + first, width);
      }
      store.accept(first, width, plan.transformStrip(strip, spare));
    }
  }

  /**
   * Weighs bin k of column j by root^(jk) on its way. Those twiddles are running products, which
   * the steps take from each column to the next.
   */
  private static void storeTransposed(
      FiniteField field, Values strip, long[] twiddles, long[] steps, Values target, int first) {
    int height = steps.length / field.words();
    int width = strip.length() / height;
    long[] from = strip.words();
    long[] to = target.words();
    for (int j = 0; j < width; j++) {
      for (int k = 0; k < height; k++) {
        field.weigh(to, (first + j) * height + k, from, k * width + j, twiddles, k);
        field.weigh(twiddles, k, twiddles, k, steps, k);
      }
    }
  }

  /**
   * Transforms interleaved lines, and returns whichever array has the result. Before a stage, bin k
   * of {@code run · radix} short transforms lies at k · run · radix. So a whole run of neighbours
   * shares one twiddle, and every access is sequential.
   */
  private Values transformStrip(Values strip, Values spare) {
    Values from = strip;
    Values to = spare;
    int bins = 1;
    for (int radix : radices) {
      int run = strip.length() / bins / radix;
      int step = points / bins / radix;
      if (radix == 2) {
        field.butterflies(to.words(), from.words(), run, powers, step);
      } else {
        for (int k = 0; k < bins * radix; k++) {
          horner(to.words(), k * run, from.words(), k % bins * radix * run, run, radix, k * step);
        }
      }
      bins *= radix;
      Values done = to;
      to = from;
      from = done;
    }

    return from;
  }

  /** Under an odd radix, each output is a polynomial in its own twiddle. */
  private void horner(long[] to, int at, long[] from, int start, int run, int radix, int twiddle) {
    System.arraycopy(
        from,
        (start + (radix - 1) * run) * field.words(),
        to,
        at * field.words(),
        run * field.words());
    for (int r = radix - 2; r >= 0; r--) {
      for (int i = 0; i < run; i++) {
        field.weigh(to, at + i, to, at + i, powers, twiddle);
        field.add(to, at + i, to, at + i, from, start + r * run + i);
      }
    }
  }

  private static long[] weights(Residue base, int count) {
    FiniteField field = base.ring();
    long[] powers = Arrays.copyOf(base.power(0).weight(), count * field.words());
    long[] step = base.weight();
    for (int i = 1; i < count; i++) {
      field.weigh(powers, i, powers, i - 1, step, 0);
    }
    return powers;
  }
}
