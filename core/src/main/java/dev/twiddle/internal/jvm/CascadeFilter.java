package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.settings.Cancellation;

/**
 * Runs a cascade over samples, in place. The caller keeps the state, which has as many numbers for
 * each section as the cascade's order.
 */
public final class CascadeFilter {
  private final Recursion.Cascade cascade;
  private final double[] table;

  public CascadeFilter(Recursion.Cascade cascade) {
    this.cascade = cascade;
    table = TableSource.of(cascade.table()).constants().re;
  }

  /** Sets the state for a line that begins with this sample. */
  void start(double[] state, double first) {
    int order = cascade.order();
    for (int k = 0; k < state.length; k++) {
      double initial = table[k / order * cascade.pitch() + cascade.initialState() + k % order];
      state[k] = cascade.startsAtRest() ? 0 : initial * first;
    }
  }

  /** All the sections pass over a tile while it is in the cache. */
  public void run(double[] state, double[] x, int from, int to) {
    int sections = cascade.sections();
    for (int start = from; start < to; start += Tile.LENGTH) {
      Cancellation.check();
      int end = Math.min(to, start + Tile.LENGTH);
      int section = 0;
      for (; cascade.order() == 2 && section + 1 < sections; section += 2) {
        twoBiquads(section * cascade.pitch(), 2 * section, state, x, start, end);
      }
      for (; section < sections; section++) {
        oneSection(section, state, x, start, end);
      }
    }
  }

  /** The operations are scipy's, in its order, since a high order magnifies any difference. */
  private void oneSection(int section, double[] state, double[] x, int from, int to) {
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
  private void twoBiquads(int at, int z, double[] state, double[] x, int from, int to) {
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
