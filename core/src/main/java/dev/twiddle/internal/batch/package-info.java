/**
 * Gathers rows by bytes, groups them by shape, and hands back their results in order. Spark's rows
 * and plain arrays both come through here.
 */
package dev.twiddle.internal.batch;
