package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;
import static dev.twiddle.internal.jvm.tile.Vectors.EXACT;
import static dev.twiddle.internal.jvm.tile.Vectors.FOUR;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;

/**
 * {@link Moves} by whole vectors. Four vectors are transposed by exchanging the off-diagonal
 * elements of each 2 by 2 square, and then the off-diagonal squares.
 */
public final class VectorMoves extends Moves {
  private static final VectorShuffle<Double> NEIGHBOURS =
      VectorShuffle.fromValues(FOUR, 1, 0, 3, 2);
  private static final VectorShuffle<Double> HALVES = VectorShuffle.fromValues(FOUR, 2, 3, 0, 1);
  private static final VectorShuffle<Double> REVERSED = VectorShuffle.fromValues(FOUR, 3, 2, 1, 0);
  private static final VectorShuffle<Double> MIDDLE = VectorShuffle.fromValues(FOUR, 0, 2, 1, 3);
  private static final VectorMask<Double> ODD = VectorMask.fromLong(FOUR, 0b1010);
  private static final VectorMask<Double> UPPER = VectorMask.fromLong(FOUR, 0b1100);

  @Override
  void squaresIn(double[] flat, int at, double[] block, int[] places, int count) {
    int length = places.length;
    for (int k = 0; k < count; k += LANES) {
      DoubleVector a = fromArray(FOUR, flat, at + k);
      DoubleVector b = fromArray(FOUR, flat, at + length + k).rearrange(NEIGHBOURS);
      DoubleVector c = fromArray(FOUR, flat, at + 2 * length + k).rearrange(HALVES);
      DoubleVector d = fromArray(FOUR, flat, at + 3 * length + k).rearrange(REVERSED);
      DoubleVector ab = a.blend(b, ODD),
          ba = b.blend(a, ODD),
          cd = c.blend(d, ODD),
          dc = d.blend(c, ODD);
      EXACT.cast(ab.blend(cd, UPPER)).intoArray(block, places[k]);
      EXACT.cast(ba.blend(dc, UPPER).rearrange(NEIGHBOURS)).intoArray(block, places[k + 1]);
      EXACT.cast(cd.blend(ab, UPPER).rearrange(HALVES)).intoArray(block, places[k + 2]);
      EXACT.cast(dc.blend(ba, UPPER).rearrange(REVERSED)).intoArray(block, places[k + 3]);
    }
  }

  @Override
  void squaresOut(double[] block, int[] places, double[] flat, int at, int count) {
    int length = places.length;
    for (int k = 0; k < count; k += LANES) {
      DoubleVector a = fromArray(FOUR, block, places[k]);
      DoubleVector b = fromArray(FOUR, block, places[k + 1]).rearrange(NEIGHBOURS);
      DoubleVector c = fromArray(FOUR, block, places[k + 2]).rearrange(HALVES);
      DoubleVector d = fromArray(FOUR, block, places[k + 3]).rearrange(REVERSED);
      DoubleVector ab = a.blend(b, ODD),
          ba = b.blend(a, ODD),
          cd = c.blend(d, ODD),
          dc = d.blend(c, ODD);
      EXACT.cast(ab.blend(cd, UPPER)).intoArray(flat, at + k);
      EXACT.cast(ba.blend(dc, UPPER).rearrange(NEIGHBOURS)).intoArray(flat, at + length + k);
      EXACT.cast(cd.blend(ab, UPPER).rearrange(HALVES)).intoArray(flat, at + 2 * length + k);
      EXACT.cast(dc.blend(ba, UPPER).rearrange(REVERSED)).intoArray(flat, at + 3 * length + k);
    }
  }

  @Override
  void fourColumnsIn(double[] matrix, int at, int pitch, double[] block, int[] places) {
    for (int row = 0; row < places.length; row++) {
      EXACT.cast(fromArray(FOUR, matrix, at + row * pitch)).intoArray(block, places[row]);
    }
  }

  @Override
  void fourColumnsOut(double[] block, int[] places, double[] matrix, int at, int pitch) {
    for (int row = 0; row < places.length; row++) {
      EXACT.cast(fromArray(FOUR, block, places[row])).intoArray(matrix, at + row * pitch);
    }
  }

  @Override
  void splitGroups(double[] pairs, int count, double[] re, double[] im, int at) {
    for (int i = 0; i < count; i += LANES) {
      EXACT
          .cast(
              fromArray(FOUR, pairs, 2 * i)
                  .blend(fromArray(FOUR, pairs, 2 * i + 3), ODD)
                  .rearrange(MIDDLE))
          .intoArray(re, at + i);
      EXACT
          .cast(
              fromArray(FOUR, pairs, 2 * i + 1)
                  .blend(fromArray(FOUR, pairs, 2 * i + 4), ODD)
                  .rearrange(MIDDLE))
          .intoArray(im, at + i);
    }
  }
}
