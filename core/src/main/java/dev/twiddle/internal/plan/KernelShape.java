package dev.twiddle.internal.plan;

import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Ring;
import java.util.List;

/** The two forms that a transform kernel takes, and how much each can hold. */
public sealed interface KernelShape {
  /** That of a GPU. */
  int CACHE_LINE_BYTES = 128;

  int localBytes();

  /** The radices of the stages for a line of this length. */
  List<Integer> radices(Ring ring, int points);

  /** Whether one work-group can transform a whole row. */
  boolean holdsRow(Ring ring, int points);

  /** Whether one work-group can transform enough neighbouring columns to use memory well. */
  boolean holdsColumns(Ring ring, int points);

  /** The same where the other choice is one more pass over the row. */
  default boolean holdsColumnsToSaveAPass(Ring ring, int points) {
    return holdsColumns(ring, points);
  }

  /** The order of the passes of a six-step, given their lengths from the longest down. */
  default List<Integer> inOrderOfPasses(Ring ring, List<Integer> factors) {
    return factors;
  }

  /** How many contiguous lines one work-group takes. */
  int rowsPerGroup(Ring ring, int points);

  /** How many strided lines one work-group takes. */
  int columnsPerGroup(Ring ring, int points);

  /** How many lines of a reduction one work-group takes. */
  int sumsPerGroup(int count, int stride);

  /** How many lines one work-group runs a recurrence along. */
  int recurrencesPerGroup();

  /** Whether complex values between passes have their two parts side by side. */
  boolean interleaves();

  /**
   * For a GPU. The items of a work-group keep its lines in their registers, and use local memory
   * only to exchange them between stages.
   */
  record Registers(int localBytes, int maxItems) implements KernelShape {
    private static final int ELEMENTS_PER_ITEM = 16;
    private static final int LONGEST_HALVED_LINE = 512;

    /** A wide element takes eight registers, and its product many more. */
    private static final int WIDE_ELEMENTS_PER_ITEM = 4;

    private static final int MOST_WIDE_ITEMS = 256;

    /** The items that run in step. */
    public static final int WARP = 32;

    /** Each line's loads go to another cache line, so a full warp would wait longer for them. */
    private static final int RECURRENCES_PER_GROUP = 8;

    /** A group for each line that is this short would take longer to start than to add. */
    private static final int SHORT_SUM = 1024;

    private static final int SHORT_SUMS_PER_GROUP = 8;

    /** Below this, a multiprocessor runs out of groups before items. */
    private static final int MIN_GROUP_ITEMS = 128;

    /**
     * Global memory is fetched in pieces of this size, so a narrower strip of columns wastes it.
     */
    private static final int NARROWEST_STRIP_BYTES = 64;

    /** A wider strip gains nothing. */
    private static final int WIDEST_STRIP_BYTES = CACHE_LINE_BYTES;

    /** A larger group is alone on its multiprocessor, which then idles during its loads. */
    private static final int PREFERRED_GROUP_BYTES = 64 << 10;

    @Override
    public List<Integer> radices(Ring ring, int points) {
      return Radices.of(points, elementsPerItem(ring, points));
    }

    @Override
    public boolean holdsRow(Ring ring, int points) {
      return holds(ring, points, 1);
    }

    @Override
    public boolean holdsColumns(Ring ring, int points) {
      return holds(ring, points, NARROWEST_STRIP_BYTES / ring.scalarBytes());
    }

    /** For complex floats, a strip that wastes half of each fetch costs less than one more pass. */
    @Override
    public boolean holdsColumnsToSaveAPass(Ring ring, int points) {
      return ring == Complex.FLOAT
          ? holds(ring, points, NARROWEST_STRIP_BYTES / 2 / ring.scalarBytes())
          : holdsColumns(ring, points);
    }

    /**
     * Shorter columns make a wider strip. That counts most in the first pass, whose loads are of
     * real and imaginary parts that lie apart.
     */
    @Override
    public List<Integer> inOrderOfPasses(Ring ring, List<Integer> factors) {
      return ring == Complex.FLOAT ? factors.stream().sorted().toList() : factors;
    }

    @Override
    public int rowsPerGroup(Ring ring, int points) {
      int lines = Factors.ceilDiv((long) MIN_GROUP_ITEMS * elementsPerItem(ring, points), points);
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
              Integer.highestOneBit(MIN_GROUP_ITEMS * elementsPerItem(ring, points) / points));
      while (lines > NARROWEST_STRIP_BYTES / ring.scalarBytes()
          && (lines * points * ring.bytes() > PREFERRED_GROUP_BYTES
              || !holds(ring, points, lines))) {
        lines /= 2;
      }
      return holds(ring, points, lines) ? lines : lines / 2;
    }

    @Override
    public int sumsPerGroup(int count, int stride) {
      return stride > 1 ? WARP : count <= SHORT_SUM ? SHORT_SUMS_PER_GROUP : 1;
    }

    @Override
    public int recurrencesPerGroup() {
      return Math.min(RECURRENCES_PER_GROUP, maxItems);
    }

    @Override
    public boolean interleaves() {
      return true;
    }

    /** The size of a work-group in which no item holds more than its share of elements. */
    public int items(Ring ring, int points, int lines) {
      int items =
          radices(ring, points).stream()
              .mapToInt(
                  radix ->
                      Factors.ceilDiv(
                          (long) lines * points / radix,
                          Math.max(1, elementsPerItem(ring, points) / radix)))
              .max()
              .orElseThrow();
      return Factors.ceilDiv(items, WARP) * WARP;
    }

    private boolean holds(Ring ring, int points, int lines) {
      // One element in sixteen is set aside for the padding against bank conflicts.
      long elements = (long) lines * points;
      return (elements + elements / 16) * ring.bytes() <= localBytes
          && items(ring, points, lines)
              <= (ring.words() > 1 ? Math.min(maxItems, MOST_WIDE_ITEMS) : maxItems);
    }

    private static int elementsPerItem(Ring ring, int points) {
      if (ring.words() > 1) {
        return WIDE_ELEMENTS_PER_ITEM;
      }
      // Radix 32 saves these lengths a stage or, at 2048, half of the items that wait at a barrier.
      if (ring == Complex.FLOAT && (points == 512 || points == 2048 || points == 8192)) {
        return 2 * ELEMENTS_PER_ITEM;
      }
      // Sixteen complex doubles leave registers for too few items. Only powers of two always fill
      // that share, and for a long line half of it would make the group too large.
      boolean isHalved =
          ring == Complex.DOUBLE && Integer.bitCount(points) == 1 && points <= LONGEST_HALVED_LINE;
      return isHalved ? ELEMENTS_PER_ITEM / 2 : ELEMENTS_PER_ITEM;
    }
  }

  /**
   * For a CPU. A work-group is one item, each lane of whose vectors holds another line, and stages
   * run in one local buffer. A wide element is a vector by itself.
   */
  record Lanes(int localBytes, int vectorBytes) implements KernelShape {
    /** A larger butterfly spills from the vector registers. */
    private static final int MAX_RADIX = 8;

    /** Their running sums stay in the first-level cache. */
    private static final int SUMS_PER_GROUP = 512;

    @Override
    public List<Integer> radices(Ring ring, int points) {
      return Radices.of(points, MAX_RADIX);
    }

    @Override
    public boolean holdsRow(Ring ring, int points) {
      return (long) points * ring.bytes() * rowsPerGroup(ring, points) <= localBytes;
    }

    @Override
    public boolean holdsColumns(Ring ring, int points) {
      return holdsRow(ring, points);
    }

    @Override
    public int rowsPerGroup(Ring ring, int points) {
      return ring.words() > 1 ? 1 : vectorBytes / ring.scalarBytes();
    }

    @Override
    public int columnsPerGroup(Ring ring, int points) {
      return rowsPerGroup(ring, points);
    }

    @Override
    public int sumsPerGroup(int count, int stride) {
      return stride > 1 ? SUMS_PER_GROUP : 1;
    }

    @Override
    public int recurrencesPerGroup() {
      return vectorBytes / Double.BYTES;
    }

    @Override
    public boolean interleaves() {
      return false;
    }
  }
}
