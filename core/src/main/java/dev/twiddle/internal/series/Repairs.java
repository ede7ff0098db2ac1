package dev.twiddle.internal.series;

import java.io.Serializable;

/**
 * What may be done to readings that are not one to a period.
 *
 * @param maxGap the most samples that one gap may be filled with
 */
public record Repairs(Gaps gaps, long maxGap, Duplicates duplicates) implements Serializable {
  public Repairs {
    if (maxGap < 0) {
      throw new IllegalArgumentException("max_gap must be at least 0, but is " + maxGap);
    }
  }
}
