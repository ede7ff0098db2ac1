package dev.twiddle.internal.jvm.fft;

import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.jvm.tile.VectorApi;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Factors;
import java.util.function.IntFunction;

/**
 * The step between the h + 1 bins of 2h reals and the h bins of those reals read as complex pairs,
 * which {@link dev.twiddle.internal.graph.HalfLength} explains. It works in place on bins k and h -
 * k together, and is the same in both directions but for its constants and its ends.
 */
final class RealSpectrum {
  private final int half;
  private final boolean isForward;
  private final double scale;
  private final Roots roots;

  /** From k = 1 on. */
  private final Twiddles twiddles;

  RealSpectrum(int half, int sign, Scratch scratch) {
    this.half = half;
    isForward = sign < 0;
    scale = isForward ? 0.5 : 1;
    roots = Roots.of(2L * half, sign);
    twiddles =
        new Twiddles(
            Factors.ceilDiv(half / 2, Tile.LENGTH),
            Math.min(half / 2, Tile.LENGTH),
            scratch,
            (row, number) -> writeTwiddles(1 + number * Tile.LENGTH, row.length(), row));
  }

  /** Converts one line, in a tile of h + 1 elements. */
  void convert(Tile line) {
    convertEnds(line.re, line.im, 0, half, 0);
    for (int done = 0; done < half / 2; done += Tile.LENGTH) {
      Tile row = twiddles.row(done / Tile.LENGTH);
      int count = Math.min(Tile.LENGTH, half / 2 - done);
      Butterflies.FASTEST.mirrorLine(line, done + 1, half - done - 1, count, row, scale);
    }
  }

  /**
   * For an inverse transform, the lines of a source by their numbers. Each piece is converted as it
   * is read, from its own bins and their mirror images.
   */
  IntFunction<LineFft.Signal> convertedLines(Source source, Scratch scratch) {
    Tile both = scratch.tile(Complex.DOUBLE, 2 * Tile.LENGTH);
    Tile factors = scratch.tile(Complex.DOUBLE, Tile.LENGTH);
    return line ->
        (first, count, to, at) -> {
          int start = line * (half + 1);
          int last = 2 * count - 1;
          source.read(start + first, 1, count, both, 0);
          source.read(start + half - first - count + 1, 1, count, both, count);
          if (first == 0) {
            // The bins at zero and at the Nyquist frequency count as real.
            both.im[0] = 0;
            both.im[last] = 0;
          }
          writeTwiddles(first, count, factors);
          Butterflies.FASTEST.mirrorLine(both, 0, last, count, factors, scale);
          to.copy(at, both, 0, count);
        };
  }

  /**
   * Converts the lanes of a block, whose h is at most twice a tile's length.
   *
   * @param bins where the real parts of each of h + 1 bins lie
   * @param im how far from those its imaginary parts lie
   */
  void convert(double[] block, int[] bins, int im) {
    for (int lane = 0; lane < VectorApi.LANES; lane++) {
      convertEnds(block, block, bins[0] + lane, bins[half] + lane, im);
    }
    if (half > 1) {
      Butterflies.FASTEST.mirrorLanes(block, bins, im, twiddles.row(0), scale);
    }
  }

  /** For some k, the root's power k times sign · i and the scale. */
  private void writeTwiddles(int first, int count, Tile to) {
    double factor = isForward ? -scale : scale;
    for (int i = 0; i < count; i++) {
      roots.write(first + i, to, i);
      double re = to.re[i];
      to.re[i] = -factor * to.im[i];
      to.im[i] = factor * re;
    }
  }

  /** The bins at zero and at the Nyquist frequency are real, and share the first complex bin. */
  private void convertEnds(double[] re, double[] im, int low, int high, int shift) {
    double a = re[low];
    double b = isForward ? im[low + shift] : re[high];
    re[low] = a + b;
    im[low + shift] = isForward ? 0 : a - b;
    re[high] = a - b;
    im[high + shift] = 0;
  }
}
