package dev.twiddle.internal.jvm.tile;

/**
 * A compiled node, which gives any of its elements in the current row. It has scratch arrays of its
 * own, so only one thread may use it at a time.
 */
public interface Source {
  /** Writes the elements at {@code count} positions that lie a step apart, from {@code at} on. */
  void read(int first, int step, int count, Tile to, int at);

  /** The same for any positions, of which there are at most {@link Tile#LENGTH}. */
  void pick(int[] positions, int count, Tile to, int at);

  /** Writes neighbouring elements to the start of a tile. */
  default void read(int first, int count, Tile to) {
    read(first, 1, count, to, 0);
  }

  /**
   * The most elements that are worth computing before they are asked for. It is small where each
   * stands for many others, as a sum does, since those would leave the cache meanwhile.
   */
  default int readAhead() {
    return Tile.LENGTH;
  }

  /** Says that nothing will read this row again, so its memory may be given up. */
  default void free() {}
}
