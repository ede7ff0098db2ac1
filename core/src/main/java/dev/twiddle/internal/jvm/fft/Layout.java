package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.fft.LaneFft.IM;
import static dev.twiddle.internal.jvm.fft.LaneFft.POINT;

import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.util.stream.IntStream;

/**
 * Where the first lane of a {@link LaneFft}'s block holds the parts of each element of a line. A
 * real line has no imaginary ones.
 */
final class Layout {
  final int[] re;
  final int[] im;

  private Layout(int[] re, int[] im) {
    this.re = re;
    this.im = im;
  }

  /** For the points that start at these places. In an inverse transform the parts change places. */
  static Layout complex(int[] points, int sign) {
    int[] later = IntStream.of(points).map(point -> point + IM).toArray();
    return sign < 0 ? new Layout(points, later) : new Layout(later, points);
  }

  /** For points in their order. */
  static Layout complex(int length, int sign) {
    return complex(IntStream.range(0, length).map(point -> point * POINT).toArray(), sign);
  }

  Layout realParts() {
    return new Layout(re, new int[0]);
  }

  /** The real line in which each two neighbours are one of these complex numbers. */
  Layout asPairs() {
    return new Layout(
        IntStream.range(0, 2 * length()).map(i -> (i % 2 == 0 ? re : im)[i / 2]).toArray(),
        new int[0]);
  }

  ElementType type() {
    return im.length == 0 ? Real.DOUBLE : Complex.DOUBLE;
  }

  int length() {
    return re.length;
  }

  /** The end of its last point. */
  int end() {
    return (IntStream.of(re).max().orElseThrow() / POINT + 1) * POINT;
  }

  /** Fills all lanes with the lines of a tile that start at {@code at}. */
  void readLines(Tile from, int at, double[] block) {
    Moves.FASTEST.linesIn(from.re, at, block, re);
    Moves.FASTEST.linesIn(from.im, at, block, im);
  }

  void writeLines(double[] block, int lines, Tile to, int at) {
    Moves.FASTEST.linesOut(block, re, lines, to.re, at);
    Moves.FASTEST.linesOut(block, im, lines, to.im, at);
  }

  /** Fills lanes with the columns of a matrix that start at {@code at}. */
  void readColumns(Tile from, int at, int pitch, int columns, double[] block) {
    Moves.FASTEST.columnsIn(from.re, at, pitch, columns, block, re);
    Moves.FASTEST.columnsIn(from.im, at, pitch, columns, block, im);
  }

  void writeColumns(double[] block, int columns, Tile to, int at, int pitch) {
    Moves.FASTEST.columnsOut(block, re, columns, to.re, at, pitch);
    Moves.FASTEST.columnsOut(block, im, columns, to.im, at, pitch);
  }
}
