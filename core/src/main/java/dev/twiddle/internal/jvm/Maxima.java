package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import java.util.Arrays;

/** The greatest element of each column of some matrices. A matrix makes a page. */
final class Maxima implements Pages {
  private final Node.Reduction node;
  private final Source source;
  private final CurrentRow row;
  private final Tile elements;
  private final double[] greatest;

  Maxima(Node.Reduction node, Source source, CurrentRow row, Scratch scratch) {
    this.node = node;
    this.source = source;
    this.row = row;
    // Several rows of a narrow matrix are read at once, which makes the loop long enough.
    int rows = Math.min(node.count(), Math.max(1, Tile.LENGTH / 4 / node.stride()));
    elements = scratch.tile(node.type(), rows * node.stride());
    greatest = scratch.tile(node.type(), elements.length()).re;
  }

  @Override
  public int length() {
    return node.stride();
  }

  @Override
  public void compute(int first, int width, Tile page) {
    int size = node.isAlongRaggedAxis() ? row.lengthOf(node.source()) : node.count() * width;
    Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
    for (int done = 0; done < size; done += greatest.length) {
      int some = Math.min(greatest.length, size - done);
      source.read(first / width * size + done, some, elements);
      raise(greatest, elements.re, some);
    }
    System.arraycopy(greatest, 0, page.re, 0, width);
    for (int start = width; start < greatest.length; start += width) {
      for (int column = 0; column < width; column++) {
        page.re[column] = Math.max(page.re[column], greatest[start + column]);
      }
    }
  }

  private static void raise(double[] greatest, double[] x, int n) {
    for (int i = 0; i < n; i++) {
      greatest[i] = Math.max(greatest[i], x[i]);
    }
  }
}
