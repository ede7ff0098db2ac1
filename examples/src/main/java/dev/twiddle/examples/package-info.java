/** Jobs to read and to run. {@code examples/run} starts them through spark-submit. */
package dev.twiddle.examples;
