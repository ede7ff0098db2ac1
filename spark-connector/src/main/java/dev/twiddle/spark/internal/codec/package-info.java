/** Spark's values into and out of a batch. Spark's types go no further than this. */
package dev.twiddle.spark.internal.codec;
