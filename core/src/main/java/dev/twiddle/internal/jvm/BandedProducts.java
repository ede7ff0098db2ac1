package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A banded product. A page is some periods of a long block, or some whole short blocks. */
final class BandedProducts implements Pages {
  /** The periods that are computed together, which then share the loads of a band's weights. */
  private static final int TOGETHER = 4;

  private final Node.Banded node;
  private final Source source;
  private final CurrentRow row;
  private final Scratch scratch;
  private final int bands;
  private final int step;
  private final long[] starts;
  private final long[] offsets;
  private final double[] weights;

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
    firstColumn = Arrays.stream(starts).min().orElseThrow();
    endColumn =
        IntStream.range(0, bands)
            .mapToLong(band -> starts[band] + widthOf(band))
            .max()
            .orElseThrow();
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
          fourProducts((int) offsets[band], width, (int) column, out, shift + j);
        } else {
          long skipped = Math.max(0, -column);
          long inside = Math.min(width, length - column) - skipped;
          out[shift + j] =
              inside <= 0
                  ? 0
                  : product(
                      (int) (offsets[band] + skipped), (int) inside, (int) (column + skipped));
        }
        j += periods * bands;
        column += (long) periods * step;
      }
    }
  }

  private void fourProducts(int offset, int width, int column, double[] out, int at) {
    double[] w = weights;
    double[] x = window.re;
    int second = column + step;
    int third = second + step;
    int fourth = third + step;
    double a = 0, b = 0, c = 0, d = 0;
    for (int k = 0; k < width; k++) {
      double weight = w[offset + k];
      a += weight * x[column + k];
      b += weight * x[second + k];
      c += weight * x[third + k];
      d += weight * x[fourth + k];
    }
    out[at] = a;
    out[at + bands] = b;
    out[at + 2 * bands] = c;
    out[at + 3 * bands] = d;
  }

  /** Four terms are added first, since each addition to the sum waits for the one before. */
  private double product(int offset, int width, int column) {
    double[] w = weights;
    double[] x = window.re;
    double sum = 0;
    int k = 0;
    for (; k < width - 3; k += 4) {
      int i = offset + k;
      int j = column + k;
      sum += (w[i] * x[j] + w[i + 1] * x[j + 1]) + (w[i + 2] * x[j + 2] + w[i + 3] * x[j + 3]);
    }
    for (; k < width; k++) {
      sum += w[offset + k] * x[column + k];
    }
    return sum;
  }

  private int widthOf(int band) {
    return (int) (offsets[band + 1] - offsets[band]);
  }
}
