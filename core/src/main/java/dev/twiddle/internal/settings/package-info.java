/** The {@code spark.twiddle.*} settings: their names, defaults, parsing and documentation. */
package dev.twiddle.internal.settings;
