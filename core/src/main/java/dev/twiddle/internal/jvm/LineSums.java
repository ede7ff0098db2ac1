package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.settings.Cancellation;

/**
 * The sums of lines of neighbours. Floats are summed in double, which is accurate enough. For
 * doubles, what each addition loses is summed too.
 */
final class LineSums implements Pages {
  private final Node.Reduction node;
  private final Source source;
  private final CurrentRow row;
  private final Tile terms;
  private final boolean isAlongRaggedAxis;
  private final boolean isCompensated;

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

  /** Exactly what the sum of a and b has lost to its rounding. */
  static double roundingOf(double a, double b, double sum) {
    double taken = sum - a;
    return (a - (sum - taken)) + (b - taken);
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
    if (isCompensated) {
      addCompensated(terms.re, from, to);
    } else {
      addPlainly(terms.re, from, to);
    }
  }

  private void addCompensated(double[] x, int from, int to) {
    double running = sum;
    double error = lost;
    for (int i = from; i < to; i++) {
      double next = running + x[i];
      error += roundingOf(running, x[i], next);
      running = next;
    }
    sum = running;
    lost = error;
  }

  /**
   * Four terms are added first, since each addition to the running sum waits for the one before.
   */
  private void addPlainly(double[] x, int from, int to) {
    double running = sum;
    int i = from;
    for (; i < to - 3; i += 4) {
      running += (x[i] + x[i + 1]) + (x[i + 2] + x[i + 3]);
    }
    for (; i < to; i++) {
      running += x[i];
    }
    sum = running;
  }
}
