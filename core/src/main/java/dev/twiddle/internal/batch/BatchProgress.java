package dev.twiddle.internal.batch;

/**
 * How far a batch has been filled.
 *
 * @param bytes all that it holds so far, the current row included
 */
record BatchProgress(long bytes, long fullBytes) {
  /** What a part of the batch will come to, if it keeps its share until the batch is full. */
  long extrapolate(long partBytes) {
    return Math.round((double) partBytes / bytes * fullBytes);
  }
}
