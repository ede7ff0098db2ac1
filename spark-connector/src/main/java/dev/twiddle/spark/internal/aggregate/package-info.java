/** {@code collect_signal}: its expression, its buffer, and a partial step that need not sort. */
package dev.twiddle.spark.internal.aggregate;
