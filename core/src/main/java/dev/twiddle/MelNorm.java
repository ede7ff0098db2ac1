package dev.twiddle;

/** How the triangular filters of a mel bank are scaled. */
public enum MelNorm {
  /** Each has an area of 1. This is the default. */
  SLANEY,
  /** Each has a peak of 1. */
  NONE
}
