package dev.twiddle.internal.series;

import java.io.Serializable;

/** One type of time, whose values are kept as longs that sort as the times do. */
public interface Timeline extends Serializable {
  /** The time from one key to a later one, in the unit that {@code fs} counts by. */
  double between(long earlier, long later);

  /** A time as the user would write it. */
  String print(long key);
}
