package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;
import static jdk.incubator.vector.DoubleVector.SPECIES_256;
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
      VectorShuffle.fromValues(SPECIES_256, 1, 0, 3, 2);
  private static final VectorShuffle<Double> HALVES =
      VectorShuffle.fromValues(SPECIES_256, 2, 3, 0, 1);
  private static final VectorShuffle<Double> REVERSED =
      VectorShuffle.fromValues(SPECIES_256, 3, 2, 1, 0);
  private static final VectorShuffle<Double> MIDDLE =
      VectorShuffle.fromValues(SPECIES_256, 0, 2, 1, 3);
  private static final VectorMask<Double> ODD = VectorMask.fromLong(SPECIES_256, 0b1010);
  private static final VectorMask<Double> UPPER = VectorMask.fromLong(SPECIES_256, 0b1100);

  @Override
  void linesIn(double[] flat, int at, int lines, double[] block, int[] places) {
    int length = places.length;
    if (lines < LANES || length < LANES) {
      super.linesIn(flat, at, lines, block, places);
      return;
    }
    for (int next = 0; next < length; next += LANES) {
      // The last square may overlap the one before.
      int k = Math.min(next, length - LANES);
      DoubleVector a = fromArray(SPECIES_256, flat, at + k);
      DoubleVector b = fromArray(SPECIES_256, flat, at + length + k).rearrange(NEIGHBOURS);
      DoubleVector c = fromArray(SPECIES_256, flat, at + 2 * length + k).rearrange(HALVES);
      DoubleVector d = fromArray(SPECIES_256, flat, at + 3 * length + k).rearrange(REVERSED);
      DoubleVector ab = a.blend(b, ODD),
          ba = b.blend(a, ODD),
          cd = c.blend(d, ODD),
          dc = d.blend(c, ODD);
      ab.blend(cd, UPPER).intoArray(block, places[k]);
      ba.blend(dc, UPPER).rearrange(NEIGHBOURS).intoArray(block, places[k + 1]);
      cd.blend(ab, UPPER).rearrange(HALVES).intoArray(block, places[k + 2]);
      dc.blend(ba, UPPER).rearrange(REVERSED).intoArray(block, places[k + 3]);
    }
  }

  @Override
  void linesOut(double[] block, int[] places, int lines, double[] flat, int at) {
    int length = places.length;
    if (lines < LANES || length < LANES) {
      super.linesOut(block, places, lines, flat, at);
      return;
    }
    for (int next = 0; next < length; next += LANES) {
      int k = Math.min(next, length - LANES);
      DoubleVector a = fromArray(SPECIES_256, block, places[k]);
      DoubleVector b = fromArray(SPECIES_256, block, places[k + 1]).rearrange(NEIGHBOURS);
      DoubleVector c = fromArray(SPECIES_256, block, places[k + 2]).rearrange(HALVES);
      DoubleVector d = fromArray(SPECIES_256, block, places[k + 3]).rearrange(REVERSED);
      DoubleVector ab = a.blend(b, ODD),
          ba = b.blend(a, ODD),
          cd = c.blend(d, ODD),
          dc = d.blend(c, ODD);
      ab.blend(cd, UPPER).intoArray(flat, at + k);
      ba.blend(dc, UPPER).rearrange(NEIGHBOURS).intoArray(flat, at + length + k);
      cd.blend(ab, UPPER).rearrange(HALVES).intoArray(flat, at + 2 * length + k);
      dc.blend(ba, UPPER).rearrange(REVERSED).intoArray(flat, at + 3 * length + k);
    }
  }

  @Override
  void columnsIn(double[] matrix, int at, int pitch, int columns, double[] block, int[] places) {
    if (columns < LANES) {
      super.columnsIn(matrix, at, pitch, columns, block, places);
      return;
    }
    for (int row = 0; row < places.length; row++) {
      fromArray(SPECIES_256, matrix, at + row * pitch).intoArray(block, places[row]);
    }
  }

  @Override
  void columnsOut(double[] block, int[] places, int columns, double[] matrix, int at, int pitch) {
    if (columns < LANES) {
      super.columnsOut(block, places, columns, matrix, at, pitch);
      return;
    }
    for (int row = 0; row < places.length; row++) {
      fromArray(SPECIES_256, block, places[row]).intoArray(matrix, at + row * pitch);
    }
  }

  @Override
  void splitPairs(double[] pairs, int count, double[] re, double[] im, int at) {
    if (count < LANES) {
      super.splitPairs(pairs, count, re, im, at);
      return;
    }
    for (int next = 0; next < count; next += LANES) {
      int i = Math.min(next, count - LANES);
      fromArray(SPECIES_256, pairs, 2 * i)
          .blend(fromArray(SPECIES_256, pairs, 2 * i + 3), ODD)
          .rearrange(MIDDLE)
          .intoArray(re, at + i);
      fromArray(SPECIES_256, pairs, 2 * i + 1)
          .blend(fromArray(SPECIES_256, pairs, 2 * i + 4), ODD)
          .rearrange(MIDDLE)
          .intoArray(im, at + i);
    }
  }
}
