package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;

/** Runs a recursion along each line, in place. A page is one line, or several short ones. */
final class Recurrences implements Pages {
  private final Node.Recurrence node;
  private final Source source;
  private final RecursionState state;

  Recurrences(Node.Recurrence node, Source source) {
    this.node = node;
    this.source = source;
    state = new RecursionState(node.recursion());
  }

  @Override
  public int length() {
    return node.sourceBlock() * Math.max(1, Tile.LENGTH / node.sourceBlock());
  }

  @Override
  public void compute(int first, int count, Tile page) {
    source.read(first, count, page);
    for (int from = 0; from < count; from += node.sourceBlock()) {
      state.startLine(page.re[from]);
      state.run(page.re, from, Math.min(count, from + node.sourceBlock()));
    }
  }
}
