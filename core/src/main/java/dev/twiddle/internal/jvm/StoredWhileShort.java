package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;

/** One of the {@link CheapFormulas}. In a long row, each of its readers computes it again. */
final class StoredWhileShort implements Source {
  private final Node node;
  private final Source formula;
  private final Source stored;
  private final CurrentRow row;

  StoredWhileShort(Node node, Source formula, Source stored, CurrentRow row) {
    this.node = node;
    this.formula = formula;
    this.stored = stored;
    this.row = row;
  }

  @Override
  public int readAhead() {
    return formula.readAhead();
  }

  @Override
  public void read(int first, int step, int count, Tile to, int at) {
    source().read(first, step, count, to, at);
  }

  @Override
  public void pick(int[] positions, int count, Tile to, int at) {
    source().pick(positions, count, to, at);
  }

  private Source source() {
    return row.lengthOf(node) < PagedSource.LONG_ROW ? stored : formula;
  }
}
