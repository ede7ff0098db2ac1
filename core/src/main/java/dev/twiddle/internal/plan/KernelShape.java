package dev.twiddle.internal.plan;

import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Ring;
import java.util.List;

/** The two forms that a transform kernel takes, and how much each can hold. */
public sealed interface KernelShape {
  int localBytes();

  /** The radices of the stages for a line of this length. */
  List<Integer> radices(int points);

  /** Whether one work-group can transform a whole row. */
  boolean holdsRow(Ring ring, int points);

  /** Whether one work-group can transform enough neighbouring columns to use memory well. */
  boolean holdsColumns(Ring ring, int points);

  /** How many contiguous lines one work-group takes. */
  int rowsPerGroup(Ring ring, int points);

  /** How many strided lines one work-group takes. */
  int columnsPerGroup(Ring ring, int points);

  /** How many neighbouring columns one work-group adds up. */
  int sumsPerGroup();

  /** Whether complex values between passes have their two parts side by side. */
  boolean interleaves();

  /**
   * For a GPU. The items of a work-group keep its lines in their registers, and use local memory
   * only to exchange them between stages.
   */
  record Registers(int localBytes, int maxItems) implements KernelShape {
    private static final int ELEMENTS_PER_ITEM = 16;
    private static final int WARP = 32;

    /** Enough for 128 items, below which a multiprocessor runs out of groups before items. */
    private static final int MIN_GROUP_ELEMENTS = 128 * ELEMENTS_PER_ITEM;

    /**
     * Global memory is fetched in pieces of this size, so a narrower strip of columns wastes it.
     */
    private static final int NARROWEST_STRIP_BYTES = 64;

    /** One cache line: a wider strip gains nothing. */
    private static final int WIDEST_STRIP_BYTES = 128;

    /** A larger group is alone on its multiprocessor, which then idles during its loads. */
    private static final int PREFERRED_GROUP_BYTES = 64 << 10;

    @Override
    public List<Integer> radices(int points) {
      return Radices.of(points, ELEMENTS_PER_ITEM);
    }

    @Override
    public boolean holdsRow(Ring ring, int points) {
      return holds(ring, points, 1);
    }

    @Override
    public boolean holdsColumns(Ring ring, int points) {
      return holds(ring, points, NARROWEST_STRIP_BYTES / ring.scalarBytes());
    }

    @Override
    public int rowsPerGroup(Ring ring, int points) {
      int lines = Factors.ceilDiv(MIN_GROUP_ELEMENTS, points);
      while (lines > 1 && !holds(ring, points, lines)) {
        lines /= 2;
      }
      return lines;
    }

    @Override
    public int columnsPerGroup(Ring ring, int points) {
      int lines =
          Math.max(
              WIDEST_STRIP_BYTES / ring.scalarBytes(),
              Integer.highestOneBit(MIN_GROUP_ELEMENTS / points));
      while (lines > NARROWEST_STRIP_BYTES / ring.scalarBytes()
          && (lines * points * ring.bytes() > PREFERRED_GROUP_BYTES
              || !holds(ring, points, lines))) {
        lines /= 2;
      }
      return lines;
    }

    @Override
    public int sumsPerGroup() {
      return WARP;
    }

    @Override
    public boolean interleaves() {
      return true;
    }

    /** The size of a work-group in which no item holds more than its share of elements. */
    public int items(int points, int lines) {
      int items =
          radices(points).stream()
              .mapToInt(
                  radix ->
                      Factors.ceilDiv((long) lines * points / radix, ELEMENTS_PER_ITEM / radix))
              .max()
              .orElseThrow();
      return Factors.ceilDiv(items, WARP) * WARP;
    }

    private boolean holds(Ring ring, int points, int lines) {
      // One element in sixteen is set aside for the padding against bank conflicts.
      long elements = (long) lines * points;
      return (elements + elements / 16) * ring.bytes() <= localBytes
          && items(points, lines) <= maxItems;
    }
  }

  /**
   * For a CPU. A work-group is one item, each lane of whose vectors holds another line, and stages
   * run back and forth between two local buffers.
   */
  record Lanes(int localBytes, int vectorBytes) implements KernelShape {
    /** A larger butterfly spills from the vector registers. */
    private static final int MAX_RADIX = 8;

    /** Their running sums stay in the first-level cache. */
    private static final int SUMS_PER_GROUP = 512;

    @Override
    public List<Integer> radices(int points) {
      return Radices.of(points, MAX_RADIX);
    }

    @Override
    public boolean holdsRow(Ring ring, int points) {
      return 2L * points * ring.planes() * vectorBytes <= localBytes;
    }

    @Override
    public boolean holdsColumns(Ring ring, int points) {
      return holdsRow(ring, points);
    }

    @Override
    public int rowsPerGroup(Ring ring, int points) {
      return vectorBytes / ring.scalarBytes();
    }

    @Override
    public int columnsPerGroup(Ring ring, int points) {
      return rowsPerGroup(ring, points);
    }

    @Override
    public int sumsPerGroup() {
      return SUMS_PER_GROUP;
    }

    @Override
    public boolean interleaves() {
      return false;
    }
  }
}
