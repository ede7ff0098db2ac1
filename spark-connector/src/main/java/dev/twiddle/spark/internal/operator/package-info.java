/** The batching operator, and the planning that puts it below each user of a Twiddle function. */
package dev.twiddle.spark.internal.operator;
