package dev.twiddle.internal.jvm;

import static dev.twiddle.internal.jvm.tile.DotProducts.TOGETHER;
import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.DotProducts;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;

/** A banded product. A page is some periods of a long block, or some whole short blocks. */
final class BandedProducts implements Pages {
  private final Node.Banded node;
  private final Source source;
  private final CurrentRow row;
  private final Scratch scratch;
  private final int bands;
  private final int step;
  private final long[] starts;
  private final long[] offsets;
  private final double[] weights;
  private final double[] products = new double[TOGETHER * LANES];

  /** The columns that the first period reaches. */
  private final long firstColumn;

  private final long endColumn;

  /** The part of a block that is being read. */
  private Tile window;

  BandedProducts(Node.Banded node, Source source, CurrentRow row, Scratch scratch) {
    this.node = node;
    this.source = source;
    this.row = row;
    this.scratch = scratch;
    bands = node.bands().count();
    step = node.bands().step();
    starts = TableSource.of(node.bands().starts()).constants().words;
    offsets = TableSource.of(node.bands().offsets()).constants().words;
    weights = TableSource.of(node.bands().weights()).constants().re;
    firstColumn = node.bands().firstColumn();
    endColumn = node.bands().endColumn();
    window = scratch.tile(node.type(), 0);
  }

  @Override
  public int length() {
    int periods = TOGETHER * Math.max(1, Tile.LENGTH / TOGETHER / Math.max(bands, step / TOGETHER));
    return node.blocks() == 1 || node.resultBlock() > periods * bands
        ? periods * bands
        : node.resultBlock();
  }

  @Override
  public void compute(int first, int count, Tile page) {
    int size = node.isAlongRaggedAxis() ? row.lengthOf(node.source()) : node.sourceBlock();
    for (int done = 0; done < count; ) {
      int block = (first + done) / node.resultBlock();
      int from = (first + done) % node.resultBlock();
      int some = Math.min(count - done, node.resultBlock() - from);
      multiply(block * size, size, from, from + some, page.re, done - from);
      done += some;
    }
  }

  /**
   * Writes result {@code j} of the block that starts at {@code origin} to {@code out[shift + j]}.
   */
  private void multiply(int origin, int size, int from, int to, double[] out, int shift) {
    long low = Math.max(0, (long) (from / bands) * step + firstColumn);
    long high = Math.min(size, (long) ((to - 1) / bands) * step + endColumn);
    int length = (int) Math.max(0, high - low);
    if (window.length() < length) {
      scratch.count(-window.bytes());
      window = scratch.tile(node.type(), length);
    }
    if (length > 0) {
      source.read(origin + (int) low, length, window);
    }
    for (int first = from; first < Math.min(to, from + bands); first++) {
      int band = first % bands;
      int width = widthOf(band);
      long column = (long) (first / bands) * step + starts[band] - low;
      for (int j = first; j < to; ) {
        boolean areInside = column >= 0 && column + (TOGETHER - 1L) * step + width <= length;
        int periods = areInside && j + (TOGETHER - 1) * bands < to ? TOGETHER : 1;
        if (periods == TOGETHER) {
          DotProducts.FASTEST.several(
              weights, (int) offsets[band], width, window.re, (int) column, step, products);
          for (int period = 0; period < TOGETHER; period++) {
            out[shift + j + period * bands] = products[period];
          }
        } else {
          long skipped = Math.max(0, -column);
          long inside = Math.min(width, length - column) - skipped;
          out[shift + j] =
              inside <= 0
                  ? 0
                  : DotProducts.one(
                      weights,
                      (int) (offsets[band] + skipped),
                      (int) inside,
                      window.re,
                      (int) (column + skipped),
                      products);
        }
        j += periods * bands;
        column += (long) periods * step;
      }
    }
  }

  private int widthOf(int band) {
    return (int) (offsets[band + 1] - offsets[band]);
  }
}
