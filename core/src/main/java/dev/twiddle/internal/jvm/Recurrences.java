package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Sums;
import dev.twiddle.internal.jvm.tile.Tile;
import org.jspecify.annotations.Nullable;

/** Runs a recursion along each line, in place. A page is one line, or several short ones. */
final class Recurrences implements Pages {
  private final Node.Recurrence node;
  private final Source source;

  /** Null for a running sum. */
  private final @Nullable CascadeFilter filter;

  private final double[] state;

  Recurrences(Node.Recurrence node, Source source) {
    this.node = node;
    this.source = source;
    if (node.recursion() instanceof Recursion.Cascade cascade) {
      filter = new CascadeFilter(cascade);
      state = new double[cascade.sections() * cascade.order()];
    } else {
      filter = null;
      state = new double[0];
    }
  }

  @Override
  public int length() {
    return node.sourceBlock() * Math.max(1, Tile.LENGTH / node.sourceBlock());
  }

  @Override
  public void compute(int first, int count, Tile page) {
    source.read(first, count, page);
    for (int from = 0; from < count; from += node.sourceBlock()) {
      int to = Math.min(count, from + node.sourceBlock());
      if (filter != null) {
        filter.start(state, page.re[from]);
        filter.run(state, page.re, from, to);
      } else {
        accumulate(page.re, from, to);
      }
    }
  }

  private static void accumulate(double[] x, int from, int to) {
    double sum = 0;
    double lost = 0;
    for (int i = from; i < to; i++) {
      double next = sum + x[i];
      lost += Sums.roundingOf(sum, x[i], next);
      sum = next;
      x[i] = LineSums.total(sum, lost);
    }
  }
}
