package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the stretches of a gather's positions that are evenly spaced in its source. A row mostly
 * asks for the same ones as the row before, in the same order, so the answers are kept.
 */
final class Stretches {
  private static final int MOST_KEPT = 512;

  private final CompiledIndex from;
  private final CompiledIndex when;
  private final CurrentRow row;
  private final boolean dependsOnLengths;
  private final List<Stretch> kept = new ArrayList<>();
  private long serial = -1;
  private long lengthsSerial = -1;
  private int next;

  /**
   * Of the positions that were asked for, the first {@code length} are all zeros, or else lie
   * evenly spaced in the source.
   */
  record Stretch(
      int first,
      int step,
      int asked,
      int length,
      boolean isZero,
      int sourceFirst,
      int sourceStep) {}

  Stretches(Node.Gather node, CompiledIndex from, CompiledIndex when, CurrentRow row) {
    this.from = from;
    this.when = when;
    this.row = row;
    dependsOnLengths = hasLength(node.from()) || hasLength(node.when());
  }

  /** The first stretch of some positions that lie a step apart. */
  Stretch firstOf(int first, int step, int count) {
    if (serial != row.serial()) {
      startRow();
    }
    if (next < kept.size()) {
      Stretch known = kept.get(next);
      if (known.first != first || known.step != step || known.asked != count) {
        kept.set(next, find(first, step, count));
      }
    } else if (next < MOST_KEPT) {
      kept.add(find(first, step, count));
    } else {
      return find(first, step, count);
    }
    return kept.get(next++);
  }

  private void startRow() {
    if (dependsOnLengths && lengthsSerial != row.lengthsSerial()) {
      kept.clear();
    }
    serial = row.serial();
    lengthsSerial = row.lengthsSerial();
    next = 0;
  }

  private Stretch find(int first, int step, int count) {
    when.map(first, step, count);
    int alike = when.countOfOneTruth();
    if (when.first == 0) {
      return new Stretch(first, step, count, alike, /* isZero= */ true, 0, 0);
    }
    from.map(first, step, alike);
    return new Stretch(
        first, step, count, from.count, /* isZero= */ false, (int) from.first, (int) from.step);
  }

  private static boolean hasLength(Index index) {
    return index instanceof Index.Binary binary
        ? hasLength(binary.left()) || hasLength(binary.right())
        : index instanceof Index.Length;
  }
}
