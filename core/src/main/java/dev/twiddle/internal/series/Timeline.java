package dev.twiddle.internal.series;

import java.io.Serializable;

/** One type of time, whose values are kept as longs that sort as the times do. */
public interface Timeline extends Serializable {
  /** What the times are to the user, which says how they may have been rounded. */
  enum Kind {
    NUMBER,
    TIMESTAMP,
    DATE
  }

  Kind kind();

  /** The time from one key to a later one, in the type's own ticks, such as microseconds. */
  double ticks(long earlier, long later);

  /** The ticks in the unit that {@code fs} counts by. */
  double ticksPerUnit();

  /** A time in that unit, roughly. */
  double valueOf(long key);

  /**
   * A time as the user would write it.
   *
   * @param remainder the ticks that its key has no room for
   */
  String print(long key, double remainder);
}
