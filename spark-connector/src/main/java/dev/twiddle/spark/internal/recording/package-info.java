/**
 * Filters and spectra of recordings that are too long for a row. Blocks stay in their partitions,
 * and shuffles bring each the few samples or the state that it needs from the others.
 */
package dev.twiddle.spark.internal.recording;
