package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Sums;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.settings.Cancellation;

/** Runs a recursion along each line, in place. A page is one line, or several short ones. */
final class Recurrences implements Pages {
  private final Node.Recurrence node;
  private final Source source;

  /** A cascade's table, and the state of each of its sections. */
  private final double[] table;

  private final double[] state;

  Recurrences(Node.Recurrence node, Source source) {
    this.node = node;
    this.source = source;
    if (node.recursion() instanceof Recursion.Cascade cascade) {
      table = TableSource.of(cascade.table()).constants().re;
      state = new double[cascade.sections() * cascade.order()];
    } else {
      table = new double[0];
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
      if (node.recursion() instanceof Recursion.Cascade cascade) {
        filter(cascade, page.re, from, to);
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

  /** All the sections pass over a tile while it is in the cache. */
  private void filter(Recursion.Cascade cascade, double[] x, int from, int to) {
    int order = cascade.order();
    int sections = cascade.sections();
    for (int k = 0; k < state.length; k++) {
      double initial = table[k / order * cascade.pitch() + cascade.initialState() + k % order];
      state[k] = cascade.startsAtRest() ? 0 : initial * x[from];
    }
    for (int start = from; start < to; start += Tile.LENGTH) {
      Cancellation.check();
      int end = Math.min(to, start + Tile.LENGTH);
      int section = 0;
      for (; order == 2 && section + 1 < sections; section += 2) {
        twoBiquads(section * cascade.pitch(), 2 * section, x, start, end);
      }
      for (; section < sections; section++) {
        oneSection(cascade, section, x, start, end);
      }
    }
  }

  /** The operations are scipy's, in its order, since a high order magnifies any difference. */
  private void oneSection(Recursion.Cascade cascade, int section, double[] x, int from, int to) {
    int order = cascade.order();
    int b = section * cascade.pitch();
    int a = b + cascade.denominator();
    int z = section * order;
    double head = state[z];
    for (int i = from; i < to; i++) {
      double in = x[i];
      double out = head + table[b] * in;
      head = (order > 1 ? state[z + 1] : 0) + table[b + 1] * in - table[a + 1] * out;
      for (int k = 2; k <= order; k++) {
        state[z + k - 1] = (k < order ? state[z + k] : 0) + table[b + k] * in - table[a + k] * out;
      }
      x[i] = out;
    }
    state[z] = head;
  }

  /**
   * Each sample waits for the one before it, and in that time the processor can run a second
   * section.
   */
  private void twoBiquads(int at, int z, double[] x, int from, int to) {
    double b0 = table[at], b1 = table[at + 1], b2 = table[at + 2];
    double a1 = table[at + 4], a2 = table[at + 5];
    double d0 = table[at + 8], d1 = table[at + 9], d2 = table[at + 10];
    double c1 = table[at + 12], c2 = table[at + 13];
    double u1 = state[z], u2 = state[z + 1], v1 = state[z + 2], v2 = state[z + 3];
    for (int i = from; i < to; i++) {
      double in = x[i];
      double between = u1 + b0 * in;
      u1 = u2 + b1 * in - a1 * between;
      u2 = b2 * in - a2 * between;
      double out = v1 + d0 * between;
      v1 = v2 + d1 * between - c1 * out;
      v2 = d2 * between - c2 * out;
      x[i] = out;
    }
    state[z] = u1;
    state[z + 1] = u2;
    state[z + 2] = v1;
    state[z + 3] = v2;
  }
}
