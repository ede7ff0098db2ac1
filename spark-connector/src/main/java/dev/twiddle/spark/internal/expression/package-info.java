/**
 * Twiddle's functions as Catalyst expressions: one table of functions, and one expression class.
 */
package dev.twiddle.spark.internal.expression;
