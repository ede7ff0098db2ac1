/**
 * FFTs and NTTs on plain arrays, with or without Spark. Describe the work as an {@link
 * dev.twiddle.Operation}, and run it with {@link dev.twiddle.Transforms} or on an RDD.
 *
 * <p>Packages named {@code internal} may change in any release.
 */
package dev.twiddle;
