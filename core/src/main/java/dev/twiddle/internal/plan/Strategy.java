package dev.twiddle.internal.plan;

/** How a transform is spread over passes. */
public enum Strategy {
  SINGLE_PASS,
  SIX_STEP,
  COLUMN_TWO_PASS
}
