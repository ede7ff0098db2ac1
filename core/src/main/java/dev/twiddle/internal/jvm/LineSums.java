package dev.twiddle.internal.jvm;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Sums;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.settings.Cancellation;

/**
 * The sums of lines of neighbours. Floats are summed in double, which is accurate enough. For
 * doubles, what each addition loses is summed too.
 */
final class LineSums implements Pages {
  /** Fewer terms are added sooner one by one. */
  private static final int SHORTEST_IN_LANES = 4 * LANES;

  private final Node.Reduction node;
  private final Source source;
  private final CurrentRow row;
  private final Tile terms;
  private final boolean isAlongRaggedAxis;
  private final boolean isCompensated;
  private final double[] laneSums = new double[LANES];
  private final double[] laneLosses = new double[LANES];

  /** The sum of the line so far, and what that has lost. */
  private double sum;

  private double lost;

  LineSums(Node.Reduction node, Source source, CurrentRow row, Scratch scratch) {
    this.node = node;
    this.source = source;
    this.row = row;
    terms = scratch.tile(node.type(), Math.min(Tile.LENGTH, node.source().length()));
    isAlongRaggedAxis = node.isAlongRaggedAxis();
    isCompensated = node.type() == Real.DOUBLE;
  }

  /** The lines that fill a tile. */
  @Override
  public int length() {
    return Math.max(1, Tile.LENGTH / node.count());
  }

  @Override
  public void compute(int first, int count, Tile page) {
    int line = isAlongRaggedAxis ? row.lengthOf(node.source()) : node.count();
    if (line <= terms.length()) {
      source.read(first * line, count * line, terms);
      for (int i = 0; i < count; i++) {
        add(i * line, (i + 1) * line);
        page.re[i] = takeTotal();
      }
      return;
    }
    for (int done = 0; done < line; done += terms.length()) {
      Cancellation.check();
      int some = Math.min(terms.length(), line - done);
      source.read(first * line + done, some, terms);
      add(0, some);
    }
    page.re[0] = takeTotal();
  }

  /** What an infinite sum has lost is NaN, and is left out. */
  static double total(double sum, double lost) {
    return Double.isFinite(sum) ? sum + lost : sum;
  }

  private double takeTotal() {
    double total = total(sum, lost);
    sum = 0;
    lost = 0;
    return total;
  }

  private void add(int from, int to) {
    int grouped = to - from < SHORTEST_IN_LANES ? from : to - (to - from) % LANES;
    if (grouped > from) {
      if (isCompensated) {
        Sums.FASTEST.compensated(terms.re, from, grouped, laneSums, laneLosses);
      } else {
        Sums.FASTEST.plainly(terms.re, from, grouped, laneSums);
      }
      for (int lane = 0; lane < LANES; lane++) {
        add(laneSums[lane]);
        lost += laneLosses[lane];
      }
    }
    for (int i = grouped; i < to; i++) {
      add(terms.re[i]);
    }
  }

  private void add(double term) {
    double next = sum + term;
    lost += Sums.roundingOf(sum, term, next);
    sum = next;
  }
}
