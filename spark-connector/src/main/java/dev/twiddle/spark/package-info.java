/**
 * Twiddle in Spark: the plugin, SQL and DataFrame functions, and RDD operators.
 *
 * <p>Packages named {@code internal} may change in any release.
 */
package dev.twiddle.spark;
