package dev.twiddle.internal.series;

/** What becomes of missing samples. */
public enum Gaps {
  ERROR,
  LINEAR,
  ZERO
}
