package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Sums;
import dev.twiddle.internal.jvm.tile.Tile;

/** The sums of the columns of matrices, with what each addition loses. A matrix makes a page. */
final class ColumnSums implements Pages {
  private final Node.Reduction node;
  private final Source source;
  private final CurrentRow row;
  private final Tile terms;
  private final Tile lost;

  ColumnSums(Node.Reduction node, Source source, CurrentRow row, Scratch scratch) {
    this.node = node;
    this.source = source;
    this.row = row;
    terms = scratch.tile(node.type(), node.stride());
    lost = scratch.tile(node.type(), node.stride());
  }

  @Override
  public int length() {
    return node.stride();
  }

  @Override
  public void compute(int first, int width, Tile page) {
    int height = height();
    start(page);
    for (int line = 0; line < height; line++) {
      addLine(first / width * height + line, page);
    }
    finish(page);
  }

  /** The lines of a matrix in the current row. */
  int height() {
    return node.isAlongRaggedAxis() ? row.lengthOf(node.source()) / length() : node.count();
  }

  void start(Tile sums) {
    sums.zero(0, length());
    lost.zero(0, length());
  }

  /** The lines are numbered through all the matrices. */
  void addLine(int line, Tile sums) {
    source.read(line * length(), length(), terms);
    Sums.FASTEST.addEach(terms.re, length(), sums.re, lost.re);
  }

  void finish(Tile sums) {
    for (int i = 0; i < length(); i++) {
      sums.re[i] = LineSums.total(sums.re[i], lost.re[i]);
    }
  }
}
