package dev.twiddle.internal.plan;

import dev.twiddle.internal.ring.Factors;

/**
 * The lines that a pass transforms. Each row of the batch is {@code sheets} matrices of {@code
 * columns} lines, and a work-group takes {@code perGroup} neighbouring lines of one matrix. Where a
 * row is a single line, it takes neighbouring rows instead.
 */
public record Lines(int sheets, int columns, int perGroup) {
  public boolean areWholeRows() {
    return sheets == 1 && columns == 1;
  }

  public int groupsPerSheet() {
    return Factors.ceilDiv(columns, perGroup);
  }

  public long groups(int rows) {
    return areWholeRows()
        ? Factors.ceilDiv(rows, perGroup)
        : (long) rows * sheets * groupsPerSheet();
  }
}
