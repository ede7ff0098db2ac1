/** One transform across the cluster: the six-step, with Spark's shuffles as its transposes. */
package dev.twiddle.spark.internal.distributed;
