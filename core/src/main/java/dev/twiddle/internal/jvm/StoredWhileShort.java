package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;

/** A node that is stored whole in a short row, and has a source that holds less for a long one. */
final class StoredWhileShort implements Source {
  private final Node node;
  private final Source inLongRows;
  private final Source stored;
  private final CurrentRow row;

  StoredWhileShort(Node node, Source inLongRows, Source stored, CurrentRow row) {
    this.node = node;
    this.inLongRows = inLongRows;
    this.stored = stored;
    this.row = row;
  }

  @Override
  public int readAhead() {
    return inLongRows.readAhead();
  }

  @Override
  public void read(int first, int step, int count, Tile to, int at) {
    source().read(first, step, count, to, at);
  }

  @Override
  public void pick(int[] positions, int count, Tile to, int at) {
    source().pick(positions, count, to, at);
  }

  @Override
  public void free() {
    inLongRows.free();
  }

  private Source source() {
    return row.lengthOf(node) < PagedSource.LONG_ROW ? stored : inLongRows;
  }
}
