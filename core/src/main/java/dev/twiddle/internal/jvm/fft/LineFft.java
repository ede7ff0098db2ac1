package dev.twiddle.internal.jvm.fft;

import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Factors;

/** The complex transform of one line. */
interface LineFft {
  /** A line that is read in pieces, so that a long one need not be held twice. */
  @FunctionalInterface
  interface Signal {
    /** Writes at most {@link Tile#LENGTH} points to a tile, from {@code at} on. */
    void read(int first, int count, Tile to, int at);
  }

  /** One that gives at least the first {@code bins} bins. */
  static LineFft of(int points, int bins, int sign, Scratch scratch) {
    return Factors.isSmooth(points)
        ? new FourStep(points, sign, scratch)
        : new ChirpFft(points, bins, sign, scratch);
  }

  /** The length that the tile for the bins must have. */
  int room();

  /**
   * Whether the signal may be read from the tile for the bins. If not, that tile may also be real
   * and twice as long, and then gets the two parts of each bin side by side.
   */
  boolean worksInPlace();

  void transform(Signal signal, Tile bins);
}
