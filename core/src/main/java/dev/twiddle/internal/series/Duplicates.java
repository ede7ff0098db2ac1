package dev.twiddle.internal.series;

/** What becomes of readings that share a period. */
public enum Duplicates {
  ERROR,
  MEAN
}
