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
      for (; cascade.order() == 2 && section + 4 <= sections; section += 4) {
        fourBiquads(section, state, x, start, end);
      }
      for (; cascade.order() == 2 && section + 2 <= sections; section += 2) {
        twoBiquads(section, state, x, start, end);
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
   * Each sample waits for the one before it, and in that time the processor can run other sections.
   */
  private void twoBiquads(int section, double[] state, double[] x, int from, int to) {
    Biquad first = new Biquad(table, state, section);
    Biquad second = new Biquad(table, state, section + 1);
    for (int i = from; i < to; i++) {
      x[i] = second.next(first.next(x[i]));
    }
    first.save(state, section);
    second.save(state, section + 1);
  }

  private void fourBiquads(int section, double[] state, double[] x, int from, int to) {
    Biquad first = new Biquad(table, state, section);
    Biquad second = new Biquad(table, state, section + 1);
    Biquad third = new Biquad(table, state, section + 2);
    Biquad fourth = new Biquad(table, state, section + 3);
    for (int i = from; i < to; i++) {
      x[i] = fourth.next(third.next(second.next(first.next(x[i]))));
    }
    first.save(state, section);
    second.save(state, section + 1);
    third.save(state, section + 2);
    fourth.save(state, section + 3);
  }

  /**
   * A section of the second order. It never leaves its method, so the JIT keeps it in registers.
   */
  private static final class Biquad {
    private final double b0, b1, b2, a1, a2;
    private double z1, z2;

    Biquad(double[] table, double[] state, int section) {
      int at = 8 * section;
      b0 = table[at];
      b1 = table[at + 1];
      b2 = table[at + 2];
      a1 = table[at + 4];
      a2 = table[at + 5];
      z1 = state[2 * section];
      z2 = state[2 * section + 1];
    }

    double next(double in) {
      double out = z1 + b0 * in;
      z1 = z2 + b1 * in - a1 * out;
      z2 = b2 * in - a2 * out;
      return out;
    }

    void save(double[] state, int section) {
      state[2 * section] = z1;
      state[2 * section + 1] = z2;
    }
  }
}
