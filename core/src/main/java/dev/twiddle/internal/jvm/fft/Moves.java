package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

import dev.twiddle.internal.jvm.tile.VectorApi;

/** Copies between flat arrays and the blocks of a {@link LaneFft}. */
class Moves {
  static final Moves FASTEST = VectorApi.fastest(Moves.class, new Moves());

  /**
   * Gives a lane to each of four lines, which lie back to back from {@code at} on.
   *
   * @param places where each element of a line goes in the block, in the first lane
   */
  void linesIn(double[] flat, int at, double[] block, int[] places) {
    int length = places.length;
    for (int k = 0; k < length; k++) {
      int place = places[k];
      block[place + 3] = flat[at + 3 * length + k];
      block[place] = flat[at + k];
      block[place + 1] = flat[at + length + k];
      block[place + 2] = flat[at + 2 * length + k];
    }
  }

  /** The opposite, for the first lanes. */
  void linesOut(double[] block, int[] places, int lines, double[] flat, int at) {
    int length = places.length;
    if (lines == LANES) {
      for (int k = 0; k < length; k++) {
        int place = places[k];
        flat[at + 3 * length + k] = block[place + 3];
        flat[at + k] = block[place];
        flat[at + length + k] = block[place + 1];
        flat[at + 2 * length + k] = block[place + 2];
      }
      return;
    }
    for (int lane = 0; lane < lines; lane++) {
      for (int k = 0; k < length; k++) {
        flat[at + lane * length + k] = block[places[k] + lane];
      }
    }
  }

  /** The same as {@link #linesIn} for neighbouring columns, whose rows lie a pitch apart. */
  void columnsIn(double[] matrix, int at, int pitch, int columns, double[] block, int[] places) {
    for (int row = 0; row < places.length; row++) {
      copyLanes(matrix, at + row * pitch, block, places[row], columns);
    }
  }

  /** The opposite. */
  void columnsOut(double[] block, int[] places, int columns, double[] matrix, int at, int pitch) {
    for (int row = 0; row < places.length; row++) {
      copyLanes(block, places[row], matrix, at + row * pitch, columns);
    }
  }

  /** Splits the first pairs of an array into real and imaginary parts, from {@code at} on. */
  void splitPairs(double[] pairs, int count, double[] re, double[] im, int at) {
    splitPairs(pairs, 0, count, re, im, at);
  }

  static void splitPairs(double[] pairs, int from, int to, double[] re, double[] im, int at) {
    for (int i = from; i < to; i++) {
      re[at + i] = pairs[2 * i];
      im[at + i] = pairs[2 * i + 1];
    }
  }

  private static void copyLanes(double[] from, int first, double[] to, int at, int lanes) {
    if (lanes == LANES) {
      to[at + 3] = from[first + 3];
      to[at] = from[first];
      to[at + 1] = from[first + 1];
      to[at + 2] = from[first + 2];
    } else {
      System.arraycopy(from, first, to, at, lanes);
    }
  }
}
