package dev.twiddle.internal.jvm.fft;

import static dev.twiddle.internal.jvm.tile.VectorApi.LANES;

import dev.twiddle.internal.jvm.tile.VectorApi;

/**
 * Copies between flat arrays and the blocks of a {@link LaneFft}. Each final method moves what does
 * not fill a group of lanes, and leaves the rest to a loop that has a vector form.
 */
class Moves {
  static final Moves FASTEST = VectorApi.fastest(Moves.class, new Moves());

  /**
   * Gives a lane to each of four lines, which lie back to back from {@code at} on.
   *
   * @param places where each element of a line goes in the block, in the first lane
   */
  final void linesIn(double[] flat, int at, double[] block, int[] places) {
    int grouped = grouped(places.length);
    elementsIn(flat, at, block, places, grouped, places.length);
    squaresIn(flat, at, block, places, grouped);
  }

  /** The opposite, for the first lanes. */
  final void linesOut(double[] block, int[] places, int lines, double[] flat, int at) {
    int length = places.length;
    int grouped = lines == LANES ? grouped(length) : 0;
    for (int lane = 0; lane < lines; lane++) {
      for (int k = grouped; k < length; k++) {
        flat[at + lane * length + k] = block[places[k] + lane];
      }
    }
    squaresOut(block, places, flat, at, grouped);
  }

  /** The same as {@link #linesIn} for neighbouring columns, whose rows lie a pitch apart. */
  final void columnsIn(
      double[] matrix, int at, int pitch, int columns, double[] block, int[] places) {
    if (columns < LANES) {
      for (int row = 0; row < places.length; row++) {
        System.arraycopy(matrix, at + row * pitch, block, places[row], columns);
      }
    } else {
      fourColumnsIn(matrix, at, pitch, block, places);
    }
  }

  /** The opposite. */
  final void columnsOut(
      double[] block, int[] places, int columns, double[] matrix, int at, int pitch) {
    if (columns < LANES) {
      for (int row = 0; row < places.length; row++) {
        System.arraycopy(block, places[row], matrix, at + row * pitch, columns);
      }
    } else {
      fourColumnsOut(block, places, matrix, at, pitch);
    }
  }

  /** Splits the first pairs of an array into real and imaginary parts, from {@code at} on. */
  final void splitPairs(double[] pairs, int count, double[] re, double[] im, int at) {
    splitEach(pairs, grouped(count), count, re, im, at);
    splitGroups(pairs, grouped(count), re, im, at);
  }

  /** Moves the first elements of all four lines. */
  void squaresIn(double[] flat, int at, double[] block, int[] places, int count) {
    elementsIn(flat, at, block, places, 0, count);
  }

  void squaresOut(double[] block, int[] places, double[] flat, int at, int count) {
    int length = places.length;
    for (int k = 0; k < count; k++) {
      int place = places[k];
      flat[at + 3 * length + k] = block[place + 3];
      flat[at + k] = block[place];
      flat[at + length + k] = block[place + 1];
      flat[at + 2 * length + k] = block[place + 2];
    }
  }

  void fourColumnsIn(double[] matrix, int at, int pitch, double[] block, int[] places) {
    for (int row = 0; row < places.length; row++) {
      copyLanes(matrix, at + row * pitch, block, places[row]);
    }
  }

  void fourColumnsOut(double[] block, int[] places, double[] matrix, int at, int pitch) {
    for (int row = 0; row < places.length; row++) {
      copyLanes(block, places[row], matrix, at + row * pitch);
    }
  }

  void splitGroups(double[] pairs, int count, double[] re, double[] im, int at) {
    splitEach(pairs, 0, count, re, im, at);
  }

  private static int grouped(int count) {
    return count - count % LANES;
  }

  private static void elementsIn(
      double[] flat, int at, double[] block, int[] places, int from, int to) {
    int length = places.length;
    for (int k = from; k < to; k++) {
      int place = places[k];
      block[place + 3] = flat[at + 3 * length + k];
      block[place] = flat[at + k];
      block[place + 1] = flat[at + length + k];
      block[place + 2] = flat[at + 2 * length + k];
    }
  }

  private static void splitEach(
      double[] pairs, int from, int to, double[] re, double[] im, int at) {
    for (int i = from; i < to; i++) {
      re[at + i] = pairs[2 * i];
      im[at + i] = pairs[2 * i + 1];
    }
  }

  private static void copyLanes(double[] from, int first, double[] to, int at) {
    to[at + 3] = from[first + 3];
    to[at] = from[first];
    to[at + 1] = from[first + 1];
    to[at + 2] = from[first + 2];
  }
}
