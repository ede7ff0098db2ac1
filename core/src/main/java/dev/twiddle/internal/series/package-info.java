/** The Spark-free part of {@code collect_signal}: timed samples in, evenly spaced ones out. */
package dev.twiddle.internal.series;
