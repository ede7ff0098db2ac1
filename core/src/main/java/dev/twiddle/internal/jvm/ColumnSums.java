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
    int height = node.isAlongRaggedAxis() ? row.lengthOf(node.source()) / width : node.count();
    page.zero(0, width);
    lost.zero(0, width);
    for (int line = 0; line < height; line++) {
      source.read(first * height + line * width, width, terms);
      Sums.FASTEST.addEach(terms.re, width, page.re, lost.re);
    }
    for (int i = 0; i < width; i++) {
      page.re[i] = LineSums.total(page.re[i], lost.re[i]);
    }
  }
}
